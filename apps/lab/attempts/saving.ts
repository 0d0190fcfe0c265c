import { msg, type Text } from '../../core/messages/message';
import { Failure, messageOf } from '../../core/problem';
import type { LessonSandbox } from '../checks/lesson-sandbox';
import { Ailment } from '../containment/health';
import { capture, snapshotBytesOf, stopTerraform } from '../sandboxes/guest';
import type { Snapshot } from '../../core/snapshot';
import type { Attempt } from './attempt';
import { EARLIER_FILES } from './start';

const TRIES = 3;
/** A learner who waits to go back is not kept long by a sandbox that hardly answers. */
const ASIDE_TIMEOUT_MS = 10_000;

async function lastSnapshot(
  attempt: Attempt,
  site: LessonSandbox,
): Promise<{ snapshot: Snapshot; overflow?: Text }> {
  const { images } = (await attempt.around.lab).driver;
  for (let tries = 0; tries < TRIES; tries += 1) {
    const sight = await site.look();
    if (sight.full) throw new Ailment(msg('ailment.disk'));
    if (!sight.busy && site.health.has('cut-short')) throw new Ailment(msg('ailment.cutShort'));
    const snapshot = sight.busy ? undefined : await site.save(sight, images, attempt.record.entered);
    if (snapshot) return { snapshot, overflow: sight.overflow };
    await stopTerraform(site.sandbox);
  }
  throw new Failure(msg('failure.cloudBusy'));
}

/** Few enough to lie beside the last save without filling the next sandbox too. Nothing, if they cannot be read. */
export async function filesToSetAside({ sandbox, health }: LessonSandbox): Promise<Uint8Array | undefined> {
  if (health.has('processes')) return undefined;
  const limits = { bytes: snapshotBytesOf(sandbox) / 4, timeoutMs: ASIDE_TIMEOUT_MS };
  return (await capture(sandbox, limits).catch(() => undefined))?.files;
}

function ailmentBehind(error: unknown): Ailment | undefined {
  return [error, (error as Error | undefined)?.cause].find((one) => one instanceof Ailment);
}

/**
 * Stores all that can still be had from a sandbox that is about to go, and returns what the learner
 * must be told, if that is not everything. Throws only when the database does.
 */
export async function saveWork(attempt: Attempt, site: LessonSandbox): Promise<Text | null> {
  const { record, bundle, around } = attempt;
  const { queue } = await around.lab;
  let ailment = undefined as Ailment | undefined;
  const last = await queue
    .run('snapshot', () => lastSnapshot(attempt, site))
    .catch((error) => {
      ailment = ailmentBehind(error);
      around.log(`A sandbox for ${bundle.slug} could not be saved whole: ${messageOf(error)}`);
    });
  if (last) {
    await around.store.saveSnapshot(record.id, record.stepId, false, last.snapshot);
    await around.store.edits.dropUpTo(record.id, last.snapshot.manifest.lastEdit);
    return last.overflow ? msg('notice.partlySaved', { detail: last.overflow }) : null;
  }
  // With only the cloud lost, the files are sound, and all are kept.
  const files =
    ailment && !ailment.cloudLost
      ? await filesToSetAside(site)
      : (await capture(site.sandbox).catch(() => undefined))?.files;
  // Their state file would describe a cloud that is gone, so they cannot go back in place.
  if (files) await around.store.keepEarlierFiles(record.id, files);
  if (ailment) {
    const effect = files
      ? msg('notice.goingBackWithFiles', { folder: EARLIER_FILES })
      : msg('notice.goingBack');
    return msg('notice.causeAndEffect', { cause: ailment.text, effect });
  }
  if (!files) return msg('notice.unsaved');
  return msg('notice.cloudUnsaved', { folder: EARLIER_FILES });
}
