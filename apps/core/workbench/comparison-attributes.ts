/** Walks one resource's three sets of values side by side, and keeps the attributes that differ. */
import { isEqualWith, mapValues, sortBy, uniq } from 'es-toolkit';
import { clip } from '../evidence/outcome';
import { type Attribute, type Cell, LIMITS } from './comparison';
import { differOnlyInSpelling, excerptOf, piecesOf } from './comparison-strings';
import { childOf, isCollection, keysOf, Secret, UNKNOWN, type Value } from './comparison-values';

const COLUMNS = ['code', 'state', 'cloud'] as const;
type Column = (typeof COLUMNS)[number];
export type Sides = Record<Column, Value>;
export type Path = (string | number)[];

interface Leaf {
  path: Path;
  sides: Sides;
}

export interface Options {
  replacePaths: Path[];
  /** The whole object is missing from one side, so that every attribute is worth listing. */
  whole: boolean;
  /** A new object will take the place of the one in the state. */
  renewed: boolean;
  /** Tell an unset attribute from an empty one, which providers mostly do not. */
  strict?: boolean;
  repeatsSecret(text: string): boolean;
}

const isUnset = (value: Value): boolean => value === null || value === undefined;
const isEmpty = (value: Value): boolean => !value || (isCollection(value) && keysOf(value).length === 0);

function same(first: Value, second: Value, strict = false): boolean {
  return isEqualWith(first, second, (one: Value, other: Value) => {
    if (one instanceof Secret || other instanceof Secret)
      return same(Secret.open(one), Secret.open(other), strict);
    if (!isUnset(one) && !isUnset(other)) return undefined;
    const isBlank = strict ? isUnset : isEmpty;
    return isBlank(one) && isBlank(other);
  });
}

/** Sets come as lists in no useful order, so items that every side has are paired first, wherever they are. */
function itemsOf(sides: Sides): [number, Sides][] {
  const lists = COLUMNS.filter((column) => Array.isArray(sides[column]));
  const all = mapValues(sides, (value) => (Array.isArray(value) ? [...value.entries()] : []));
  const rest = mapValues(all, (items) => [...items]);
  const [first, ...others] = lists;
  for (const [index, item] of first && others.length ? all[first] : []) {
    const places = lists.map((column) =>
      rest[column].findIndex(([at, one]) => (column === first ? at === index : same(one, item))),
    );
    if (!places.includes(-1)) lists.forEach((column, at) => rest[column].splice(places[at] ?? 0, 1));
  }
  // With nothing left over, at most their order differs.
  const paired = lists.some((column) => rest[column].length) ? rest : all;
  return Array.from({ length: Math.max(...lists.map((column) => paired[column].length)) }, (_, at) => [
    (paired.code[at] ?? paired.cloud[at] ?? paired.state[at])?.[0] ?? at,
    mapValues(sides, (value, column) => (value === UNKNOWN ? value : paired[column][at]?.[1])),
  ]);
}

function leavesUnder(path: Path, sides: Sides): Leaf[] {
  const values = Object.values(sides);
  // A mark on one side covers the others, and everything below.
  if (values.some((value) => value instanceof Secret))
    return [
      {
        path,
        sides: mapValues(sides, (value) => (value === UNKNOWN ? value : new Secret(Secret.open(value)))),
      },
    ];
  const keys = uniq(values.flatMap(keysOf)).sort();
  const own = { path, sides: mapValues(sides, (value) => (isCollection(value) ? undefined : value)) };
  if (keys.length === 0) return [own];
  const children: [string | number, Sides][] = values.filter(isCollection).every(Array.isArray)
    ? itemsOf(sides)
    : keys.map((key) => [
        key,
        mapValues(sides, (value) => (value === UNKNOWN ? value : childOf(value, key))),
      ]);
  const below = children.flatMap(([key, inner]) => leavesUnder([...path, key], inner));
  return Object.values(own.sides).every((value) => isUnset(value) || value === UNKNOWN)
    ? below
    : [own, ...below];
}

export function pathText(path: Path): string {
  const steps = path.map((step) =>
    typeof step === 'string' && /^[a-z_][\w-]*$/i.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`,
  );
  return clip(steps.join('').replace(/^\./, ''), LIMITS.name);
}

function overlap(one: Path, other: Path): boolean {
  const [first = [], second = []] = [one, other].map((path) =>
    path.filter((step) => typeof step === 'string'),
  );
  return first.every((step, at) => step === (second[at] ?? step));
}

function cellOf(value: Value, others: Value[], masked: boolean): Cell {
  if (value === UNKNOWN) return { kind: 'unknown' };
  if (isUnset(Secret.open(value))) return { kind: 'absent' };
  if (masked) return { kind: 'sensitive' };
  if (typeof value !== 'string') return { kind: 'literal', text: JSON.stringify(value) };
  const strings = others.filter((other) => typeof other === 'string');
  const twin = strings.find((other) => differOnlyInSpelling(value, other));
  const pieces = twin === undefined ? undefined : piecesOf(value, twin);
  return pieces ? { kind: 'characters', pieces } : { kind: 'string', text: excerptOf(value, strings) };
}

export interface Difference extends Attribute {
  /** An apply would change it. */
  pending: boolean;
}

/** A side that is `undefined` has no such object. The most telling attributes come first. */
export function differencesOf(resource: Sides, options: Options): Difference[] {
  const found = leavesUnder([], resource).flatMap(({ path, sides }): Difference[] => {
    const differ = (one: Column, other: Column): boolean => !same(sides[one], sides[other], options.strict);
    const among = (one: Column, other: Column): boolean =>
      (options.whole || (resource[one] !== undefined && resource[other] !== undefined)) && differ(one, other);
    const forcesReplacement =
      !same(sides.code, sides.cloud, true) && options.replacePaths.some((forcing) => overlap(forcing, path));
    if (!forcesReplacement && !among('code', 'state') && !among('state', 'cloud') && !among('code', 'cloud'))
      return [];
    const values = Object.values(sides);
    // What is empty now and merely not yet known says nothing of an object that is made anew.
    const idle = sides.code === UNKNOWN && same(sides.state, null) && same(sides.cloud, null);
    if (idle && options.renewed && !forcesReplacement) return [];
    const masked = values.some(
      (value) => value instanceof Secret || (typeof value === 'string' && options.repeatsSecret(value)),
    );
    return [
      {
        path: pathText(path),
        ...mapValues(sides, (value) => cellOf(value, values, masked)),
        codeDiffers: differ('code', 'state'),
        cloudDiffers: differ('state', 'cloud'),
        pending: differ('code', 'cloud'),
        forcesReplacement,
      },
    ];
  });
  return sortBy(found, [
    ({ forcesReplacement }) => Number(!forcesReplacement),
    ({ code }) => Number(code.kind === 'unknown'),
  ]);
}
