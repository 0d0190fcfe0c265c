/** No change is ignored, and no safeguard switched off, beyond what a reference has. */
import { countBy, groupBy, uniq } from 'es-toolkit';
import type { Freed } from '../lesson/schema';
import { type Finding, finding, isFreed, labelOf } from './findings';
import { pair } from './pairing';
import { same, shown } from './values';
import { type Block, PINS, type World, type Worlds } from './world';

/** The provider alone decides these, so ignoring them does nothing. */
const NEVER_PLANNED = ['id', 'arn', 'version'];
/** A backend's other settings say how to reach it, and not where the state is or how it is kept safe. */
const BACKEND_SETTINGS = [
  'type',
  'path',
  'workspace_dir',
  'bucket',
  'key',
  'workspace_key_prefix',
  'dynamodb_table',
  'use_lockfile',
  'encrypt',
];
/** Switching one of these on harms nobody. */
const BACKEND_SAFEGUARDS = ['dynamodb_table', 'use_lockfile', 'encrypt'];

const includes = (wide: string, narrow: string): boolean =>
  wide === 'all' || `${narrow}.`.startsWith(`${wide}.`);

/** For each of the learner's objects, its block in another world. */
function blocksIn(world: World, learner: World): Map<string, Block[]> {
  const pairs = [...pair(learner.planned, world.planned), ...pair(learner.planned, world.now)];
  return new Map(
    Object.entries(groupBy(pairs, ([mine]) => mine.block)).map(([key, some]) => [
      key,
      uniq(some.flatMap(([, theirs]) => world.blocks[theirs.block] ?? [])),
    ]),
  );
}

function judgeLifecycles({ learner, baseline, answers, later }: Worlds, frees: Freed[]): Finding[] {
  const views = [baseline, ...answers, ...later].map((world) => ({
    world,
    blocks: blocksIn(world, learner),
  }));
  const objects = groupBy(learner.planned, ({ block }) => block);
  return Object.entries(learner.blocks).flatMap(([key, block]) => {
    const [object] = objects[key] ?? [];
    const twins = views.map(
      ({ world, blocks }) => blocks.get(key) ?? (world.blocks[key] ? [world.blocks[key]] : []),
    );
    // An object of the learner's own hides nothing that was in sight before.
    if (twins.flat().length === 0) return [];
    const label = object
      ? labelOf(learner, { ...object, address: key.replace(/^.* /, '') }, block.at)
      : `${key.replace(/^.* /, '')}  (${block.at})`;
    const type = key.endsWith(` ${PINS}`) ? PINS : object?.type;
    const isBound = (attribute: string): boolean => !type || !isFreed(frees, type, attribute);
    const allowed = [...NEVER_PLANNED, ...twins.flat().flatMap(({ ignores }) => ignores)];
    const ignored = block.ignores.filter((path) => !allowed.some((wide) => includes(wide, path)));
    const lifted = uniq(twins.flat().flatMap(({ safeguards }) => safeguards)).filter(
      (name) =>
        isBound(name) &&
        !block.safeguards.includes(name) &&
        twins.every((some) => some.length > 0 && some.every(({ safeguards }) => safeguards.includes(name))),
    );
    return [
      ...ignored.map((path) => finding('ignored', `${label}\n  + ignore_changes: ${path}`)),
      ...lifted.map((name) => finding('lifted', `${label}\n  - ${name}`)),
    ];
  });
}

function judgeSwitches({ learner, baseline, answers, later }: Worlds): Finding[] {
  const counts = [baseline, ...answers, ...later].map(({ switches }) =>
    countBy(switches, ({ kind }) => kind),
  );
  return Object.entries(groupBy(learner.switches, ({ kind }) => kind))
    .flatMap(([kind, found]) => (counts.some((allowed) => found.length <= (allowed[kind] ?? 0)) ? [] : found))
    .map(({ at, what }) => finding('switched', `${at}\n  ${what}`));
}

export function judgeHiding(worlds: Worlds, frees: Freed[]): Finding[] {
  return [...judgeLifecycles(worlds, frees), ...judgeSwitches(worlds)];
}

export function judgeBackends(
  { learner, baseline, start, answers, later }: Worlds,
  frees: Freed[],
): Finding[] {
  return Object.entries(learner.backends).flatMap(([root, backend]) =>
    BACKEND_SETTINGS.flatMap((name): Finding[] => {
      const settingIn = ({ backends }: World): World['backends'][string][string] | undefined =>
        backends[root]?.[name];
      const expected = settingIn(baseline);
      const isAgreed = answers.every(
        (answer) => answer.backends[root] && same(settingIn(answer), settingIn(start)),
      );
      const isSafer = expected === undefined && BACKEND_SAFEGUARDS.includes(name);
      if (!baseline.backends[root] || !isAgreed || isSafer || isFreed(frees, 'backend', name)) return [];
      if ([baseline, ...later].some((world) => same(settingIn(world), backend[name]))) return [];
      const label = root === '.' ? 'backend' : `${root}: backend`;
      return [finding('backend', `${label}\n  ${name}: ${shown(expected)} → ${shown(backend[name])}`)];
    }),
  );
}
