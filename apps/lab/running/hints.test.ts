import { expect, test } from 'vitest';
import type { Bundle } from '../../core/lesson/bundle';
import type { Step } from '../../core/lesson/schema';
import { Attempt } from '../attempts/attempt';
import { closedHints, offerHints, openHint, solutionIsOpen } from './hints';

const step = {
  id: 'one',
  hints: [{ id: 'plain' }, { id: 'lock', when: 'lock file' }, { id: 'cycle', when: 'Error: Cycle' }],
} as Step;

function attemptAfter(...outputs: string[]) {
  const attempt = new Attempt(
    { stepId: 'one', facts: {}, steps: {} } as never,
    { lesson: { steps: [step] } } as Bundle,
    { store: { updateStep: async () => undefined } } as never,
  );
  for (const output of outputs) offerHints(attempt, output);
  return attempt;
}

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
  expect(closedHints(attemptAfter(...outputs), step).map(({ id }) => id)).toEqual(hints);
});

test('only the hints that wait for nothing come before the solution', async () => {
  const attempt = attemptAfter();
  expect(solutionIsOpen(attempt, step)).toBe(false);
  await openHint(attempt);
  expect(solutionIsOpen(attempt, step)).toBe(true);
  offerHints(attempt, LOCK);
  expect(solutionIsOpen(attempt, step)).toBe(true);
});
