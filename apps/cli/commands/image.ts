import { buildDerivedImage } from '../../lab/sandboxes/docker/image-derived';
import { type LabOptions, withLab } from '../with-lab';

export function image(folder: string, { tag, ...options }: LabOptions & { tag: string }): Promise<number> {
  return withLab(options, async ({ driver }, job) => {
    await buildDerivedImage(job, { folder, tag, workspace: driver.images.workspace });
    console.log(`Built ${tag}. A lesson uses it with: sandbox: { image: ${JSON.stringify(tag)} }`);
    return 0;
  });
}
