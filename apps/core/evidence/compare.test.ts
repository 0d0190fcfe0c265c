import { expect, test } from 'vitest';
import type { Comparisons } from '../fields/fields';
import type { Json } from '../json';
import { shownOutcome } from '../shown';
import { compare, show } from './compare';

test.each<[Json, Comparisons, string]>([
  [{ a: 1, b: [2] }, { equals: { b: [2], a: 1 } }, 'holds'],
  [[1, 2], { equals: [2, 1] }, 'misses'],
  ['5', { equals: 5 }, 'misses'],
  [null, { equals: null }, 'holds'],
  ['', { equals: null }, 'misses'],
  [true, { equals: false }, 'misses'],
  ['<a>', { equals: '\\u003ca\\u003e' }, 'misses'],
  ['one two', { includes: ['two', 'one'] }, 'holds'],
  ['one two', { includes: ['one', 'three'] }, 'misses'],
  ['port 80', { includes: 80 }, 'holds'],
  [['vpc-12'], { includes: 'vpc-1' }, 'misses'],
  [[{ Key: 'a' }], { includes: { Key: 'a' } }, 'holds'],
  [null, { includes: 'null' }, 'misses'],
  ['ab12', { matches: '\\d+$' }, 'holds'],
  ['ab12', { matches: '^\\d' }, 'misses'],
  ['10', { greater_than: 9 }, 'holds'],
  [9, { greater_than: 9 }, 'misses'],
  ['', { less_than: 1 }, 'misses'],
  [null, { less_than: 1 }, 'misses'],
  [5, { greater_than: 1, less_than: 6 }, 'holds'],
  [7, { greater_than: 1, less_than: 6 }, 'misses'],
])('%j with %j %s', (value, wanted, status) => {
  expect(compare({ subject: 'x', value }, wanted).status).toBe(status);
});

test('a missing value misses, and says why', () => {
  expect(shownOutcome(compare({ subject: 'x', missing: 'gone' }, { equals: null }))).toEqual({
    status: 'misses',
    expected: 'x is null',
    actual: 'gone',
  });
  expect(compare({ subject: 'x', missing: 'gone' }, {}).status).toBe('misses');
});

test.each<[Json, string]>([
  ['a\\u003c', 'a\\u003c'],
  ['a\n', '"a\\n"'],
  ['5', '"5"'],
  [5, '5'],
  ['', '""'],
  ['x'.repeat(601), `${'x'.repeat(600)}…`],
])('shows value %# so that a difference can be seen', (value, shown) => {
  expect(show(value)).toBe(shown);
});

test('two texts that should be equal are quoted alike', () => {
  expect(shownOutcome(compare({ subject: 'x', value: '{"a":1}\n' }, { equals: '{"a":1}' }))).toMatchObject({
    expected: String.raw`x is "{\"a\":1}"`,
    actual: String.raw`"{\"a\":1}\n"`,
  });
});
