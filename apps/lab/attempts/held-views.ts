import { pickBy } from 'es-toolkit';
import { stepsBefore } from '../../core/lesson/bundle';
import type { ViewName } from '../../core/lesson/schema';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import type { AttemptView } from '../../core/views';
import type { Attempt } from './attempt';

export function heldViews({ bundle: { lesson }, state }: Attempt): AttemptView['heldViews'] {
  const reached = stepsBefore(lesson, state.stepId).length;
  return pickBy(
    lesson.views_from ?? {},
    (id) => id !== undefined && stepsBefore(lesson, id).length > reached,
  );
}

export function assertViewOpen(attempt: Attempt, view: ViewName): void {
  if (heldViews(attempt)[view]) throw new Problem(msg('view.held'), 'conflict');
}
