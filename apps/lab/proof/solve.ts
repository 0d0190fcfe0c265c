import { type Bundle, scriptOf, stepOf, stepsBefore } from '../../core/lesson/bundle';
import { LessonSandbox } from '../checks/lesson-sandbox';
import type { Lab } from '../lab';
import type { Sandbox } from '../sandboxes/driver';

/** Brings a blank sandbox to the start of a step, or to the lesson's end, by running the solutions before it. */
export async function solveUpTo(
  lab: Lab,
  sandbox: Sandbox,
  bundle: Bundle,
  stepId: string | null,
): Promise<LessonSandbox> {
  const site = await LessonSandbox.restore(sandbox, bundle, await lab.prepared.get(bundle));
  for (const step of stepsBefore(bundle.lesson, stepId)) {
    await site.enter(step);
    await site.runAsLearner(scriptOf(bundle, step.solution));
  }
  if (stepId !== null) await site.enter(stepOf(bundle.lesson, stepId));
  return site;
}
