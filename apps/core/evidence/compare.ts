import { isEqual } from 'es-toolkit';
import { get } from 'es-toolkit/compat';
import { asText } from '../fields/facts';
import type { Comparison, Comparisons } from '../fields/fields';
import type { Json } from '../json';
import { msg, type Text } from '../messages/message';
import type { Outcome } from '../verdict';
import { allOf, clip, outcome } from './outcome';
import { samePolicy } from '../fields/policy';

/** A value and what to call it, or why there is none. */
export type Reading = { subject: Text; value: Json } | { subject: Text; missing: Text };

const MAX_SHOWN = 600;

function includes(actual: Json, wanted: Json): boolean {
  if (Array.isArray(wanted)) return wanted.every((item) => includes(actual, item));
  if (Array.isArray(actual)) return actual.some((item) => isEqual(item, wanted));
  return typeof actual === 'string' && actual.includes(asText(wanted));
}

/** Cloud APIs give many numbers as text. */
function numberOf(value: Json): number {
  return typeof value === 'number' || (typeof value === 'string' && value.trim()) ? Number(value) : NaN;
}

const rules: Record<Comparison, (actual: Json, wanted: Json) => boolean> = {
  equals: isEqual,
  includes,
  matches: (actual, pattern) => typeof actual === 'string' && new RegExp(asText(pattern)).test(actual),
  greater_than: (actual, bound) => numberOf(actual) > numberOf(bound),
  less_than: (actual, bound) => numberOf(actual) < numberOf(bound),
  same_policy: samePolicy,
};
// Not the list in lesson/fields, whose import would load zod into the checker.
const COMPARISONS = Object.keys(rules) as Comparison[];

/** Text is shown bare so that its escapes are its own, unless that would hide its ends or its type. */
function isBare(value: Json): value is string {
  return typeof value === 'string' && value === value.trim() && !/^(-?[\d.]*|true|false|null)$/.test(value);
}

/** Two texts that should be equal are quoted alike, or the quoting would look like the difference. */
export function show(value: Json, counterpart: Json = value): string {
  return clip(isBare(value) && isBare(counterpart) ? value : JSON.stringify(value), MAX_SHOWN);
}

export function compare(reading: Reading, wanted: Comparisons): Outcome {
  const found = 'value' in reading;
  const actual = found ? show(reading.value, wanted.equals) : reading.missing;
  const parts = COMPARISONS.flatMap((name) => {
    const expected = wanted[name];
    if (expected === undefined) return [];
    const holds = found && rules[name](reading.value, expected);
    const shown = show(expected, found && name === 'equals' ? reading.value : undefined);
    return [outcome(holds, msg(`expected.${name}`, { subject: reading.subject, value: shown }), actual)];
  });
  return parts.length
    ? allOf(parts)
    : outcome(
        found,
        msg('expected.exists', { subject: reading.subject }),
        found ? msg('actual.exists') : actual,
      );
}

export function attributeOf(attributes: Json | undefined, path: string, subject: Text): Reading {
  const value = get(attributes, path) as Json | undefined;
  return value === undefined ? { subject, missing: msg('actual.noValue') } : { subject, value };
}
