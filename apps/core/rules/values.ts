/** Reads and compares the values of objects. */
import { attempt, isPlainObject, mapValues, sortBy } from 'es-toolkit';
import { clip } from '../evidence/outcome';
import type { Json } from '../json';
import { UNKNOWN } from './world';

export type Value = Json | undefined;
export type Path = string[];

const MAX_SHOWN = 120;
const TIME = /\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?[\d.]*Z?)?/g;
const LONG_NUMBER = /\b(?=[a-f-]*\d)[\da-f][\da-f-]{7,}\b/g;
/** A plan does not tell a list from a set, and most lists are sets in effect. In these, the order has a meaning. */
const ORDERED =
  /^(ordered_\w+|(dns|domain_name|ntp|netbios_name)_servers|layers|command|entry_?[pP]oint|args|arguments|Choices|Retry|Catch)$/;

export function fieldsOf(value: Value): Record<string, Json> | undefined {
  // A block that occurs once is a list of one, which only gets in the way of naming what is in it.
  const inner = Array.isArray(value) && value.length === 1 ? value[0] : value;
  return isPlainObject(inner) ? (inner as Record<string, Json>) : undefined;
}

/** The path of each value that is compared whole. */
export function pathsIn(value: Value, path: Path = []): Path[] {
  const fields = fieldsOf(value);
  return fields ? Object.entries(fields).flatMap(([key, inner]) => pathsIn(inner, [...path, key])) : [path];
}

export function valueAt(value: Value, [key, ...rest]: Path): Value {
  if (key === undefined || value === UNKNOWN) return value;
  const fields = fieldsOf(value);
  return fields && Object.hasOwn(fields, key) ? valueAt(fields[key], rest) : undefined;
}

export function isUnknown(value: Value): boolean {
  return typeof value === 'string' && value.includes(UNKNOWN);
}

export function mapTexts<T extends Value>(value: T, change: (text: string) => string): T {
  if (typeof value === 'string') return change(value) as T;
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change)) as T;
  if (!isPlainObject(value)) return value;
  return mapValues(value as Record<string, Json>, (inner) => mapTexts(inner, change)) as T;
}

/** Without the times and the long numbers that differ from one run to the next. */
export function withoutGenerated(text: string): string {
  return text.replaceAll(TIME, '#').replaceAll(LONG_NUMBER, '#');
}

function parsed(value: Value): Value {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  return attempt(() => JSON.parse(value) as Json)[1] ?? value;
}

function sameMembers(some: Json[], others: Json[]): boolean {
  if (some.length !== others.length) return false;
  const inOrder = (list: Json[]): Json[] =>
    sortBy(
      list.map((item) => ({ item, text: JSON.stringify(item) })),
      ['text'],
    ).map(({ item }) => item);
  const left = inOrder(others);
  // Sorted alike, each usually finds its match at once.
  return inOrder(some).every((item) => {
    const at = left.findIndex((other) => same(item, other));
    return at >= 0 && left.splice(at, 1).length > 0;
  });
}

/** Null, false, zero and empty text are alike. The layout of JSON text does not count, and an unknown value matches anything. `name` is the attribute's. */
export function same(first: Value, second: Value, name = ''): boolean {
  if (first === second || (!first && !second) || isUnknown(first) || isUnknown(second)) return true;
  const [a, b] = [parsed(first), parsed(second)];
  if (Array.isArray(a) && Array.isArray(b))
    return ORDERED.test(name)
      ? a.length === b.length && a.every((item, at) => same(item, b[at]))
      : sameMembers(a, b);
  if (!isPlainObject(a) || !isPlainObject(b)) return false;
  return Object.keys({ ...a, ...b }).every((key) =>
    same(valueAt(a as Json, [key]), valueAt(b as Json, [key]), key),
  );
}

export function shown(value: Value): string {
  if (value === undefined) return 'null';
  return clip(JSON.stringify(value).replaceAll(UNKNOWN, '(known after apply)'), MAX_SHOWN);
}
