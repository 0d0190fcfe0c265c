import { expect, test } from 'vitest';
import type { Attempt } from '../attempts/attempt';
import { takeSolution } from './shortcuts';

test.each(['apply-solution', 'skip'] as const)(
  '%s never replaces the undo that holds the learner’s own work',
  async (type) => {
    const step = { id: 'fix' };
    const attempt = {
      step,
      bundle: { lesson: { steps: [step] } },
      state: { stepId: 'fix', undoable: ['fix'], steps: { fix: { solutionShown: true } } },
      requireRunning: () => ({}),
    };
    await expect(takeSolution(attempt as unknown as Attempt, 'fix', type)).rejects.toThrow('Undo that first');
  },
);
