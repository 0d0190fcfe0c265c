/** Turns the repaired project into one mutant, and says whether that counts. */
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { edited } from '../../core/mutants/edits';
import type { Edit, MutateRequest, Mutation } from '../../core/mutants/messages';
import { PROJECT } from '../../core/sandbox-paths';
import { type Planned, weigh } from './counting';
import { summaryOf } from './summary';
import { apply, plan } from './terraform';

function write(edits: Edit[]): void {
  const read = (path: string): string =>
    existsSync(join(PROJECT, path)) ? readFileSync(join(PROJECT, path), 'utf8') : '';
  for (const [path, text] of Object.entries(edited(edits, read))) {
    const file = join(PROJECT, path);
    mkdirSync(dirname(file), { recursive: true });
    if (text) writeFileSync(file, text);
    else rmSync(file, { force: true });
  }
}

export async function mutate(request: MutateRequest): Promise<Mutation> {
  const { mutant, roots, engine } = request;
  write(mutant.edits);
  const plans: Planned[] = [];
  for (const root of roots) {
    const shown = await plan(root, engine, mutant.replace);
    if (!shown) return { discarded: 'no plan', applied: false, changes: [] };
    plans.push({ root, summary: summaryOf(shown) });
  }
  const { discarded, changes, toApply } = weigh(request, plans);
  if (discarded) return { discarded, applied: false, changes };
  for (const root of toApply) {
    const { exitCode, cutOff } = await apply(root, engine);
    // Half an apply leaves a plan that is not empty, which would stop the mutant whatever it did.
    if (exitCode !== 0) return { discarded: cutOff ? 'slow apply' : 'failed apply', applied: false, changes };
  }
  return { applied: toApply.length > 0, changes };
}
