/** From which moment of a lesson the rules compare. */
import { hasRules, stepsBefore } from '../lesson/bundle';
import type { Lesson, Step } from '../lesson/schema';

/**
 * The step whose start is this one's baseline, or null for the lesson's own start. Steps without rules pass theirs on,
 * so that harm done while reading does not become part of how things were. A setup begins anew.
 */
export function baselineStep(lesson: Lesson, step: Step): string | null {
  const before = stepsBefore(lesson, step.id).at(-1);
  if (step.setup || (before && hasRules(before))) return step.id;
  return before ? baselineStep(lesson, before) : null;
}

/** Whether any step is held to a baseline that is taken as this one begins. */
export function takesBaseline(lesson: Lesson, step: Step): boolean {
  return lesson.steps.some((other) => hasRules(other) && baselineStep(lesson, other) === step.id);
}

/** Whether a baseline serves this step, as an earlier one does for a learner who is ahead. */
export function serves(lesson: Lesson, from: string | null, step: Step): boolean {
  const reached = [...stepsBefore(lesson, step.id), step];
  const at = reached.findIndex(({ id }) => id === from);
  return (from === null || at >= 0) && !reached.slice(at + 1).some(({ setup }) => setup);
}
