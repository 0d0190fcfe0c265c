/** What the handlers of an attempt's actions share. */
import { goneAttempt } from '../../../core/attempt/decide';
import { refuse } from '../../../core/attempt/transitions';
import { msg } from '../../../core/messages/message';
import type { AttemptView } from '../../../core/views';
import type { Attempt } from '../../attempts/attempt';
import { viewOf } from '../page-services';
import type { Site } from '../site';

interface OnAttempt {
  attempt: Attempt;
  languages: string[];
}

export function shown(site: Site, { attempt, languages }: OnAttempt): AttemptView {
  const { phase } = attempt.state;
  if (phase.is === 'gone' && phase.why === 'moved') throw goneAttempt('moved');
  return viewOf(site, attempt, languages);
}

/** Answers with the attempt. An action is the learner's activity, unless it fails. */
export async function acted(site: Site, call: OnAttempt, action: unknown): Promise<AttemptView> {
  await action;
  call.attempt.touch();
  call.attempt.changed();
  return shown(site, call);
}

export const hasSolutions = ({ classrooms }: Site, attempt: Attempt): boolean =>
  classrooms.enrolmentOf(attempt)?.room.record.solutions ?? true;

export function assertSolutions(site: Site, attempt: Attempt): void {
  if (!hasSolutions(site, attempt)) refuse(msg('class.noSolutions'));
}
