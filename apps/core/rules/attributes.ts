/** A value on which the start and every right answer agree must stay as it was at the learner's own start. */
import { groupBy, uniq, uniqBy } from 'es-toolkit';
import type { Freed } from '../lesson/schema';
import { type Finding, finding, isFreed, labelOf } from './findings';
import { isGranting, onlyGrants } from './grants';
import { pair, type Pairs, type View, viewOf } from './pairing';
import {
  isUnknown,
  mapTexts,
  type Path,
  pathsIn,
  same,
  shown,
  type Value,
  valueAt,
  withoutGenerated,
} from './values';
import { type CloudObject, isAsDeclared, OUTPUT, projectOf, type World, type Worlds, writes } from './world';

/** What a `source` holds shows in one of these. */
const DIGESTS: Record<string, string> = { aws_s3_object: 'etag', local_file: 'content_md5' };
/** They steer Terraform, and say nothing of the object. */
const NOT_VALUES = ['timeouts', 'overwrite', 'source', 'source_hash'];
/** Nobody is harmed when one of these is added, or switched on. */
const FREE_TO_ADD =
  /^(tags\..*|(.*\.)?(description|comment)|deletion_protection\w*|disable_api_termination|point_in_time_recovery\.enabled|server_side_encryption\.enabled|sqs_managed_sse_enabled|enable_key_rotation)$/s;
/** These only label an object, so code that left one to its default may now state it. */
const FREE_TO_STATE = ['content_type', 'server_side_encryption'];

/** Objects from which values are expected: those that exist, those that are planned, or those only declared. */
interface Source {
  /** The learner's own, from their start. */
  objects: CloudObject[];
  world: World;
  /** The lesson's counterpart of each, and its world. */
  models: Pairs;
  modelWorld: World;
  /** Whether the model's value of this attribute is one that the starter code gives. By default all are. */
  gives?(model: CloudObject, attribute: string): boolean;
}

interface Expectation {
  object: CloudObject;
  path: Path;
  /** Any of them will do. The first is the one to show. */
  values: Value[];
  /** Their times and generated numbers are another run's. */
  loosely: boolean;
  secret: boolean;
}

/** What is yet to be made from code that could not plan, or whose values its plan could not know. */
function declaredSource({ start, answers: [answer] }: Worlds): Source[] {
  if (!answer) return [];
  const existing = new Set(pair(start.now, answer.planned).values());
  const planned = pair(answer.planned, start.planned);
  const objects = answer.planned.filter(
    (object) =>
      !existing.has(object) &&
      start.blocks[object.block] &&
      (planned.has(object) || projectOf(start, object.project)?.failure),
  );
  const gives = (model: CloudObject, attribute: string): boolean => {
    const atStart = planned.get(model);
    return (
      (!atStart || isUnknown(atStart.values[attribute])) && isAsDeclared(start, answer, model, attribute)
    );
  };
  return [
    { objects, world: answer, models: new Map(objects.map((one) => [one, one])), modelWorld: answer, gives },
  ];
}

function sourcesOf(worlds: Worlds): Source[] {
  const { baseline, start } = worlds;
  const sides = (['now', 'planned'] as const).map((side) => ({
    objects: baseline[side],
    world: baseline,
    models: pair(baseline[side], start[side]),
    modelWorld: start,
  }));
  return [...sides, ...declaredSource(worlds)];
}

/** Only what some code sets: the rest is the provider's account, which changes in the wake of other things. */
function pathsOf(versions: [World, CloudObject][]): Path[] {
  if (versions[0]?.[1].type === OUTPUT) return [['value']];
  const written = versions.flatMap(([world, { block }]) => Object.keys(world.blocks[block]?.arguments ?? {}));
  const paths = uniq([
    'tags',
    'region',
    ...written,
    ...versions.flatMap(([, { type }]) => DIGESTS[type] ?? []),
  ])
    .filter((name) => !NOT_VALUES.includes(name) && !versions.some(([, object]) => isGranting(object, name)))
    .flatMap((name) =>
      versions.flatMap(([, { values }]) => (name in values ? pathsIn(values[name], [name]) : [])),
    );
  return uniqBy(paths, (path) => path.join('\0'));
}

function attributeName({ type, address }: CloudObject, path: Path = []): string | undefined {
  return type === OUTPUT ? address.slice(OUTPUT.length + 1) : path.join('.') || undefined;
}

/** The provider calls every parameter's value sensitive, though most hold a setting that the learner needs to see. */
function isPlainParameter({ type, values }: CloudObject, { learner, baseline }: Worlds): boolean {
  const hasSecrets = [learner, baseline].some(({ secrets }) => secrets.length > 0);
  return type === 'aws_ssm_parameter' && values.type !== 'SecureString' && !hasSecrets;
}

