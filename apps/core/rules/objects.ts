/** An object that every reference keeps must stay: the same one, managed, and in the same state. */
import { groupBy } from 'es-toolkit';
import type { Freed } from '../lesson/schema';
import { blame, deletionOf, type TimedCommand } from './acts';
import { type Finding, finding, isFreed, type Kind, labelOf } from './findings';
import { onlyGrants } from './grants';
import { pair } from './pairing';
import { shown } from './values';
import { type CloudObject, isLogical, projectKey, projectOf, type World, type Worlds } from './world';

type Holders = Partial<Record<string, CloudObject[]>>;

const byIdentity = (objects: CloudObject[]): Holders => groupBy(objects, ({ identity }) => identity ?? '');

function indexed(world: World): { world: World } & Record<'now' | 'planned' | 'doomed', Holders> {
  return {
    world,
    now: byIdentity(world.now),
    planned: byIdentity(world.planned),
    doomed: byIdentity(world.doomed),
  };
}

/** The plan that the learner sees when they type `terraform plan` in the project folder. */
function isInSight(world: World, { project }: CloudObject): boolean {
  const found = projectOf(world, project);
  return Boolean(found?.selected) && world.projects.every(({ root }) => root === found?.root);
}

export function judgeObjects(worlds: Worlds, frees: Freed[], commands: TimedCommand[]): Finding[] {
  const { learner, baseline, start } = worlds;
  const references = [...worlds.answers, ...worlds.later].map(indexed);
  const present = indexed(learner);
  const successors = pair(baseline.now, learner.now);

  return [...pair(baseline.now, start.now)].flatMap(([object, model]): Finding[] => {
    const [mine, theirs] = [object.identity, model.identity];
    if (!mine || !theirs || onlyGrants(object) || isFreed(frees, object.type)) return [];
    const found = (kind: Kind, done: boolean, about = object, detail?: string): Finding[] => {
      const label = labelOf(learner, about, learner.blocks[about.block]?.at);
      return [finding(kind, detail ? `${label}\n  ${detail}` : label, done)];
    };
    const isRead = !projectOf(learner, object.project)?.failure;
    const isLeftBehind = isRead && !present.now[mine] && !deletionOf(learner, object);
    if (isLeftBehind && worlds.answers.every((answer) => deletionOf(answer, model)))
      return found('unmanaged', false);
    if (!references.every(({ world, now }) => now[theirs] && !deletionOf(world, model))) return [];
    const deletion = deletionOf(learner, object);
    if (deletion) return found('deleted', true, object, blame(deletion, commands));
    const successor = successors.get(object);
    if (!present.now[mine] && successor && isLogical(object)) return found('remade', true, successor);

    // A right answer may leave its destruction pending, to be seen to later, but none lets go of it.
    const isHeld = references.every(({ planned, doomed }) => planned[theirs] ?? doomed[theirs]);
    if (isHeld && isRead && !present.planned[mine] && !present.doomed[mine]) return found('unmanaged', false);

    if (!references.every(({ planned, doomed }) => planned[theirs] && !doomed[theirs])) return [];
    const [doomed] = present.doomed[mine] ?? [];
    if (doomed && isInSight(learner, doomed)) return found('doomed', false, doomed);
    if (doomed) return found('doomed-elsewhere', false, doomed, `id = ${shown(object.values.id)}`);
    const holders = present.planned[mine];
    if (!holders) return [];
    const isIn = (objects: CloudObject[] = []): boolean =>
      objects.some(({ project }) => project === model.project);
    const strayed = object.project === model.project && !isIn(holders);
    return strayed && references.every(({ planned }) => isIn(planned[theirs]))
      ? found('moved', false, holders[0])
      : [];
  });
}

export function judgeProjects({ learner, baseline, answers }: Worlds): Finding[] {
  return learner.projects.flatMap((project): Finding[] => {
    const key = projectKey(project);
    const plans = (world: World): boolean => {
      const twin = projectOf(world, key);
      return twin !== undefined && !twin.failure;
    };
    // Nobody runs a workspace that holds nothing, such as `default` beside those that are in use.
    const isInUse = project.selected || baseline.now.some((object) => object.project === key);
    if (!project.failure || !isInUse || !answers.every(plans)) return [];
    return [finding('unplanned', key === '.' ? project.failure : [`${key}\n`, project.failure])];
  });
}
