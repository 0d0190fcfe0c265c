import { join } from 'node:path';
import type Dockerode from 'dockerode';
import { holdersOf, takeHold } from '../../host/holds';
import type { SandboxDriver } from '../driver';
import { LABELS } from '../limits';
import { ignoring } from './engine-client';
import { type ImageContext, readContexts } from './image-context';
import {
  BASE_VERSION,
  heldTags,
  holderOf,
  OURS_LABEL,
  referenceOf,
  type Tag,
  tagOf,
  tagsOf,
} from './image-tags';

/** Gone already, or still needed by a container or by an image built on it. */
const NOT_REMOVABLE = [404, 409];
/** Until then, they make the next build quick. */
const KEEP_LEFTOVERS = '168h';

/** Keeps the server from pruning, since a command may be of another version. Returns the way to let go. */
export function holdImages(dataDir: string): () => void {
  return takeHold(join(dataDir, 'leases', 'images'));
}

export function imagesAreHeld(dataDir: string): boolean {
  return holdersOf(join(dataDir, 'leases', 'images')).some((pid) => pid !== process.pid);
}

/**
 * Removes this installation's tags of other versions, unless one of its sandboxes runs on them, and returns
 * their number. An image goes only with its last tag, so another installation keeps what it holds.
 */
export async function pruneImages(options: {
  docker: Dockerode;
  installation: string;
  packageRoot: string;
  current: SandboxDriver['images'];
  /** Whether another process of this installation may be building or using other images. */
  isHeld(): boolean;
}): Promise<number> {
  const { docker, installation, isHeld } = options;
  const tagsUnder = (context?: ImageContext): Tag[] =>
    context ? [tagOf(installation, context.name, context.hash), ...tagsUnder(context.parent)] : [];
  const current = Object.values(await readContexts(options.packageRoot)).flatMap((stack) =>
    Object.values(stack),
  );
  const inUse = Object.values(options.current).flatMap(({ workspace, cloud }) => [workspace, cloud]);
  const tags = [tagOf(installation, 'base', BASE_VERSION), ...current.flatMap(tagsUnder)];
  const needed = [...inUse, ...tags.map(referenceOf)];
  const filters = { label: [`${LABELS.installation}=${installation}`] };
  const running = (await docker.listContainers({ all: true, filters })).map(({ ImageID }) => ImageID);
  const unneeded = (await docker.listImages())
    .filter(({ Id }) => !running.includes(Id))
    .flatMap(tagsOf)
    .filter((tag) => holderOf(tag) === installation && !needed.includes(tag));

  let removed = 0;
  for (const tag of unneeded) {
    if (isHeld()) return removed;
    await docker
      .getImage(tag)
      .remove()
      .then(() => (removed += 1), ignoring(...NOT_REMOVABLE));
  }
  // The untagged stages of builds name no installation, so they are ours only when no other uses the engine.
  if (!isHeld() && (await heldTags(docker)).every((tag) => holderOf(tag) === installation))
    await docker.pruneImages({
      filters: { dangling: ['true'], label: [OURS_LABEL], until: [KEEP_LEFTOVERS] },
    });
  return removed;
}
