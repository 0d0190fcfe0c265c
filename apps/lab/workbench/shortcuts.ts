/** The ways on other than solving a step: hints, its solution, skipping it, and going back. */
import type { AttemptEvent } from '../../core/attempt/events';
import { progressIn } from '../../core/attempt/state';
import { refuse } from '../../core/attempt/transitions';
import { stepOf } from '../../core/lesson/bundle';
import type { Step } from '../../core/lesson/schema';
import { msg } from '../../core/messages/message';
import type { SolutionChanges } from '../../core/workbench/solution';
import { rightReplies } from '../../core/workbench/solution-view';
import type { Attempt } from '../attempts/attempt';
import { filesToSetAside } from '../attempts/saving';
import { outages } from '../host/outages';
import { closedHints, hintsAreUsedUp } from '../running/hints';
import type { Store } from '../store/store';

function currentStep(attempt: Attempt, stepId: string): Step {
  const step = stepOf(attempt.bundle.lesson, stepId);
  return step === attempt.step ? step : refuse(msg('step.notCurrent'));
}

function withSolutionShown(attempt: Attempt, stepId: string): Step {
  const step = currentStep(attempt, stepId);
  return progressIn(attempt.state, stepId).solutionShown ? step : refuse(msg('solution.notShown'));
}

export function openHint(attempt: Attempt, stepId = attempt.step?.id): Promise<void> {
  const step = currentStep(attempt, stepId ?? refuse(msg('step.noHints')));
  const hints = closedHints(attempt.state, step, attempt.running?.rounds.shown.offeredHints);
  return attempt.send({ type: 'hint', stepId: step.id, hints: hints.map(({ id }) => id) });
}

export function showSolution(attempt: Attempt, stepId: string): Promise<void> {
  const { state } = attempt;
  const isOpen =
    hintsAreUsedUp(state, currentStep(attempt, stepId)) || progressIn(state, stepId).solutionShown;
  return isOpen ? attempt.send({ type: 'show-solution', stepId }) : refuse(msg('solution.hintsFirst'));
}

export async function solutionChanges(attempt: Attempt, stepId: string): Promise<SolutionChanges> {
  const step = withSolutionShown(attempt, stepId);
  return (await attempt.requireRunning().solver.solve(step)).changes;
}

/** Starts a new sandbox from the solved work, at this step or at the next. */
export async function takeSolution(
  attempt: Attempt,
  stepId: string,
  type: 'apply-solution' | 'skip',
): Promise<void> {
  const step = type === 'skip' ? currentStep(attempt, stepId) : withSolutionShown(attempt, stepId);
  const running = attempt.requireRunning();
  if (attempt.state.undoable.includes(stepId)) refuse(msg('solution.applied'));
  const { mark, snapshot, start, changes } = await running.solver.solve(step);
  await running.exclusively(async () => {
    outages.assertNone();
    const present = await running.solver.present(step);
    if (present.mark !== mark) refuse(msg('solution.workChanged'));
    // What the solution did not build on stays at hand, without an undo.
    const solved = {
      ...snapshot,
      earlierFiles: changes.base === 'present' ? undefined : present.snapshot.files,
    };
    const common = { sandboxId: running.sandbox.id, stepId, work: present.snapshot };
    if (type === 'skip') return attempt.send({ type, ...common, solved });
    const manifest = { ...snapshot.manifest, entered: true, start };
    const replies = rightReplies(step, manifest.facts);
    await attempt.send({ type, ...common, solved: { ...solved, manifest }, replies });
  });
}

/** The event that returns to the moment before a step's solution was applied, or before the step was skipped. */
export async function undoOf(attempt: Attempt, stepId: string, store: Store): Promise<AttemptEvent> {
  const { id } = stepOf(attempt.bundle.lesson, stepId);
  const point = (await store.snapshots.undoPoint(attempt.id, id)) ?? refuse(msg('solution.noUndo'));
  // A sandbox too broken to be looked at is all the more reason to go back.
  if ((await attempt.running?.lessonSandbox.look().catch(() => undefined))?.busy)
    refuse(msg('solution.terraformBusy'));
  return { type: 'undo', stepId, ...point };
}

/** Drops the sandbox, however broken, for a new one from the last save. */
export async function goBack(attempt: Attempt): Promise<void> {
  const { lessonSandbox, sandbox } = attempt.requireRunning();
  outages.assertNone();
  const { lastEdit } = lessonSandbox;
  const files = await filesToSetAside(lessonSandbox);
  await attempt.send({ type: 'go-back', sandboxId: sandbox.id, files, lastEdit });
}
