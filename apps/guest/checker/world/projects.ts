/** Every state in the learner's copy, read through a plan where there can be one. */
import { existsSync } from 'node:fs';
import { pickBy } from 'es-toolkit';
import { Blocked, orBlocked } from '../../../core/evidence/outcome';
import type { Engine } from '../../../core/lesson/schema';
import { clipText } from '../../../core/messages/message';
import type { Project, World } from '../../../core/rules/world';
import type { BackendRecord, State } from '../../../core/terraform-json';
import { jsonIn, localStatePath, rawText, selectedWorkspace } from '../learner-file';
import { RootModule } from '../root-module';
import { type Reading, readPlan, readState } from './objects';
import { withEphemeralVariables } from './variables';

/** Besides the selected one. */
export const MAX_WORKSPACES = 10;
const MAX_FAILURE = 1500;

/** What the learner's own `init` recorded, or else the checker's. */
export async function backendOf({ folder }: RootModule): Promise<World['backends'][string]> {
  const { backend } = jsonIn<BackendRecord>(await rawText(folder, '.terraform/terraform.tfstate'));
  const settings = pickBy(
    backend?.config ?? {},
    (value, name) => Boolean(value) && !/access_key|secret|token|password/.test(name),
  );
  if (settings.path === 'terraform.tfstate') delete settings.path;
  return { ...settings, type: backend?.type ?? 'local' };
}

export async function projectsIn(root: string, module: RootModule): Promise<Project[]> {
  const selected = await selectedWorkspace(module.folder);
  const mayHaveOthers = ['terraform.tfstate.d', '.terraform/terraform.tfstate'].some((name) =>
    existsSync(`${module.folder}/${name}`),
  );
  const listed = mayHaveOthers ? await orBlocked(module.workspaces()) : [];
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
  const pulled = await orBlocked(module.pullState());
  const text =
    pulled instanceof Blocked ? await rawText(module.folder, localStatePath(project.workspace)) : pulled;
  return readState(project, jsonIn<State>(text));
}

/** Without `plans`, or where the plan fails, the state alone is read. */
export async function readProject(
  project: Project,
  engine: Engine,
  plans: boolean,
): Promise<Reading & { project: Project }> {
  const module = moduleOf(project, engine);
  const shown = plans ? await orBlocked(module.show()) : undefined;
  if (shown && !(shown instanceof Blocked))
    return { project, ...readPlan(project, withEphemeralVariables(shown, module.folder)) };
  const failure = shown && clipText(shown.text, MAX_FAILURE);
  return { project: { ...project, failure }, ...(await stateOf(project, module)) };
}
