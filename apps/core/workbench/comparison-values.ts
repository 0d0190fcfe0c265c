/** Terraform's values with its marks put on them, so that no later step can print a secret by mistake. */
import { isPlainObject, mapValues } from 'es-toolkit';
import type { Json } from '../json';

export const UNKNOWN = Symbol('known after apply');

export class Secret {
  readonly #value: Value;

  constructor(value: Value) {
    this.#value = value;
  }

  /** For comparing, never for showing. */
  static open(value: Value): Value {
    return value instanceof Secret ? value.#value : value;
  }
}

export type Collection = Value[] | { [key: string]: Value };
export type Value = string | number | boolean | null | undefined | typeof UNKNOWN | Secret | Collection;

export function isCollection(value: unknown): value is Collection {
  return Array.isArray(value) || isPlainObject(value);
}

export function keysOf(value: unknown): string[] {
  return isCollection(value) ? Object.keys(value) : [];
}

export function childOf<T extends Value>(value: T, key: string | number): T | undefined {
  return isCollection(value) && Object.hasOwn(value, key) ? (value as Record<string, T>)[key] : undefined;
}

export function leavesOf(value: Value): Value[] {
  return isCollection(value) ? Object.values(value).flatMap(leavesOf) : [value];
}

/** Each set of marks has the value's shape, with `true` where it applies. */
function withMarks(value?: Json, sensitive?: Json, unknown?: Json): Value {
  if (unknown === true) return UNKNOWN;
  if (sensitive === true) return new Secret(withMarks(value, false, unknown));
  if (!isCollection(value)) return value;
  const inner = (key: string | number): Value =>
    withMarks(childOf(value, key), childOf(sensitive, key), childOf(unknown, key));
  if (Array.isArray(value)) return value.map((_, index) => inner(index));
  // An attribute that is unknown is missing from the value.
  return Object.fromEntries([...keysOf(value), ...keysOf(unknown)].map((key) => [key, inner(key)]));
}

/** Attributes into which a provider copies another, without its marks. */
const COPIES = { output: 'input', tags_all: 'tags' };

/** A resource's attributes, or nothing if there is no such object. */
export function marked(value?: Json, sensitive?: Json, unknown?: Json): Value {
  if (value === null || value === undefined) return undefined;
  if (!isPlainObject(sensitive)) return withMarks(value, sensitive, unknown);
  const copied = mapValues(COPIES, (source, copy) =>
    leavesOf(childOf(sensitive, copy)).includes(true) ? true : (childOf(sensitive, source) ?? false),
  );
  return withMarks(value, { ...sensitive, ...copied }, unknown);
}

/** A shorter secret turns up inside other text by chance. */
const TELLING_LENGTH = 8;

/** Whether a text that has no mark repeats a secret of one of these values, as an id or a URL may. */
export function secretFinder(values: Value[]): (text: string) => boolean {
  const secrets = new Set(
    values
      .flatMap(leavesOf)
      .filter((leaf) => leaf instanceof Secret)
      .flatMap((secret) => leavesOf(Secret.open(secret)))
      .filter((leaf): leaf is string => typeof leaf === 'string' && leaf !== ''),
  );
  const telling = [...secrets].filter(({ length }) => length >= TELLING_LENGTH);
  return (text) => secrets.has(text) || telling.some((secret) => text.includes(secret));
}
