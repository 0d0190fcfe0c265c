/** The diffs of a debrief. Each set costs a throwaway sandbox, so it is made once and kept for a while. */
import { sortBy } from 'es-toolkit';
import { LRUCache } from 'lru-cache';
import { goneAttempt } from '../../core/attempt/decide';
import { progressIn } from '../../core/attempt/state';
import { type Bundle, scriptOf, stepAfter } from '../../core/lesson/bundle';
import type { Step } from '../../core/lesson/schema';
import type { StepChanges } from '../../core/workbench/debrief';
import { isHcl } from '../../core/workbench/files';
import type { Attempt } from '../attempts/attempt';
import { LessonSandbox } from '../checks/lesson-sandbox';
import { hashOf } from '../shared/hash';
import type { Lab } from '../lab';
import { UnloadableCloud } from '../sandboxes/cloud';
import type { Sandbox } from '../sandboxes/driver';
import type { Snapshot } from '../../core/snapshot';
import { changesBetween } from '../running/changes';
import type { SnapshotStore } from '../store/snapshot-store';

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
    const play = async (sandbox: Sandbox): Promise<StepChanges> => {
      const changes: StepChanges = {};
      const lessonSandbox = await LessonSandbox.restore(sandbox, bundle, prepared);
      for (const step of bundle.lesson.steps) {
        await lessonSandbox.setUp(step);
        const before = await lessonSandbox.look();
        await lessonSandbox.runAsLearner(scriptOf(bundle, step.solution), step);
        changes[step.id] = await changesBetween(sandbox, before.files, (await lessonSandbox.look()).files);
      }
      return changes;
    };
    return lab.throwaways.useAsJob(lab.queue, play, bundle.lesson.sandbox);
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
    const lessonSandbox = await LessonSandbox.reset(sandbox, bundle, start);
    await lessonSandbox.setUp({ setup: step.setup, remember: {} });
    return (await lessonSandbox.look()).files;
  } catch (error) {
    if (error instanceof UnloadableCloud) return undefined;
    throw error;
  }
}

/** What the learner changed between each step's start and its pass. Code that was repaired early stands under its own step. */
export function ownChanges(lab: Lab, snapshots: SnapshotStore, attempt: Attempt): Promise<StepChanges> {
  const { id, bundle, state } = attempt;
  const compare = async (sandbox: Sandbox): Promise<StepChanges> => {
    const changes: StepChanges = {};
    /** The files as the earliest step found them that passes with the next. */
    let early: Uint8Array | undefined;
    for (const step of bundle.lesson.steps) {
      const next = stepAfter(bundle.lesson, step.id);
      const start = progressIn(state, step.id).skipped ? undefined : await snapshots.startOf(id, step.id);
      const end = await snapshots.startOf(id, next?.id ?? null);
      const before = start && end && (await filesAsFound(sandbox, bundle, step, start));
      const passesOn = next && step.passes_with && !next.setup && !progressIn(state, next.id).skipped;
      if (before && end) {
        const own = await changesBetween(sandbox, before, end.files);
        const code = passesOn
          ? []
          : early
            ? (await changesBetween(sandbox, early, end.files)).files
            : own.files;
        const files = [
          ...code.filter(({ path }) => isHcl(path)),
          ...own.files.filter(({ path }) => !isHcl(path)),
        ];
        changes[step.id] = { ...own, files: sortBy(files, ['path']) };
      }
      early = passesOn ? (early ?? before) : undefined;
    }
    if (attempt.state.phase.is === 'gone') throw goneAttempt(attempt.state.phase.why);
    return changes;
  };
  const make = (): Promise<StepChanges> => lab.throwaways.useAsJob(lab.queue, compare, bundle.lesson.sandbox);
  return cache.forceFetch(`${id}:${state.finishedAt?.getTime()}:${hashOf(bundle)}`, { context: make });
}

/** An attempt's diffs are kept no longer than the attempt is in memory, and so never past its deletion. */
export function forgetChangesWith(attempt: Attempt): void {
  attempt.on('transition', ({ state }) => {
    if (state.phase.is !== 'gone') return;
    for (const key of [...cache.keys()]) if (key.startsWith(`${attempt.id}:`)) cache.delete(key);
  });
}