function expectationsOf(source: Source, worlds: Worlds): { expected: Expectation[]; missing: CloudObject[] } {
  const { learner } = worlds;
  const mine = viewOf(source.world, source.objects, learner.planned);
  const models = [...source.models.values()];
  const seenIn = (world: World): View & { world: World } => ({
    ...viewOf(source.modelWorld, models, world.planned),
    world,
  });
  const answers = worlds.answers.map(seenIn);
  const later = worlds.later.map((world) => ({
    ...seenIn(world),
    toLearner: viewOf(world, world.planned, learner.planned).translate,
  }));
  const expected: Expectation[] = [];
  const missing: CloudObject[] = [];

  for (const [original, model] of source.models) {
    // A project that does not plan shows only its state, which may be stale.
    if (onlyGrants(model) || projectOf(learner, original.project)?.failure) continue;
    const object = mine.pairs.get(original);
    // Two blocks may hold one object, and either may be the one that stays.
    const isHeld =
      object ?? (original.identity && learner.planned.some(({ identity }) => identity === original.identity));
    if (!isHeld && [...answers, ...later].every(({ pairs }) => pairs.has(model))) missing.push(original);
    const outcomes = answers.flatMap((view) => {
      const outcome = view.pairs.get(model);
      return outcome ? [{ ...view, outcome }] : [];
    });
    if (!object || outcomes.length === 0) continue;
    const paths = pathsOf([
      [learner, object],
      [source.world, original],
      [source.modelWorld, model],
      ...outcomes.map(({ world, outcome }): [World, CloudObject] => [world, outcome]),
    ]);
    const agreed = paths.filter((path) =>
      outcomes.every(({ translate, outcome }) =>
        same(translate(valueAt(model.values, path)), valueAt(outcome.values, path), path.at(-1)),
      ),
    );
    const subjects = new Set(paths.filter((path) => !agreed.includes(path)).map(([name]) => name));
    for (const path of agreed) {
      const [name = ''] = path;
      const value = mine.translate(valueAt(original.values, path));
      // A map that the right answers add to may be added to in other ways.
      if (isUnknown(value) || (value === undefined && subjects.has(name))) continue;
      if (FREE_TO_STATE.includes(name) && !writes(source.world, original, name)) continue;
      if (source.gives && !source.gives(model, name)) continue;
      const early = later.flatMap(({ pairs, toLearner }) => {
        const outcome = pairs.get(model);
        return outcome ? [toLearner(valueAt(outcome.values, path))] : [];
      });
      const values = [value, ...early.filter((one) => !isUnknown(one))];
      expected.push({
        object,
        path,
        values,
        loosely: source.gives !== undefined,
        secret:
          [object, original].some(({ sensitive }) => sensitive.includes(name)) &&
          !isPlainParameter(object, worlds),
      });
    }
  }
  return { expected, missing };
}

function isMet({ object, path, values, loosely }: Expectation): boolean {
  const view = (value: Value): Value => (loosely ? mapTexts(value, withoutGenerated) : value);
  const actual = valueAt(object.values, path);
  if (!values[0] && FREE_TO_ADD.test(path.join('.'))) return true;
  return values.some((value) => same(view(value), view(actual), path.at(-1)));
}

function changeFound(learner: World, { object, path, values, secret }: Expectation, done: boolean): Finding {
  const change = secret
    ? '(sensitive value)'
    : `${shown(values[0])} → ${shown(valueAt(object.values, path))}`;
  const block = learner.blocks[object.block];
  const label = labelOf(learner, object, block?.arguments[path[0] ?? '']?.at ?? block?.at);
  return finding('changed', `${label}\n  ${path.join('.')}: ${change}`, done);
}

export function judgeAttributes(worlds: Worlds, frees: Freed[]): Finding[] {
  const { learner, baseline } = worlds;
  const all = sourcesOf(worlds).map((source) => expectationsOf(source, worlds));
  // The learner's start may have had a change pending, and then the value with it and without it are both theirs.
  const byValue = groupBy(
    all.flatMap((some) => some.expected),
    ({ object, path }) => JSON.stringify([object.project, object.address, path]),
  );
  const existing = ({ now }: World): Map<string | undefined, CloudObject> =>
    new Map(now.filter(({ identity }) => identity).map((object) => [object.identity, object]));
  const [before, present] = [existing(baseline), existing(learner)];
  const changes = Object.values(byValue).flatMap((options): Finding[] => {
    const [first] = options;
    if (!first || isFreed(frees, first.object.type, attributeName(first.object, first.path))) return [];
    const [was, is] = [before.get(first.object.identity), present.get(first.object.identity)];
    const live = valueAt(is?.values, first.path);
    const isDone =
      was &&
      is &&
      !same(valueAt(was.values, first.path), live, first.path.at(-1)) &&
      !options.some((one) => isMet({ ...one, object: is }));
    if (!options.some(isMet)) return [changeFound(learner, first, Boolean(isDone))];
    // A plan that would put it back has not done so yet. An import leaves empty what it cannot read, which is no change.
    return isDone && live !== undefined ? [changeFound(learner, { ...first, object: is }, true)] : [];
  });
  const missing = all
    .flatMap((some) => some.missing)
    .filter((one) => !isFreed(frees, one.type, attributeName(one)));
  return [...missing.map((one) => finding('missing', labelOf(learner, one))), ...changes];
}
