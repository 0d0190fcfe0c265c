import { flatten } from '../../core/lesson/conditions';
import type { Lesson, Step } from '../../core/lesson/schema';

/** Whether it judges a plan, the state or the cloud, if only in a trial. */
function judgesEffect({ checks }: Step): boolean {
  return checks
    .flatMap((check) => [check, ...(check.trial?.checks ?? [])])
    .flatMap(flatten)
    .some(({ plan, state, cloud }) => plan ?? state ?? cloud);
}

/**
 * The steps in which something is mended. Each judges a plan, the state or the cloud, and either follows
 * no step that does or is named by a `passes_with`. That leaves out the steps that only prove a fix.
 */
export function repairsOf({ steps }: Lesson): Step[] {
  return steps.filter((step, at) => {
    const before = steps[at - 1];
    const isNamed = steps.some(({ passes_with: later }) => later === step.id);
    return judgesEffect(step) && (isNamed || !before || !judgesEffect(before));
  });
}
