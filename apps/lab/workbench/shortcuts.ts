/** The ways past a step other than solving it: seeing its solution, applying it, skipping, and taking those back. */
import { stepAfter, stepOf } from '../../core/lesson/bundle';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import type { SolutionChanges } from '../../core/workbench/solution';
import { rightReplies } from '../../core/workbench/solution-view';
import type { Snapshot, StepStart } from '../../core/snapshot';
import type { AttemptPatch, Undo } from '../store/attempt-store';
import { solve } from './solution';
import { currentStep, type Place, placeOf, presentWork, terraformRunning } from './solution-work';
import type { Attempt } from '../attempts/attempt';
import { assertSolutions, solutionIsOpen } from '../running/hints';
import { replaceSandbox, stepsFrom } from '../attempts/lifecycle';

export async function showSolution(attempt: Attempt, stepId: string): Promise<void> {
  assertSolutions(attempt);
  const step = currentStep(attempt, stepId);
  if (attempt.stepRecord(stepId).solutionShown) return;
  if (!solutionIsOpen(attempt, step)) throw new Problem(msg('solution.hintsFirst'), 'conflict');
  attempt.emit('happened', { kind: 'solution', applied: false });
  await attempt.updateStep(stepId, { solutionShown: true });
}

function placeWithSolution(attempt: Attempt, stepId: string): Place {
  assertSolutions(attempt);
  const place = placeOf(attempt, stepId);
  if (!attempt.stepRecord(stepId).solutionShown) throw new Problem(msg('solution.notShown'), 'conflict');
  return place;
}

export async function solutionChanges(attempt: Attempt, stepId: string): Promise<SolutionChanges> {
  return (await solve(placeWithSolution(attempt, stepId))).changes;
}

/** Starts a new sandbox from the solved work, once `store` has kept that and the way back. */
async function takeSolution(
  place: Place,
  store: (
    solved: Snapshot,
    stepStart: StepStart,
    undo: Undo,
    starting: AttemptPatch,
  ) => Promise<AttemptPatch>,
): Promise<void> {
  const { attempt, step } = place;
  // A second undo would replace the one that holds the learner's own work.
  if (attempt.record.undoable.includes(step.id)) throw new Problem(msg('solution.applied'), 'conflict');
  const { mark, snapshot, start, changes } = await solve(place);
  await replaceSandbox(attempt, async (starting) => {
    const work = await presentWork(place);
    if (work.mark !== mark) throw new Problem(msg('solution.workChanged'), 'conflict');
    // What the solution did not build on stays at hand, without an undo.
    const earlierFiles = changes.base === 'present' ? undefined : work.snapshot.files;
    const undo = { stepId: step.id, snapshot: work.snapshot, replies: attempt.stepRecord(step.id).replies };
    const patch = await store({ ...snapshot, earlierFiles }, start, undo, starting);
    attempt.record.undoable = [...new Set([...attempt.record.undoable, step.id])];
    return patch;
  });
}

/** The step then passes by its own checks, in the new sandbox's first round. */
export function applySolution(attempt: Attempt, stepId: string): Promise<void> {
  const place = placeWithSolution(attempt, stepId);
  return takeSolution(place, async (solved, start, undo, starting) => {
    const snapshot = { ...solved, manifest: { ...solved.manifest, entered: true, start } };
    const replies = rightReplies(place.step, solved.manifest.facts);
    await attempt.around.store.applySolution(attempt.record.id, { undo, snapshot, replies }, starting);
    attempt.record.steps[stepId] = { ...attempt.stepRecord(stepId), replies };
    attempt.emit('happened', { kind: 'solution', applied: true });
    return starting;
  });
}

export function skip(attempt: Attempt, stepId: string): Promise<void> {
  // A skip leaves the solved files behind.
  assertSolutions(attempt);
  return takeSolution(placeOf(attempt, stepId), async (solved, _start, undo, starting) => {
    const next = stepAfter(attempt.bundle.lesson, stepId)?.id ?? null;
    const patch = { ...starting, stepId: next, entered: false };
    await attempt.around.store.skip(attempt.record.id, undo, solved, patch);
    attempt.record.steps[stepId] = { ...attempt.stepRecord(stepId), skipped: true };
    attempt.emit('happened', { kind: 'skip' });
    return patch;
  });
}

/** Returns to the moment before a step's solution was applied, or before the step was skipped. */
export function undoSolution(attempt: Attempt, stepId: string): Promise<void> {
  const { record, around } = attempt;
  return replaceSandbox(attempt, async (starting) => {
    const step = stepOf(attempt.bundle.lesson, stepId);
    if (!record.undoable.includes(step.id)) throw new Problem(msg('solution.noUndo'), 'conflict');
    // A sandbox too broken to be looked at is all the more reason to go back.
    if ((await attempt.site?.look().catch(() => undefined))?.busy) throw terraformRunning();
    const patch = { ...starting, stepId };
    const steps = stepsFrom(attempt, stepId);
    const replies = await around.store.undo(record.id, stepId, steps.slice(1), patch);
    attempt.reopen(steps);
    record.steps[stepId] = { ...attempt.stepRecord(stepId), replies };
    attempt.emit('happened', { kind: 'rewind', to: stepId, undo: true });
    return patch;
  });
}
