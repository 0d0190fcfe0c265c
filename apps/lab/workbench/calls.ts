import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import { GUEST } from '../../core/sandbox-paths';
import { loggedCommands, type CallsView } from '../../core/workbench/calls';
import { callsByCommand } from '../../core/workbench/calls-by-command';
import type { Attempt } from '../attempts/attempt';
import { assertViewOpen } from '../attempts/held-views';
import { readCalls } from '../sandboxes/cloud';
import type { Sandbox } from '../sandboxes/driver';
import { outputOf } from '../sandboxes/exec';
import { replyIn } from '../sandboxes/reply';

const LIMITS = { timeoutMs: 30_000, maxOutputBytes: 2 * 2 ** 20 };
const MAX_WAITING = 8;

export async function callsIn(sandbox: Sandbox): Promise<CallsView> {
  // The calls first, so that the log has every command that made one.
  const calls = await readCalls(sandbox);
  const log = await outputOf(sandbox, 'workspace', [GUEST, 'commands'], LIMITS);
  return callsByCommand(calls, replyIn(loggedCommands, log));
}

/** It needs neither the checker nor an idle shell, so it answers while Terraform runs. */
export async function callsViewOf(attempt: Attempt): Promise<CallsView> {
  assertViewOpen(attempt, 'calls');
  const { sandbox, graphs: oneAtATime } = attempt.requireRunning();
  const failed = (): never => {
    throw new Problem(msg('view.callsFailed'), 'conflict');
  };
  if (oneAtATime.pendingCount >= MAX_WAITING) failed();
  const view = await oneAtATime(() => callsIn(sandbox)).catch(failed);
  // A rewind meanwhile may have closed it again.
  assertViewOpen(attempt, 'calls');
  return view;
}
