import { join, resolve } from 'node:path';
import { stringify } from 'yaml';
import { Problem } from '../../core/problem';
import { holdImages } from '../../lab/sandboxes/docker/image-leases';
import { openInstallation, packageRoot } from '../../lab/host/installation';
import { findLessons, loadBundle } from '../../lab/lessons/load';
import { connectEngine } from '../../lab/sandboxes/docker/engine';
import { ensureImages } from '../../lab/sandboxes/docker/image-builder';
import { dockerCommand, pushImage } from '../../lab/sandboxes/docker/image-push';
import { buildServerImage } from '../../lab/sandboxes/docker/image-server';
import { watchInterruption } from '../interruption';
import { type LabOptions, progress } from '../with-lab';

export async function images(registry: string, options: LabOptions): Promise<number> {
  const lessons = findLessons([], options.lessons).map((folder) => resolve(folder));
  if (lessons.length === 0) throw new Problem(`There are no lessons in ${options.lessons}.`);
  // A server would leave a faulty lesson out, and only its log would say so.
  lessons.forEach((folder) => loadBundle(folder));
  const { signal, status } = watchInterruption();
  const { id: installation, dataDir } = await openInstallation(options.data);
  const letGo = holdImages(dataDir);
  const engine = await connectEngine({ onProgress: progress });
  try {
    dockerCommand();
    const job = { docker: engine.docker, onProgress: progress, signal };
    const pushed: Record<string, string> = {};
    const push = async (name: string, local: string): Promise<void> => {
      progress(`Pushing the ${name} image`);
      pushed[name] = await pushImage(engine, { local, repo: `${registry}/${name}`, signal });
    };
    const { cloud, workspace } = await ensureImages({ ...job, installation, packageRoot });
    // The smallest first, so that a registry that refuses does so early.
    await push('cloud', cloud);
    await push('workspace', workspace);
    await push('server', await buildServerImage(job, { installation, packageRoot, lessons }));
    progress(`These are values for the Helm chart in ${join(packageRoot, 'infra', 'chart')}`);
    process.stdout.write(stringify({ images: pushed }));
    return 0;
  } catch (error) {
    if (signal.aborted) return await status;
    throw error;
  } finally {
    letGo();
    await engine.release();
  }
}
