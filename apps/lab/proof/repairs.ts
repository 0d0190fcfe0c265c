import { hasRules } from '../../core/lesson/bundle';
import type { Lesson, Step } from '../../core/lesson/schema';

/**
 * The steps in which something is mended. Each has rules, and either follows
 * no step that has or is named by a `passes_with`. That leaves out the steps that only prove a fix.
 */
export function repairsOf({ steps }: Lesson): Step[] {
  return steps.filter((step, at) => {
    const before = steps[at - 1];
    const isNamed = steps.some(({ passes_with: later }) => later === step.id);
    return hasRules(step) && (isNamed || !before || !hasRules(before));
  });
}
