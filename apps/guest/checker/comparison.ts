import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { Blocked, orBlocked } from '../../core/evidence/outcome';
import type { Inspection } from '../../core/workbench/comparison';
import { plannedRows } from '../../core/workbench/comparison-planned';
import { arranged } from '../../core/workbench/comparison-rows';
import { type ShownState, unplannedRows } from '../../core/workbench/comparison-unplanned';
import { codeOf } from './code-blocks';
import { localStatePath, rawText, selectedWorkspace } from './learner-file';
import { pageFor } from './notebook';
import { RootModule } from './root-module';

/** Terraform shows no state beside code that does not parse, so a local state is shown from a folder of its own. */
async function showStateApart({ folder, engine }: RootModule): Promise<string | undefined> {
  if ((await rawText(folder, '.terraform/terraform.tfstate'))?.includes('"backend"')) return undefined;
  const path = localStatePath(await selectedWorkspace(folder));
  if (!existsSync(`${folder}/${path}`)) return '{}';
  const state = await rawText(folder, path);
  if (state === undefined) return undefined;
  const dir = pageFor([folder, 'state apart']);
  mkdirSync(dir, { recursive: true });
  writeFileSync(`${dir}/main.tf`, 'terraform {}\n');
  writeFileSync(`${dir}/terraform.tfstate`, state);
  const shown = await orBlocked(new RootModule({ dir }, engine).showState());
  return shown instanceof Blocked ? undefined : shown;
}

/** Values are masked here, so that no secret leaves the sandbox. */
export async function compare(
  root: RootModule,
  planned: boolean,
): Promise<Pick<Inspection, 'rows' | 'rowsLeftOut'>> {
  const code = codeOf(root.folder, root.engine);
  if (planned) return arranged(plannedRows(await root.show(), code));
  const shown = await orBlocked(root.showState());
  const state = shown instanceof Blocked ? await showStateApart(root) : shown;
  return arranged(unplannedRows(state === undefined ? undefined : (JSON.parse(state) as ShownState), code));
}
