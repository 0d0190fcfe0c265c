import type { Text } from '../../core/messages/message';
import { PROJECT } from '../../core/sandbox-paths';
import type { Diagnostic, DiagnosticsView } from '../../core/workbench/diagnostics';
import { mergeDiagnostics } from '../../core/workbench/diagnostics-merge';
import { absolutePath, isWithin } from '../../core/workbench/files';
import type { Inspector } from '../running/inspector';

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
