/** Every state in the learner's copy, read through a plan where there can be one. */
import { existsSync } from 'node:fs';
import { attempt, pickBy } from 'es-toolkit';
import { Blocked } from '../../../core/evidence/outcome';
import type { Json } from '../../../core/json';
import type { Engine } from '../../../core/lesson/schema';
import { clipText } from '../../../core/messages/message';
import type { Project, World } from '../../../core/rules/world';
import type { Plan, State } from '../../../core/terraform-json';
import { readLearnerFile } from '../learner-file';
import { RootModule } from '../root-module';
import { type Reading, readPlan, readState } from './objects';

/** Besides the selected one. */
export const MAX_WORKSPACES = 10;
const MAX_FAILURE = 1500;

async function orFailure<T>(work: () => Promise<T>): Promise<T | Blocked> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Blocked) return error;
    throw error;
  }
}

async function textOf(folder: string, path: string): Promise<string> {
  const file = await readLearnerFile(folder, path);
  return 'missing' in file ? '' : file.bytes.toString().trim();
}

function jsonIn<T>(text: string): Partial<T> {
  return attempt(() => JSON.parse(text) as Partial<T> | null)[1] ?? {};
}

/** What the learner's own `init` recorded, or else the checker's. */
export async function backendOf({ folder }: RootModule): Promise<World['backends'][string]> {
  const record = await textOf(folder, '.terraform/terraform.tfstate');
  const { backend } = jsonIn<{ backend?: { type: string; config?: Record<string, Json> } }>(record);
  const settings = pickBy(
    backend?.config ?? {},
    (value, name) => Boolean(value) && !/access_key|secret|token|password/.test(name),
  );
  if (settings.path === 'terraform.tfstate') delete settings.path;
  return { ...settings, type: backend?.type ?? 'local' };
}

export async function projectsIn(root: string, module: RootModule): Promise<Project[]> {
  const selected = (await textOf(module.folder, '.terraform/environment')) || 'default';
  const mayHaveOthers = ['terraform.tfstate.d', '.terraform/terraform.tfstate'].some((name) =>
    existsSync(`${module.folder}/${name}`),
  );
  const listed = mayHaveOthers ? await orFailure(() => module.workspaces()) : [];
  const others = listed instanceof Blocked ? [] : listed.filter((name) => name !== selected);
  return [selected, ...others].map((workspace) => ({
    root,
    workspace,
    selected: workspace === selected,
  }));
}

/** The selected workspace goes unnamed, so that its plan is the one that the checks have made. */
export function moduleOf({ root, workspace, selected }: Project, engine: Engine): RootModule {
  return new RootModule({ dir: root, workspace: selected ? undefined : workspace }, engine);
}

async function stateOf(project: Project, module: RootModule): Promise<Reading> {
  const pulled = await orFailure(() => module.pullState());
  const folder = project.workspace === 'default' ? '' : `terraform.tfstate.d/${project.workspace}/`;
  const text = pulled instanceof Blocked ? await textOf(module.folder, `${folder}terraform.tfstate`) : pulled;
  return readState(project, jsonIn<State>(text));
}

/** Without `plans`, or where the plan fails, the state alone is read. */
export async function readProject(
  project: Project,
  engine: Engine,
  plans: boolean,
): Promise<Reading & { project: Project }> {
  const module = moduleOf(project, engine);
  const shown = plans ? await orFailure(async () => module.show(await module.plan())) : undefined;
  if (typeof shown === 'string') return { project, ...readPlan(project, JSON.parse(shown) as Plan) };
  const failure = shown && clipText(shown.text, MAX_FAILURE);
  return { project: { ...project, failure }, ...(await stateOf(project, module)) };
}
