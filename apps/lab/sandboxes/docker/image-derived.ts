/** Images that an operator builds from the workspace image, for a lesson's `sandbox.image`. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type Docker from 'dockerode';
import { Problem } from '../../../core/problem';
import { BASE_STACK } from '../../../core/stacks/stacks';
import type { Software } from '../driver';
import { UnfitImage } from '../unfit-image';
import { ignoring } from './engine-client';
import { build, type BuildJob } from './image-build';
import { readFolder } from './image-context';
import { CONTENT_LABEL, contentOf } from './image-tags';

/**
 * Its id. An image is never pulled, and one with other guest programs would misjudge a learner.
 * `workspace` need not be built yet, since its tag says what it will hold.
 */
export async function identifyImage(
  docker: Docker,
  { image, stack = BASE_STACK }: Software & { image: string },
  workspace: string,
): Promise<string> {
  const options = `--tag ${image}${stack === BASE_STACK ? '' : ` --stack ${stack}`}`;
  const unfit = (fault: string): UnfitImage =>
    new UnfitImage((recipe) => `${fault} The operator builds it with: tfgarden image ${recipe} ${options}`);
  const found = await docker.getImage(image).inspect().catch(ignoring(404));
  if (!found) throw unfit(`The engine has no image ${image}.`);
  const content = found.Config.Labels?.[CONTENT_LABEL];
  if (content === contentOf({ name: 'workspace', hash: workspace.replace(/.*:/, '') })) return found.Id;
  const origin = content ? 'was built from another version or stack of' : 'was not built from';
  throw unfit(`The image ${image} ${origin} tfgarden’s workspace image.`);
}

export async function buildDerivedImage(
  job: BuildJob,
  { folder, tag, workspace }: { folder: string; tag: string; workspace: string },
): Promise<void> {
  if (!existsSync(join(folder, 'Dockerfile'))) throw new Problem(`There is no Dockerfile in ${folder}.`);
  const files = await readFolder(folder, '');
  await build(job, { title: `image ${tag}`, files, from: workspace, as: tag, labels: {} });
  await identifyImage(job.docker, { image: tag }, workspace).catch(() => {
    throw new Problem(
      `The last stage of ${join(folder, 'Dockerfile')} must begin FROM $BASE, after ARG BASE.`,
    );
  });
}
