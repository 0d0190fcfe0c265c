import { resolve } from 'node:path';
import { pick } from 'es-toolkit';
import { printedIn, type Text } from '../../core/messages/message';
import type { Diagnostic, Position } from '../../core/workbench/diagnostics';
import { mergeDiagnostics } from '../../core/workbench/diagnostics-merge';
import { adviceFor } from './advice';
import { obstacleTo } from './observer';
import { printedDiagnostics } from './printed-diagnostics';
import type { RootModule } from './root-module';

interface Validation {
  diagnostics?: (Omit<Diagnostic, 'range'> & {
    range?: { filename: string; start: Position; end: Position };
  })[];
}

export function asDiagnostic(obstacle: Text): Diagnostic<Text> {
  if (typeof obstacle !== 'string') {
    const [ours = ''] = Array.isArray(obstacle) ? obstacle : [obstacle];
    return { severity: 'error', summary: ours, detail: printedIn(obstacle).trim() };
  }
  const [summary = '', ...detail] = obstacle.replace(/^Error: /, '').split('\n');
  return { severity: 'error', summary, detail: detail.join('\n').trim() };
}

async function validated(root: RootModule): Promise<Diagnostic[]> {
  const { diagnostics = [] } = JSON.parse((await root.validation()) || '{}') as Validation;
  return diagnostics.map(({ severity, summary, detail, range }) => ({
    severity,
    summary,
    detail,
    ...(range?.start.line && {
      range: {
        path: resolve(root.folder, range.filename),
        start: pick(range.start, ['line', 'column']),
        end: pick(range.end, ['line', 'column']),
      },
    }),
  }));
}

function advised(diagnostic: Diagnostic): Diagnostic<Text> {
  const advice = adviceFor(`${diagnostic.summary} ${diagnostic.detail}`);
  if (!advice) return diagnostic;
  return { ...diagnostic, detail: diagnostic.detail ? [diagnostic.detail, '\n\n', advice] : advice };
}

/** What `init`, `validate` and `plan` say, and whether there is a plan. */
export async function diagnose(
  root: RootModule,
): Promise<{ planned: boolean; diagnostics: Diagnostic<Text>[] }> {
  const initialised = (await obstacleTo(root.init())) === undefined;
  const obstacle = await obstacleTo(root.plan());
  const printed = printedDiagnostics(root.printed, root.folder);
  // A plan validates first, so `validate` adds only what a plan stops short of, or folds into one warning.
  const found = [...(initialised && printed.length ? await validated(root) : []), ...printed].map(advised);
  if (obstacle && !found.some(({ severity }) => severity === 'error')) found.push(asDiagnostic(obstacle));
  return { planned: obstacle === undefined, diagnostics: mergeDiagnostics(found) };
}
