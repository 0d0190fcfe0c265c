import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import { GUEST } from '../../core/sandbox-paths';
import { loggedCommands, type TrailView } from '../../core/workbench/trail';
import { trailOf } from '../../core/workbench/trail-commands';
import type { Attempt } from '../attempts/attempt';
import { assertViewOpen } from '../attempts/held-views';
import { readCalls } from '../sandboxes/cloud';
import type { Sandbox } from '../sandboxes/driver';
import { outputOf } from '../sandboxes/exec';
import { replyIn } from '../sandboxes/reply';

const LIMITS = { timeoutMs: 30_000, maxOutputBytes: 2 * 2 ** 20 };
const MAX_WAITING = 8;

export async function trailIn(sandbox: Sandbox): Promise<TrailView> {
  // The calls first, so that the log has every command that made one.
  const calls = await readCalls(sandbox);
  const log = await outputOf(sandbox, 'workspace', [GUEST, 'commands'], LIMITS);
  return trailOf(calls, replyIn(loggedCommands, log));
}

/** It needs neither the checker nor an idle shell, so it answers while Terraform runs. */
export async function trailViewOf(attempt: Attempt): Promise<TrailView> {
  assertViewOpen(attempt, 'trail');
  const { sandbox, graphs: oneAtATime } = attempt.requireRunning();
  const failed = (): never => {
    throw new Problem(msg('view.trailFailed'), 'conflict');
  };
  if (oneAtATime.pendingCount >= MAX_WAITING) failed();
  const view = await oneAtATime(() => trailIn(sandbox)).catch(failed);
  // A rewind meanwhile may have closed it again.
  assertViewOpen(attempt, 'trail');
  return view;
}
