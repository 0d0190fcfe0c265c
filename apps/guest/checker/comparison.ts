import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { Blocked } from '../../core/evidence/outcome';
import type { Plan } from '../../core/terraform-json';
import type { Inspection } from '../../core/workbench/comparison';
import { plannedRows } from '../../core/workbench/comparison-planned';
import { arranged } from '../../core/workbench/comparison-rows';
import { type ShownState, unplannedRows } from '../../core/workbench/comparison-unplanned';
import { codeOf } from './code-blocks';
import { readLearnerFile } from './learner-file';
import { pageFor } from './notebook';
import { RootModule } from './root-module';

async function unlessBlocked(work: Promise<string>): Promise<string | undefined> {
  return work.catch((error: unknown) => {
    if (error instanceof Blocked) return undefined;
    throw error;
  });
}

async function textOf(folder: string, path: string): Promise<string | undefined> {
  const file = await readLearnerFile(folder, path);
  return 'missing' in file ? undefined : file.bytes.toString();
}

/** Terraform shows no state beside code that does not parse, so a local state is shown from a folder of its own. */
async function showStateApart({ folder, engine }: RootModule): Promise<string | undefined> {
  if ((await textOf(folder, '.terraform/terraform.tfstate'))?.includes('"backend"')) return undefined;
  const workspace = (await textOf(folder, '.terraform/environment'))?.trim() || 'default';
  const path = `${workspace === 'default' ? '' : `terraform.tfstate.d/${workspace}/`}terraform.tfstate`;
  if (!existsSync(`${folder}/${path}`)) return '{}';
  const state = await textOf(folder, path);
  if (state === undefined) return undefined;
  const dir = pageFor([folder, 'state apart']);
  mkdirSync(dir, { recursive: true });
  writeFileSync(`${dir}/main.tf`, 'terraform {}\n');
  writeFileSync(`${dir}/terraform.tfstate`, state);
  return unlessBlocked(new RootModule({ dir }, engine).showState());
}

/** Values are masked here, so that no secret leaves the sandbox. */
export async function compare(
  root: RootModule,
  planned: boolean,
): Promise<Pick<Inspection, 'rows' | 'rowsLeftOut'>> {
  const code = codeOf(root.folder, root.engine);
  if (planned) return arranged(plannedRows(JSON.parse(await root.show(await root.plan())) as Plan, code));
  const state = (await unlessBlocked(root.showState())) ?? (await showStateApart(root));
  return arranged(unplannedRows(state === undefined ? undefined : (JSON.parse(state) as ShownState), code));
}
