import { statusOf } from '../../core/attempt/stored';
import type { Attempt } from '../attempts/attempt';
import {
  msSince,
  noteRefusal,
  rounds,
  roundSeconds,
  startSeconds,
  statusChanges,
} from '../operations/metrics';
import { logEvent } from '../operations/log';

/** Tells the log and the metrics what happens to an attempt. */
export function logAttempt(attempt: Attempt): void {
  const about = { attempt: attempt.id, lesson: attempt.bundle.slug };
  let startingSince: number | undefined;
  const noteStatus = (): void => {
    const status = statusOf(attempt.state.phase);
    const ms = startingSince === undefined ? undefined : msSince(startingSince);
    startingSince = status === 'starting' ? performance.now() : undefined;
    if (status === 'ready' && ms !== undefined) startSeconds.observe(ms / 1000);
    statusChanges.inc({ status });
    const fields = { ...about, sandbox: attempt.running?.sandbox.id, ms };
    logEvent(`attempt.${status}`, fields, status === 'failed' ? 'warn' : 'info');
  };
  if (attempt.state.phase.is === 'queued') noteStatus();

  attempt.on('transition', ({ event, before, state }) => {
    if (event.type === 'hand-over') return;
    if (event.type === 'stop' && event.reason === 'life') noteRefusal('life-over', attempt.id);
    if (event.type === 'stop' && event.reason === 'gone') noteRefusal('gone-from-queue', attempt.id);
    if (state.stepId !== before.stepId)
      logEvent('attempt.step', { ...about, from: before.stepId, to: state.stepId });
    if (statusOf(state.phase) !== statusOf(before.phase)) noteStatus();
  });
  attempt.on('round', ({ kind: verdict }, ms) => {
    rounds.inc({ verdict });
    if (ms !== undefined) roundSeconds.observe(ms / 1000);
    logEvent('round', { ...about, step: attempt.state.stepId, verdict, ms });
  });
}
