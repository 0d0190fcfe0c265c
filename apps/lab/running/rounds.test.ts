import { expect, test, vi } from 'vitest';
import type { Bundle } from '../../core/lesson/bundle';
import { msg } from '../../core/messages/message';
import type { LessonSandbox } from '../checks/lesson-sandbox';
import { HostQueue } from '../sandboxes/host-queue';
import type { AttemptRecord } from '../store/attempt-store';
import { Attempt, type Surroundings } from '../attempts/attempt';
import { Rounds } from './rounds';

vi.mock('../checks/round', () => ({
  fingerprintOf: () => 'the same work',
  runRound: async () => ({ verdict: { kind: 'fail', checks: [], guards: [] } }),
}));

test('a round that waits for a view shows its progress meanwhile, and no longer', async () => {
  const attempt = new Attempt(
    { id: 'a', stepId: 'one', entered: true, steps: {} } as AttemptRecord,
    { lesson: { steps: [{ id: 'one', checks: [] }] } } as unknown as Bundle,
    { lab: Promise.resolve({ queue: new HostQueue(2) }) } as unknown as Surroundings,
  );
  const rounds = new Rounds(attempt);
  attempt.site = { look: async () => ({}) } as unknown as LessonSandbox;
  attempt.changed();
  await rounds.trigger();

  const turn = vi.fn(() => new Promise<string>((resolve) => (finish = resolve)));
  let finish: (view: string) => void = () => {};
  const view = rounds.between(turn);
  await vi.waitFor(() => expect(turn).toHaveBeenCalled());
  const round = rounds.trigger();
  await vi.waitFor(() => expect(attempt.checking).toEqual(msg('stage.checking')));
  finish('the view');
  await Promise.all([view, round]);
  expect(attempt.checking).toBeUndefined();
});
