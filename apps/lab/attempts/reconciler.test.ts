import { expect, test } from 'vitest';
import { isOrphan } from './reconciler';

const records = {
  playing: { status: 'ready', sandboxId: 'claimed' },
  starting: { status: 'starting', sandboxId: null },
};
const store = { activeIds: async () => Object.keys(records), get: async (id) => records[id] };

test.each([
  ['pool', 'claimed', false],
  ['pool', 'spare', true],
  ['attempt:playing', 'claimed', false],
  ['attempt:playing', 'earlier', true],
  ['attempt:starting', 'new', false],
  ['attempt:gone', 'any', true],
  ['process:1', 'any', false],
])('of %s, the sandbox %s is an orphan: %s', async (owner, id, expected) => {
  expect(await isOrphan(store, { id, owner })).toBe(expected);
});

test('nothing is an orphan while the database cannot be read', async () => {
  const down = { activeIds: () => Promise.reject(new Error('down')) };
  await expect(isOrphan(down, { id: 'claimed', owner: 'pool' })).rejects.toThrow('down');
});
