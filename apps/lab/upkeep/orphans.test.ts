import { expect, test } from 'vitest';
import { orphansAmong, type Reconciled, removeOrphans } from './orphans';

const active = [
  { id: 'playing', sandboxId: 'claimed' },
  { id: 'starting', sandboxId: null },
];

test.each([
  ['pool', 'claimed', false],
  ['pool', 'spare', true],
  ['pool:alive', 'spare', false],
  ['pool:dead', 'spare', true],
  ['pool:dead', 'claimed', false],
  ['job:alive', 'setup', false],
  ['job:dead', 'setup', true],
  ['attempt:playing', 'claimed', false],
  ['attempt:playing', 'earlier', true],
  ['attempt:starting', 'new', false],
  ['attempt:gone', 'any', true],
  ['process:1', 'any', false],
])('of %s, the sandbox %s is an orphan: %s', (owner, id, expected) => {
  expect(orphansAmong([{ id, owner }], active, ['pool:alive', 'job:alive'])).toHaveLength(Number(expected));
});

test('nothing is an orphan while the database cannot be read', async () => {
  const store = { attempts: { activeSandboxes: () => Promise.reject(new Error('down')) } };
  const server = { store, lab: { pool: {}, throwaways: {} } } as unknown as Reconciled;
  await expect(removeOrphans(server, [{ id: 'claimed', owner: 'pool' }])).rejects.toThrow('down');
});
