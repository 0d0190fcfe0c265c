/** What the workbench shows of the learner's project: the comparison, diagnostics and the graph. */
import { attempt as tried } from 'es-toolkit';
import { msg, type Text } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import { GUEST, PROJECT } from '../../core/sandbox-paths';
import { type ComparisonView, type Inspection, NO_INSPECTION } from '../../core/workbench/comparison';
import type { Diagnostic, DiagnosticsView } from '../../core/workbench/diagnostics';
import { mergeDiagnostics } from '../../core/workbench/diagnostics-merge';
import { absolutePath, isWithin } from '../../core/workbench/files';
import { type DependencyGraph, dependencyGraph, type GraphRequest } from '../../core/workbench/graph';
import type { Attempt } from '../attempts/attempt';
import { assertViewOpen } from '../attempts/held-views';
import type { Inspector } from '../running/inspector';
import { replyIn } from '../sandboxes/reply';

/** Of one root module: by default the first, which is the project's own if it has code. */
export async function comparisonOf(
  attempt: Attempt,
  root: string | undefined,
): Promise<ComparisonView<Text>> {
  assertViewOpen(attempt, 'comparison');
  const { answer = NO_INSPECTION, busy } = await attempt.requireRunning().inspector.ask<Inspection>({
    name: JSON.stringify(['comparison', root]),
    async answer(inspect) {
      const found = await inspect(root, true);
      if (!found || found.root !== undefined) return found;
      throw new Problem(msg('view.noRoot', { folders: found.roots.join(', ') }), 'not-found');
    },
  });
  // A rewind meanwhile may have closed it again.
  assertViewOpen(attempt, 'comparison');
  return { ...answer, busy };
}

/** Of the root module that `folder` lies in, or else the first. With no folder, of every one. */
export async function diagnosticsOf(inspector: Inspector, folder?: string): Promise<DiagnosticsView<Text>> {
  const { answer = [], busy } = await inspector.ask<Diagnostic<Text>[]>({
    name: JSON.stringify(['diagnostics', folder]),
    async answer(inspect) {
      const first = await inspect(undefined, false);
      if (!first) return undefined;
      const others = first.roots.slice(1);
      if (folder !== undefined) {
        const own = others.findLast((root) => isWithin(absolutePath(folder), `${PROJECT}/${root}`));
        return (own ? await inspect(own, false) : first)?.diagnostics;
      }
      const found = [...first.diagnostics];
      for (const root of others) {
        const next = await inspect(root, false);
        if (!next) return undefined;
        found.push(...next.diagnostics);
      }
      return mergeDiagnostics(found);
    },
  });
  return { diagnostics: answer, busy };
}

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
