import { expect, test } from 'vitest';
import type { Board, Standing } from '../../../core/classes/board';
import { idleMinutes, shownBoard } from './reading';

const MINUTE = 60_000;

test.each([
  [{}, 2.9, undefined],
  [{}, 3, 3],
  [{}, 7.5, 7],
  [{ sandbox: 'queued' }, 9, undefined],
  [{ stepId: null }, 9, undefined],
])('%j after %s quiet minutes is idle for %s', (patch, minutes, idle) => {
  const standing = { sandbox: 'running', stepId: 'fix', activeAt: 0, ...patch } as Standing;
  expect(idleMinutes(standing, minutes * MINUTE)).toBe(idle);
});

test('hiding names hides their order, and what was said in private', () => {
  const board = {
    members: [
      { id: 'z', name: 'Zoe' },
      { id: 'a', name: 'Ada' },
    ],
    messages: [
      { text: 'All', toAll: true },
      { text: 'Ada, look again', toAll: false },
    ],
  } as Board;
  expect(shownBoard(board).members.map(({ id }) => id)).toEqual(['a', 'z']);
  expect(shownBoard(board, ({ number }) => `Learner ${number}`)).toEqual({
    members: [
      { id: 'z', name: 'Learner 1' },
      { id: 'a', name: 'Learner 2' },
    ],
    messages: [{ text: 'All', toAll: true }],
  });
});
