import type { Bundle } from '../core/lesson/bundle';
import { Problem } from '../core/problem';
import { explainImage, faultOfImage } from '../lab/lessons/own-image';
import type { SandboxDriver } from '../lab/sandboxes/driver';
import { UnfitImage } from '../lab/sandboxes/unfit-image';

/**
 * The lessons whose own images are built. With `tell`, as when none was named, the others are left out and told of.
 * Without it, or if none would be left, they are refused.
 */
export async function playable(
  driver: SandboxDriver,
  lessons: { folder: string; bundle: Bundle }[],
  tell?: (line: string) => void,
): Promise<Bundle[]> {
  const bundles: Bundle[] = [];
  const lacks: { slug: string; why: string }[] = [];
  for (const { folder, bundle } of lessons) {
    const fault = await faultOfImage(driver, bundle);
    if (!fault) bundles.push(bundle);
    else if (fault instanceof UnfitImage) lacks.push({ slug: bundle.slug, why: explainImage(fault, folder) });
    else throw fault;
  }
  if (lacks.length > 0 && (!tell || bundles.length === 0))
    throw new Problem(lacks.map(({ slug, why }) => `${slug} needs an image of its own. ${why}`).join('\n'));
  for (const { slug, why } of lacks) tell?.(`${slug}: left out, since it needs an image of its own. ${why}`);
  return bundles;
}
