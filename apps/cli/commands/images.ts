import { join, resolve } from 'node:path';
import { stringify } from 'yaml';
import { packageRoot } from '../../lab/host/installation';
import { findLessons, loadBundle } from '../../lab/lessons/load';
import { ensureImages } from '../../lab/sandboxes/docker/image-builder';
import { buildDerivedImage } from '../../lab/sandboxes/docker/image-derived';
import { dockerCommand, pushImage } from '../../lab/sandboxes/docker/image-push';
import { buildServerImage } from '../../lab/sandboxes/docker/image-server';
import { type LabOptions, progress, withEngine, withLab } from '../with-lab';

export function image(folder: string, { tag, ...options }: LabOptions & { tag: string }): Promise<number> {
  return withLab(options, async ({ driver }, job) => {
    await buildDerivedImage(job, { folder, tag, workspace: driver.images.workspace });
    console.log(`Built ${tag}. A lesson uses it with: sandbox: { image: ${JSON.stringify(tag)} }`);
    return 0;
  });
}

export async function images(registry: string, options: LabOptions): Promise<number> {
  const lessons = findLessons([], options.lessons).map((folder) => resolve(folder));
  // A server would leave a faulty lesson out, and only its log would say so.
  lessons.forEach((folder) => loadBundle(folder));
  return withEngine(options, async (engine, job, { id: installation }) => {
    dockerCommand();
    const pushed: Record<string, string> = {};
    const push = async (name: string, local: string): Promise<void> => {
      progress(`Pushing the ${name} image`);
      pushed[name] = await pushImage(engine, { local, repo: `${registry}/${name}`, signal: job.signal });
    };
    const { cloud, workspace } = await ensureImages({ ...job, installation, packageRoot });
    // The smallest first, so that a registry that refuses does so early.
    await push('cloud', cloud);
    await push('workspace', workspace);
    await push('server', await buildServerImage(job, { installation, packageRoot, lessons }));
    progress(`These are values for the Helm chart in ${join(packageRoot, 'infra', 'chart')}`);
    process.stdout.write(stringify({ images: pushed }));
    return 0;
  });
}
