import { randomBytes } from 'node:crypto';
import { packageRoot } from '../../host/installation';
import { tryOut } from '../runtime';
import { DockerDriver } from './docker-driver';
import { probeEngine } from './engine-probe';
import { ensureBase } from './image-base';
import type { BuildJob } from './image-build';
import { ensureImages, stacksBuilt } from './image-builder';
import { referenceOf, releaseTags } from './image-tags';
import { BASE_STACK } from '../../../core/stacks/stacks';

/** Runs a sandbox and leaves nothing behind. Until the images are built, one container stands for it. Says which ran. */
export async function tryEngine(job: BuildJob, runtime?: string): Promise<'sandbox' | 'container'> {
  const { docker } = job;
  const installation = `trial${randomBytes(4).toString('hex')}`;
  try {
    if (!(await stacksBuilt({ docker, packageRoot })).includes(BASE_STACK)) {
      const image = referenceOf(await ensureBase(job, installation));
      await probeEngine(docker, { installation, image, runtime });
      return 'container';
    }
    const images = await ensureImages({ ...job, installation, packageRoot }, [BASE_STACK]);
    const sandbox = await new DockerDriver(docker, installation, images, { runtime }).create('trial');
    await tryOut(sandbox).finally(() => sandbox.destroy());
    return 'sandbox';
  } finally {
    await releaseTags(docker, installation);
  }
}
