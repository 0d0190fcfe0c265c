import type { Bundle } from '../../core/lesson/bundle';
import type { StackName } from '../../core/stacks/stacks';

/** The lesson as it would be if it named this stack. Its code keeps its own version constraints. */
export function onStack(bundle: Bundle, stack: StackName | undefined): Bundle {
  if (!stack) return bundle;
  return { ...bundle, lesson: { ...bundle.lesson, sandbox: { ...bundle.lesson.sandbox, stack } } };
}
