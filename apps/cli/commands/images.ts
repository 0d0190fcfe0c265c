import { join, resolve } from 'node:path';
import { stringify } from 'yaml';
import { BASE_STACK, STACK_NAMES, type StackName } from '../../core/stacks/stacks';
import { packageRoot } from '../../lab/host/installation';
import { findLessons, loadBundle } from '../../lab/lessons/load';
import { ensureImages } from '../../lab/sandboxes/docker/image-builder';
import { buildDerivedImage } from '../../lab/sandboxes/docker/image-derived';
import { dockerCommand, pushImage } from '../../lab/sandboxes/docker/image-push';
import { buildServerImage } from '../../lab/sandboxes/docker/image-server';
import { imagesFor } from '../../lab/sandboxes/driver';
import { type LabOptions, progress, withEngine, withLab } from '../with-lab';

export function image(
  folder: string,
  { tag, stack, ...options }: LabOptions & { tag: string; stack: StackName },
): Promise<number> {
  return withLab(options, async ({ driver }, job) => {
    await driver.provide(stack);
    await buildDerivedImage(job, { folder, tag, workspace: imagesFor(driver.images, { stack }).workspace });
    const named = stack === BASE_STACK ? '' : `stack: ${stack}, `;
    console.log(`Built ${tag}. A lesson uses it with: sandbox: { ${named}image: ${JSON.stringify(tag)} }`);
    return 0;
  });
}

export async function images(registry: string, options: LabOptions): Promise<number> {
  const lessons = findLessons([], options.lessons).map((folder) => resolve(folder));
  // A server would leave a faulty lesson out, and only its log would say so.
  lessons.forEach((folder) => loadBundle(folder));
  return withEngine(options, async (engine, job, { id: installation }) => {
    dockerCommand();
    const push = (name: string, local: string, stack?: string): Promise<string> => {
      progress(`Pushing the ${name} image${stack ? ` of ${stack}` : ''}`);
      return pushImage(engine, { local, repo: `${registry}/${name}`, signal: job.signal });
    };
    const built = await ensureImages({ ...job, installation, packageRoot });
    const stacks: Partial<typeof built> = {};
    // The smallest first, so that a registry that refuses does so early.
    for (const stack of STACK_NAMES)
      stacks[stack] = {
        cloud: await push('cloud', built[stack].cloud, stack),
        workspace: await push('workspace', built[stack].workspace, stack),
      };
    const server = await push('server', await buildServerImage(job, { installation, packageRoot, lessons }));
    const { [BASE_STACK]: base, ...others } = stacks;
    const pushed = { ...base, server, stacks: others };
    progress(`These are values for the Helm chart in ${join(packageRoot, 'infra', 'chart')}`);
    process.stdout.write(stringify({ images: pushed }));
    return 0;
  });
}
