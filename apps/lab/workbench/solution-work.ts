/** The learner's work as a solution finds it. */
import { hasEntry, scriptOf, stepOf } from '../../core/lesson/bundle';
import type { Step } from '../../core/lesson/schema';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import type { Attempt } from '../attempts/attempt';
import type { LessonSandbox } from '../checks/lesson-sandbox';
import { hashOf } from '../hash';
import type { Snapshot } from '../../core/snapshot';

/** Where the learner was when they asked. */
export interface Place {
  attempt: Attempt;
  site: LessonSandbox;
  step: Step;
}

export interface Work {
  snapshot: Snapshot;
  /** Equal for two sights on which the solution must do the same. */
  mark: string;
}

/** A request names its step, since one that passes just before a click must not cost the next. */
export function currentStep(attempt: Attempt, stepId: string): Step {
  const step = stepOf(attempt.bundle.lesson, stepId);
  if (step !== attempt.step) throw new Problem(msg('step.notCurrent'), 'conflict');
  return step;
}

export function placeOf(attempt: Attempt, stepId: string): Place {
  return { attempt, step: currentStep(attempt, stepId), site: attempt.runningSite };
}

export function assertStillAt({ attempt, site, step }: Place): void {
  if (attempt.site !== site || attempt.step !== step)
    throw new Problem(msg('solution.stepChanged'), 'conflict');
}

export function terraformRunning(): Problem {
  return new Problem(msg('solution.terraformBusy'), 'conflict');
}

export async function presentWork(place: Place): Promise<Work> {
  const { attempt, site, step } = place;
  const { queue, driver } = await attempt.around.lab;
  return queue.run('snapshot', async () => {
    assertStillAt(place);
    const ready = attempt.record.entered || !hasEntry(step);
    const sight = await site.look();
    if (sight.busy) throw terraformRunning();
    if (!ready) throw new Problem(msg('step.notReady'), 'conflict');
    if (sight.overflow) throw new Problem(msg('solution.tooLarge'), 'conflict');
    // These files would become the undo, in place of the last save that is whole.
    if (sight.unsound) throw new Problem(msg('solution.unsound'), 'conflict');
    const snapshot = await site.save(sight, driver.images, true);
    if (!snapshot) throw new Problem(msg('solution.cloudBusy'), 'conflict');
    return {
      snapshot,
      mark: hashOf([step, scriptOf(attempt.bundle, step.solution), sight.digest, sight.cloud]),
    };
  });
}
