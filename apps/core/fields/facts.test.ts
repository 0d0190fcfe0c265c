import { expect, test } from 'vitest';
import { factsUsed, withFacts, withPlaceholders } from './facts';

const facts = { name: 'a.b$&', serial: 0, ids: ['x'] };

test.each([
  [{ equals: { fact: 'serial' } }, { equals: 0 }],
  [{ includes: [{ fact: 'ids' }] }, { includes: [['x']] }],
  ['{{fact.name}} {{ fact.ids }}', 'a.b$& ["x"]'],
  [{ matches: '^{{fact.name}}$' }, { matches: '^a\\.b\\$&$' }],
  [
    ['{{fact.later}}', { fact: 'constructor' }],
    ['{{fact.later}}', { fact: 'constructor' }],
  ],
  [
    { fact: 'name', other: null },
    { fact: 'name', other: null },
  ],
])('fills %j as %j', (node, filled) => {
  expect(withFacts(node, facts)).toEqual(filled);
});

test('finds where facts are used, and stands in for those not yet taken', () => {
  expect(factsUsed({ a: ['{{fact.x}}', { fact: 'y' }] })).toEqual([
    { name: 'x', path: ['a', 0] },
    { name: 'y', path: ['a', 1] },
  ]);
  expect(withPlaceholders('rm {{fact.bucket_name}}')).toBe('rm ‹bucket name›');
});
