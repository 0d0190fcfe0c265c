import { messageOf } from '../../core/problem';
import type { LessonSandbox } from '../checks/lesson-sandbox';
import { capture, stopTerraform } from '../sandboxes/guest';
import type { Snapshot } from '../snapshots/snapshot';
import type { Attempt } from './attempt';
import { EARLIER_FILES } from './restore';

const TRIES = 3;

async function lastSnapshot(
  attempt: Attempt,
  site: LessonSandbox,
): Promise<{ snapshot: Snapshot; overflow?: string }> {
  const { images } = (await attempt.around.lab).driver;
  for (let tries = 0; tries < TRIES; tries += 1) {
    const sight = await site.look();
    const snapshot = sight.busy ? undefined : await site.save(sight, images, attempt.record.entered);
    if (snapshot) return { snapshot, overflow: sight.overflow };
    await stopTerraform(site.sandbox);
  }
  throw new Error('Something kept writing to the cloud.');
}

/**
 * Stores all that can still be had from a sandbox that is about to go, and returns what the learner
 * must be told, if that is not everything. Throws only when the database does.
 */
export async function saveWork(attempt: Attempt, site: LessonSandbox): Promise<string | null> {
  const { record, bundle, around } = attempt;
  const { queue } = await around.lab;
  const last = await queue
    .run('snapshot', () => lastSnapshot(attempt, site))
    .catch((error) =>
      around.log(`A sandbox for ${bundle.slug} could not be saved whole: ${messageOf(error)}`),
    );
  if (last) {
    await around.store.saveSnapshot(record.id, record.stepId, false, last.snapshot);
    return last.overflow ? `Your work is saved, but not all of your files. ${last.overflow}` : null;
  }
  const captured = await capture(site.sandbox).catch(() => undefined);
  if (!captured)
    return 'The sandbox stopped before your latest changes could be saved, so you go back to the save before.';
  // Their state file would describe a cloud that is gone, so they cannot go back in place.
  await around.store.keepEarlierFiles(record.id, captured.files);
  return `The emulated cloud could not be saved, so you go back to the save before. Your newer files are in ~/${EARLIER_FILES}.`;
}
