import { expect, test } from 'vitest';
import type { Attempt } from '../attempts/attempt';
import { applySolution, skip } from './shortcuts';

test.each([applySolution, skip])(
  '%o never replaces the undo that holds the learner’s own work',
  async (act) => {
    const step = { id: 'fix' };
    const attempt = {
      step,
      hasSolutions: true,
      bundle: { lesson: { steps: [step] } },
      record: { undoable: ['fix'] },
      stepRecord: () => ({ solutionShown: true }),
    };
    await expect(act(attempt as unknown as Attempt, 'fix')).rejects.toThrow('Undo that first');
  },
);
