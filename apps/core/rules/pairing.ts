/** Finds the same object in two worlds, whose addresses and generated ids may differ. */
import { escapeRegExp, groupBy, orderBy } from 'es-toolkit';
import { mapTexts, pathsIn, same, type Value, valueAt } from './values';
import { type CloudObject, isLogical, OUTPUT, UNKNOWN, type World, writes } from './world';

export type Pairs = Map<CloudObject, CloudObject>;
export type Translate = <T extends Value>(value: T) => T;

const NAMES = ['name', 'bucket', 'key', 'filename'];
const IDS = ['id', 'arn', 'name', 'bucket', 'url', 'unique_id'];
const SHORTEST_ID = 4;
/** Past this many comparisons, objects that share no id, name or address are paired in order. */
const MAX_COMPARISONS = 40_000;

function nameOf({ values }: CloudObject): string | undefined {
  const name = NAMES.flatMap((attribute) => values[attribute] ?? []).join(' ');
  return name && !name.includes(UNKNOWN) ? name : undefined;
}

/** From the surest to the weakest. */
const KEYS: ((object: CloudObject) => string | undefined)[] = [
  ({ identity, project, address }) => identity && `${identity} ${project} ${address}`,
  ({ identity, project }) => identity && `${identity} ${project}`,
  ({ identity }) => identity,
  (object) => nameOf(object) && `${nameOf(object)} ${object.project} ${JSON.stringify(object.values.region)}`,
  (object) => nameOf(object) && `${nameOf(object)} ${object.project}`,
  ({ project, address }) => `${project} ${address}`,
];

function likeness(a: CloudObject, b: CloudObject): number {
  return pathsIn(a.values).filter((path) => same(valueAt(a.values, path), valueAt(b.values, path))).length;
}

export function pair(from: CloudObject[], to: CloudObject[]): Pairs {
  const pairs: Pairs = new Map();
  const free = new Set(to);
  const take = (object: CloudObject, other: CloudObject | undefined): void => {
    if (other && !pairs.has(object) && free.delete(other)) pairs.set(object, other);
  };
  const unpaired = (): CloudObject[] => from.filter((object) => !pairs.has(object));
  for (const keyOf of KEYS) {
    const byKey = groupBy([...free], (other) => `${other.type} ${keyOf(other)}`);
    for (const object of unpaired().filter(keyOf))
      take(object, byKey[`${object.type} ${keyOf(object)}`]?.shift());
  }
  // An output is known by its name alone.
  const kindOf = ({ type, project }: CloudObject): string => `${type} ${project}`;
  const candidates = groupBy([...free], kindOf);
  for (const [kind, objects] of Object.entries(groupBy(unpaired(), kindOf))) {
    const others = kind.startsWith(`${OUTPUT} `) ? [] : (candidates[kind] ?? []);
    if (objects.length * others.length > MAX_COMPARISONS)
      objects.forEach((object, at) => take(object, others[at]));
    const options = objects
      .filter((object) => !pairs.has(object))
      .flatMap((object) =>
        others
          .filter((other) => free.has(other))
          .map((other) => ({ object, other, score: likeness(object, other) })),
      );
    for (const { object, other } of orderBy(options, ['score'], ['desc'])) take(object, other);
  }
  return pairs;
}

/** Rewrites the ids and names that were generated in one world as those of the objects that they are paired with. */
export function translator(world: World, pairs: Pairs): Translate {
  const words = new Map<string, string>();
  for (const [object, other] of pairs) {
    const texts = Object.entries(object.values).filter(([, value]) => typeof value === 'string');
    const chosen = texts.filter(([name]) => writes(world, object, name)).map(([, value]) => value);
    for (const [name, value] of texts as [string, string][]) {
      const counterpart = other.values[name];
      const generated = (isLogical(object) || IDS.includes(name)) && !chosen.includes(value);
      if (
        generated &&
        value.length >= SHORTEST_ID &&
        typeof counterpart === 'string' &&
        counterpart !== value
      )
        words.set(value, counterpart);
    }
  }
  if (words.size === 0) return (value) => value;
  const longestFirst = [...words.keys()].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(longestFirst.map(escapeRegExp).join('|'), 'g');
  return (value) => mapTexts(value, (text) => text.replaceAll(pattern, (word) => words.get(word) ?? word));
}

/** How some of a world's objects appear in another. */
export interface View {
  pairs: Pairs;
  translate: Translate;
}

export function viewOf(world: World, objects: CloudObject[], target: CloudObject[]): View {
  const pairs = pair(objects, target);
  return { pairs, translate: translator(world, pairs) };
}
