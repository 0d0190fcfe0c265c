import { EventEmitter } from 'node:events';
import { expect, test, vi } from 'vitest';
import type { Owner } from '../running/owner';
import { Journal, LONGEST_COMMAND, storable } from './journal';

function journalled() {
  const add = vi.fn().mockResolvedValue(undefined);
  const log = vi.fn();
  const attempt = Object.assign(new EventEmitter(), {
    id: 'a',
    state: { stepId: 'last' as string | null },
    log,
  });
  const type = (command: string, durationMs = 0) => attempt.emit('command', { command, durationMs });
  const journal = new Journal({ addCommand: add, trim: vi.fn() });
  journal.follow(attempt as unknown as Owner);
  return { attempt, add, log, type, journal };
}

test('a cut never leaves half a character', () => {
  expect(storable(`${'x'.repeat(LONGEST_COMMAND - 1)}🌱`).slice(-3)).toBe('x\uFFFD…');
});

test('a command that outlasts the last pass is kept in its step, and later ones are not kept', async () => {
  const { attempt, add, type, journal } = journalled();
  attempt.emit('transition', { journal: [{ stepId: 'last', at: new Date(), happening: { kind: 'pass' } }] });
  attempt.state.stepId = null;
  type('terraform apply; sleep 600', 600_000);
  type('ls');
  await journal.written();
  expect(add.mock.calls.map(([, { stepId, happening }]) => [stepId, happening.command])).toEqual([
    ['last', 'terraform apply; sleep 600'],
  ]);
});

test('a failed write is logged, and the next one goes on', async () => {
  const { add, log, type, journal } = journalled();
  add.mockRejectedValueOnce(new Error('No database.'));
  type('one');
  type('two');
  await journal.written();
  expect(add).toHaveBeenCalledTimes(2);
  expect(log.mock.calls).toEqual([[expect.stringContaining('No database.')]]);
});

test('a flood of commands is shed', async () => {
  const { add, type, journal } = journalled();
  for (let count = 0; count < 5000; count += 1) type('true');
  await journal.written();
  expect(add.mock.calls.length).toBeLessThan(200);
});
