/** A lesson that names an image of its own cannot be played until that is built. */
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Bundle } from '../../core/lesson/bundle';
import { messageOf } from '../../core/problem';
import { stackOf } from '../../core/stacks/stacks';
import type { SandboxDriver } from '../sandboxes/driver';
import { UnfitImage } from '../sandboxes/unfit-image';

/** The same for lessons that ask the same of the driver. Nothing, for one that needs only our images. */
export function imageKeyOf({ lesson: { sandbox } }: Bundle): string | undefined {
  return sandbox.image && `${stackOf(sandbox)} ${sandbox.image}`;
}

/** What keeps the lesson's own image from being used. Only an `UnfitImage` is the image's own fault. */
export async function faultOfImage(
  driver: Pick<SandboxDriver, 'identify'>,
  { lesson: { sandbox } }: Bundle,
): Promise<Error | undefined> {
  try {
    if (sandbox.image) await driver.identify({ stack: sandbox.stack, image: sandbox.image });
    return undefined;
  } catch (error) {
    return error as Error;
  }
}

function quoted(path: string): string {
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", String.raw`'\''`)}'`;
}

/** What is amiss with the image of the lesson in `folder`. If that has a recipe, the advice can be run as it is. */
export function explainImage(fault: unknown, folder: string): string {
  const recipe = resolve(folder, 'image');
  const hasRecipe = fault instanceof UnfitImage && existsSync(join(recipe, 'Dockerfile'));
  return hasRecipe ? fault.explain(quoted(recipe)) : messageOf(fault);
}
