/** Works out where a step's solution leads, on copies, leaving the learner's sandbox as it is. */
import { scriptOf } from '../../core/lesson/bundle';
import type { Step } from '../../core/lesson/schema';
import { msg } from '../../core/messages/message';
import { messageOf, Problem } from '../../core/problem';
import type { SolutionBase, SolutionChanges } from '../../core/workbench/solution';
import { rightReplies } from '../../core/workbench/solution-view';
import type { Attempt } from '../attempts/attempt';
import { LessonSandbox } from '../checks/lesson-sandbox';
import { runRound } from '../checks/round';
import { solveUpTo } from '../proof/solve';
import { UnloadableCloud } from '../sandboxes/cloud';
import type { Sandbox } from '../sandboxes/driver';
import type { Snapshot, StepStart } from '../../core/snapshot';
import { changesBetween } from './solution-changes';
import { assertStillAt, type Place, presentWork, type Work } from './solution-work';

export interface Solved {
  /** The mark of the work that it was tried on. */
  mark: string;
  /** It has passed the step's checks. */
  snapshot: Snapshot;
  /** Of the step itself, where the snapshot's is the next step's. */
  start: StepStart;
  changes: SolutionChanges;
}

type Fill = (sandbox: Sandbox) => Promise<LessonSandbox>;

/** So that applying what was just shown does not run it again. It goes with the sandbox. */
const lastSolved = new WeakMap<LessonSandbox, Solved>();

function copyOf({ bundle }: Attempt, step: Step, snapshot: Snapshot): Fill {
  return async (sandbox) => {
    const copy = await LessonSandbox.restore(sandbox, bundle, snapshot);
    if (!snapshot.manifest.entered) await copy.enter(step);
    return copy;
  };
}

/** The copy is destroyed early if the learner leaves the step or their sandbox meanwhile. */
async function inThrowaway<T>(place: Place, work: (sandbox: Sandbox) => Promise<T>): Promise<T> {
  const { attempt, site, step } = place;
  const { queue, throwaways } = await attempt.around.lab;
  const watched = async (sandbox: Sandbox): Promise<T> => {
    const abandon = (): void => {
      if (attempt.site === site && attempt.step === step) return;
      attempt.off('change', abandon);
      sandbox.destroy().catch(() => undefined);
    };
    attempt.on('change', abandon);
    try {
      assertStillAt(place);
      return await work(sandbox);
    } finally {
      attempt.off('change', abandon);
      assertStillAt(place);
    }
  };
  assertStillAt(place);
  return throwaways.useAsJob(queue, watched, attempt.bundle.lesson.sandbox.image);
}

async function tryOn(place: Place, work: Work, base: SolutionBase, fill: Fill): Promise<Solved | undefined> {
  const { attempt, step } = place;
  const lab = await attempt.around.lab;
  return inThrowaway(place, async (sandbox) => {
    const copy = await fill(sandbox);
    const { writes } = await copy.cloud();
    await copy.runAsLearner(scriptOf(attempt.bundle, step.solution));
    const sight = await copy.look();
    const evidence = { site: copy, step, sight, replies: rightReplies(step, copy.facts) };
    const { snapshot } = await runRound({ ...evidence, lab, whose: attempt.record.id, asked: false });
    if (!snapshot) return undefined;
    const changes = await changesBetween(sandbox, work.snapshot.files, snapshot.files);
    return {
      mark: work.mark,
      snapshot,
      start: copy.start,
      changes: { ...changes, base, cloud: sight.cloud.writes !== writes },
    };
  });
}

/** Work that is broken enough can cut a round off, and its owner needs the solution most. */
async function tryOnPresent(place: Place, work: Work): Promise<Solved | undefined> {
  const { attempt, step } = place;
  try {
    return await tryOn(place, work, 'present', copyOf(attempt, step, work.snapshot));
  } catch (error) {
    assertStillAt(place);
    attempt.around.log(
      `A solution of ${attempt.bundle.slug} did not run on a learner’s work: ${messageOf(error)}`,
    );
    return undefined;
  }
}

async function tryOnStepStart(place: Place, work: Work): Promise<Solved | undefined> {
  const { attempt, step } = place;
  const start = await attempt.around.store.startSnapshot(attempt.record.id, step.id);
  try {
    return start && (await tryOn(place, work, 'step-start', copyOf(attempt, step, start)));
  } catch (error) {
    if (error instanceof UnloadableCloud) return undefined;
    throw error;
  }
}

/** An earlier step may have been passed in a way that this step's script does not expect. */
async function tryOnLesson(place: Place, work: Work): Promise<Solved | undefined> {
  const { bundle, around } = place.attempt;
  const lab = await around.lab;
  // The setup is a job of its own, which this one must not wait for.
  await lab.prepared.get(bundle);
  return tryOn(place, work, 'lesson', (sandbox) => solveUpTo(lab, sandbox, bundle, place.step.id));
}

/** One at a time for an attempt, so that a second click finds the first one's result. */
export function solve(place: Place): Promise<Solved> {
  const { attempt, site } = place;
  return attempt.solving(async () => {
    const work = await presentWork(place);
    const known = lastSolved.get(site);
    if (known?.mark === work.mark) return known;
    // Now, rather than while a sandbox waits for them.
    await (await attempt.around.lab).references.get(attempt.bundle);
    const solved =
      (await tryOnPresent(place, work)) ??
      (await tryOnStepStart(place, work)) ??
      (await tryOnLesson(place, work));
    if (!solved) throw new Problem(msg('solution.broken'));
    lastSolved.set(site, solved);
    return solved;
  });
}
