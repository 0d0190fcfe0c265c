/** An attempt's state machine. It is pure: the actor stores what it answers, and does each phase's work. */
import { msg } from '../messages/message';
import { Problem } from '../problem';
import { type AttemptEvent, type Decision, LATER } from './events';
import { sandboxHandlers } from './sandbox-handlers';
import type { AttemptState } from './state';
import { stepHandlers } from './step-handlers';
import { ACTIVE, statusOf } from './stored';

type Handler = (state: AttemptState, event: AttemptEvent, now: Date) => Decision | typeof LATER;
const handlers = { ...sandboxHandlers, ...stepHandlers };

/** Asked again, a request for one that has moved reaches its new server. */
export function goneAttempt(why: 'moved' | 'erased'): Problem {
  return why === 'moved'
    ? new Problem(msg('server.moving'), 'unavailable', 2)
    : new Problem(msg('attempt.missing'), 'not-found');
}

/** Throws a refusal, and then nothing changes. */
export function decide(state: AttemptState, event: AttemptEvent, now: Date): Decision | typeof LATER {
  const { type } = event.type === 'not-stored' ? event.event : event;
  // A sandbox that comes too late is still removed.
  if (state.phase.is === 'gone' && type !== 'started') throw goneAttempt(state.phase.why);
  const decision = event.type === 'not-stored' ? without(state, event, now) : handle(state, event, now);
  return decision === LATER ? decision : { ...decision, state: withPresence(decision.state) };
}

const handle: Handler = (state, event, now) =>
  (handlers[event.type as keyof typeof handlers] as Handler)(state, event, now);

function withPresence(state: AttemptState): AttemptState {
  const present = state.phase.is === 'running' || (state.present && ACTIVE.includes(statusOf(state.phase)));
  return present === state.present ? state : { ...state, present };
}

/** Work that is not stored keeps its sandbox, and a sandbox that no record names is not used. */
function without(
  state: AttemptState,
  event: Extract<AttemptEvent, { type: 'not-stored' }>,
  now: Date,
): Decision | typeof LATER {
  const { event: unstored, failure } = event;
  if (unstored.type === 'saved') return handle(state, { type: 'save-failed' }, now);
  const decision = handle(state, unstored, now);
  if (unstored.type !== 'started' || decision === LATER || decision.discard) return decision;
  return { state: { ...state, phase: { is: 'failed', failure } }, discard: unstored.sandbox };
}
