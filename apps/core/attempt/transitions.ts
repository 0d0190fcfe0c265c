/** What the handlers of `decide` share. */
import { type Message, msg } from '../messages/message';
import { Problem } from '../problem';
import type { Decision } from './events';
import { type AttemptState, needsLease, type Phase, sandboxIn, type SandboxRef } from './state';

export function refuse(message: Message): never {
  throw new Problem(message, 'conflict');
}

/** For what came from a phase that is over. */
export function outdated(): never {
  return refuse(msg('sandbox.gone'));
}

/** These end by themselves, soon, and hold work that must not be dropped unseen. */
export function isPassing({ is }: Phase): boolean {
  return is === 'adopting' || is === 'saving' || is === 'removing';
}

export function assertRuns({ phase }: AttemptState, sandboxId: string): SandboxRef {
  return phase.is === 'running' && phase.sandbox.id === sandboxId ? phase.sandbox : outdated();
}

export function starting(state: AttemptState): AttemptState {
  const start = state.starts + 1;
  return { ...state, phase: { is: 'starting', start }, starts: start };
}

/** Drops any sandbox or start, for one from the latest snapshot. */
export function restarted(state: AttemptState): Decision {
  const { phase } = state;
  const isGranted = needsLease(phase) && phase.is !== 'queued';
  return {
    state: isGranted ? starting(state) : { ...state, phase: { is: 'queued' } },
    discard: sandboxIn(phase),
  };
}
