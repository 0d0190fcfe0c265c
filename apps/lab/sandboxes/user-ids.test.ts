import { expect, test } from 'vitest';
import { drawLearnerId, UNUSED_IDS, usableIds } from './user-ids';

test.each([
  ['no user namespace', '         0          0 4294967295\n', UNUSED_IDS],
  ['userns-remap', '0 100000 65536\r\n', { first: 2000, end: 65_000 }],
  ['a rootless engine', '0 1000 1\n1 100000 65536\n', { first: 2000, end: 65_000 }],
  ['a short range', '0 100000 10000\n', { first: 2000, end: 10_000 }],
  ['an LXD container', '0 1000000 1000000000\n', { first: 2000, end: 65_000 }],
])('the ids under %s', (_, idMap, range) => {
  expect(usableIds(idMap)).toEqual(range);
});

test('too few ids are named', () => {
  expect(() => usableIds('0 1000 1\n')).toThrow('/etc/subuid');
});

test('every pair is drawn once, within its range, and then none', () => {
  const taken = new Set<number>();
  for (let count = 0; count < 4; count += 1) taken.add(drawLearnerId({ first: 2001, end: 2011 }, taken));
  expect([...taken].sort()).toEqual([2002, 2004, 2006, 2008]);
  expect(() => drawLearnerId({ first: 2001, end: 2011 }, taken)).toThrow('Every user id');
});
