import { expect, test, vi } from 'vitest';
import { UnfitImage } from '../unfit-image';
import type { Cluster } from './cluster';
import { KubernetesDriver } from './kubernetes-driver';
import { Launcher } from './launcher';

vi.mock('./pods');
vi.mock('./launcher');

test('an image that only an engine can have is refused without a Pod', async () => {
  const images = { 'terraform-1.15': { workspace: 'workspace', cloud: 'cloud' } };
  const driver = new KubernetesDriver({} as Cluster, 'ours', images, { lifeMinutes: 60 });
  const asked = driver.identify({ stack: 'terraform-1.15', image: 'tfgarden.local/libvirt:1' });
  await expect(asked).rejects.toBeInstanceOf(UnfitImage);
  await expect(asked).rejects.toThrow('--tag REGISTRY/NAME --stack terraform-1.15, pushes it');
  expect(Launcher.prototype.launch).not.toHaveBeenCalled();
});
