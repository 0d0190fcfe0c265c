import { attempt as tried } from 'es-toolkit';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import { GUEST } from '../../core/sandbox-paths';
import { type DependencyGraph, dependencyGraph, type GraphRequest } from '../../core/workbench/graph';
import type { Attempt } from '../attempts/attempt';
import { assertViewOpen } from '../attempts/held-views';
import { replyIn } from '../sandboxes/reply';

const TIMEOUT_MS = 30_000;
const MAX_REPLY_BYTES = 4 * 2 ** 20;
const MAX_WAITING = 8;

export async function readGraph(
  attempt: Attempt,
  request: Omit<GraphRequest, 'engine'>,
): Promise<DependencyGraph> {
  assertViewOpen(attempt, 'graph');
  const { sandbox, graphs } = attempt.requireRunning();
  if (graphs.pendingCount >= MAX_WAITING) throw new Problem(msg('view.graphBusy'), 'conflict');
  const { exitCode, stdout } = await graphs(() =>
    sandbox.exec('workspace', [GUEST, 'graph'], {
      stdin: JSON.stringify({ ...request, engine: attempt.bundle.lesson.sandbox.engine }),
      timeoutMs: TIMEOUT_MS,
      maxOutputBytes: MAX_REPLY_BYTES,
    }),
  );
  const [, graph] = tried(() => replyIn(dependencyGraph, stdout));
  if (exitCode !== 0 || !graph) throw new Problem(msg('view.graphFailed'));
  return graph;
}
