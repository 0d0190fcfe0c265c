/** The diffs of a debrief. Each set costs a throwaway sandbox, so it is made once and kept for a while. */
import { LRUCache } from 'lru-cache';
import { type Bundle, scriptOf, stepAfter } from '../../core/lesson/bundle';
import type { Step } from '../../core/lesson/schema';
import { msg } from '../../core/messages/message';
import { Failure } from '../../core/problem';
import type { StepChanges } from '../../core/workbench/debrief';
import type { Attempt } from '../attempts/attempt';
import { LessonSandbox } from '../checks/lesson-sandbox';
import { hashOf } from '../hash';
import type { Lab } from '../lab';
import { UnloadableCloud } from '../sandboxes/cloud';
import type { Sandbox } from '../sandboxes/driver';
import type { Snapshot } from '../../core/snapshot';
import { changesBetween } from '../workbench/solution-changes';

const cache = new LRUCache<string, StepChanges, () => Promise<StepChanges>>({
  maxSize: 32 * 2 ** 20,
  sizeCalculation: (changes) => JSON.stringify(changes).length,
  // Those who wait for an entry still get it if it is dropped meanwhile.
  ignoreFetchAbort: true,
  fetchMethod: (_key, _stale, { context: make }) => make(),
});

/** What each solution changes when all are run in order, which is the same for every learner. */
export function referenceChanges(lab: Lab, bundle: Bundle): Promise<StepChanges> {
  const make = async (): Promise<StepChanges> => {
    const prepared = await lab.prepared.get(bundle);
    const changes: StepChanges = {};
    await lab.throwaways.useAsJob(
      lab.queue,
      async (sandbox) => {
        const site = await LessonSandbox.restore(sandbox, bundle, prepared);
        for (const step of bundle.lesson.steps) {
          await site.setUp(step);
          const before = await site.look();
          await site.runAsLearner(scriptOf(bundle, step.solution));
          changes[step.id] = await changesBetween(sandbox, before.files, (await site.look()).files);
        }
      },
      bundle.lesson.sandbox.image,
    );
    return changes;
  };
  return cache.forceFetch(`lesson:${hashOf(bundle)}`, { context: make });
}

/** A step's snapshot is taken before its hidden setup, whose edits are not the learner's. */
async function filesAsFound(
  sandbox: Sandbox,
  bundle: Bundle,
  step: Step,
  start: Snapshot,
): Promise<Uint8Array | undefined> {
  if (!step.setup || start.manifest.entered) return start.files;
  try {
    const site = await LessonSandbox.reset(sandbox, bundle, start);
    await site.setUp({ setup: step.setup, remember: {} });
    return (await site.look()).files;
  } catch (error) {
    if (error instanceof UnloadableCloud) return undefined;
    throw error;
  }
}

/** What the learner changed between each step's start and its pass. */
export function ownChanges(lab: Lab, attempt: Attempt, finishedAt: Date | null): Promise<StepChanges> {
  const { bundle, record, around } = attempt;
  const make = async (): Promise<StepChanges> => {
    const changes: StepChanges = {};
    await lab.throwaways.useAsJob(
      lab.queue,
      async (sandbox) => {
        for (const step of bundle.lesson.steps.filter(({ id }) => !attempt.stepRecord(id).skipped)) {
          const start = await around.store.startSnapshot(record.id, step.id);
          const end = await around.store.startSnapshot(
            record.id,
            stepAfter(bundle.lesson, step.id)?.id ?? null,
          );
          const before = start && end && (await filesAsFound(sandbox, bundle, step, start));
          if (before && end) changes[step.id] = await changesBetween(sandbox, before, end.files);
        }
      },
      bundle.lesson.sandbox.image,
    );
    if (attempt.erased) throw new Failure(msg('attempt.deleted'));
    return changes;
  };
  return cache.forceFetch(`${record.id}:${finishedAt?.getTime()}:${hashOf(bundle)}`, { context: make });
}

export function forgetOwnChanges(attemptId: string): void {
  for (const key of [...cache.keys()]) if (key.startsWith(`${attemptId}:`)) cache.delete(key);
}
