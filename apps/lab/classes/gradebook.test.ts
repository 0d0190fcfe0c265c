import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gradebookOf } from './gradebook';

const csvOf = (name: string) => gradebookOf({ lessons: [], members: [{ id: 'id', name, grades: [] }] });
const cellOf = (name: string): string => parse(csvOf(name), { bom: true })[1]?.[0] ?? '';

test.each(['=1+1', '+1', '-1', '@SUM(A1)', '＝1+1', '007', '1/2', 'TRUE', '(5)', 'May 5', 'Jan-12'])(
  '%s is marked as text',
  (name) => {
    expect(cellOf(name)).toBe(`'${name}`);
  },
);

test.each(['美咲', 'Дарья', 'ليلى', 'O’Neil, "Jo"; Jr', 'a;=1+1', 'Team 3'])(
  '%s is kept as it is',
  (name) => {
    expect(cellOf(name)).toBe(name);
  },
);

test('the file says that it is UTF-8, and ends its lines as Excel does', () => {
  expect(csvOf('Zoë')).toBe('\ufeff"Name"\r\n"Zoë"\r\n');
});

test('any name stays in one cell, and begins no formula', () => {
  fc.assert(
    fc.property(fc.string({ minLength: 1 }), (name) => {
      expect([name, `'${name}`]).toContain(cellOf(name));
      expect(cellOf(name)).not.toMatch(/^[=+@-]/);
    }),
    { seed: 1 },
  );
});
