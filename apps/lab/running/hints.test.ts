import { expect, test } from 'vitest';
import { decide } from '../../core/attempt/decide';
import type { Decision } from '../../core/attempt/events';
import type { AttemptState } from '../../core/attempt/state';
import type { Step } from '../../core/lesson/schema';
import { closedHints, hintsAreUsedUp, hintsOffered } from './hints';

const step = {
  id: 'one',
  hints: [{ id: 'plain' }, { id: 'lock', when: 'lock file' }, { id: 'cycle', when: 'Error: Cycle' }],
} as Step;

const state: AttemptState = {
  phase: { is: 'queued' },
  starts: 0,
  present: false,
  order: ['one'],
  stepId: 'one',
  entered: true,
  facts: {},
  steps: {},
  undoable: [],
  finishedAt: null,
  damage: [],
  notice: null,
};

const offeredAfter = (outputs: string[]) =>
  outputs.reduce<string[]>((before, output) => hintsOffered(step, {}, output, before), []);

const LOCK = '╷\n│ Error: Inconsistent dependency lock\n│ file';

test.each([
  [[], ['plain']],
  [[LOCK], ['lock', 'plain']],
  [
    [LOCK, 'main.tf  variables.tf'],
    ['lock', 'plain'],
  ],
  [
    [LOCK, '│ Error: Cycle: a, b'],
    ['cycle', 'plain'],
  ],
  [[LOCK, '╷\n│ Error: Something else'], ['plain']],
  [[LOCK, '\nTerraform has been successfully initialized!'], ['plain']],
])('after %j, the hints to come are %j', (outputs, hints) => {
  expect(closedHints(state, step, offeredAfter(outputs)).map(({ id }) => id)).toEqual(hints);
});

test('only the hints that wait for nothing come before the solution', () => {
  expect(hintsAreUsedUp(state, step)).toBe(false);
  const hints = closedHints(state, step).map(({ id }) => id);
  const { state: hinted } = decide(state, { type: 'hint', stepId: 'one', hints }, new Date()) as Decision;
  expect(closedHints(hinted, step, offeredAfter([LOCK]))).toMatchObject([{ id: 'lock' }]);
  expect(hintsAreUsedUp(hinted, step)).toBe(true);
});
