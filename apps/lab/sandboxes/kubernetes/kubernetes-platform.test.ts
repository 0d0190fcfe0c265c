import { expect, test, vi } from 'vitest';
import type { Sandbox } from '../driver';
import type { Platform } from '../platform';
import { KubernetesDriver } from './kubernetes-driver';
import { type ClusterSettings, kubernetesPlatform } from './kubernetes-platform';

vi.mock('./cluster', () => ({ Cluster: vi.fn(), loadCredentials() {} }));
vi.mock('./kubernetes-driver', () => ({ KubernetesDriver: vi.fn() }));
vi.mock('../cloud', () => ({ cloudStatus: async () => ({}) }));

function starting(processes: number | string) {
  const exec = vi.fn(async () => ({ exitCode: 0, stdout: Buffer.from(String(processes)), stderr: '' }));
  return { exec } as unknown as Sandbox & { exec: typeof exec };
}

test('no sandbox is handed out on a node that would not hold a fork bomb', async () => {
  const options = { installation: { id: 'test' } } as Parameters<Platform['openDriver']>[0];
  await kubernetesPlatform({ namespace: 'test' } as ClusterSettings).openDriver(options);
  const { vet } = vi.mocked(KubernetesDriver).mock.calls[0]?.[3] ?? {};
  const vetting = async (sandbox: Sandbox, node: string) => vet?.(sandbox, node);

  const held = starting(1000);
  await Promise.all([vetting(held, 'one'), vetting(held, 'one')]);
  await expect(vetting(starting(4096), 'other')).rejects.toThrow(/node other.*podPidsLimit/);
  await expect(vetting(starting(''), 'other')).rejects.toThrow('podPidsLimit');
  await vetting(starting(1000), 'other');
  expect(held.exec).toHaveBeenCalledOnce();
});
