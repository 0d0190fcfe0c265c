import { EventEmitter } from 'node:events';
import { expect, test, vi } from 'vitest';
import { msg } from '../../core/messages/message';
import { runRound } from '../checks/round';
import { HostQueue } from '../sandboxes/host-queue';
import { Autosave } from './autosave';
import type { Owner } from './owner';
import { Rounds } from './rounds';
import { Work, type WorkDependencies } from './work';

vi.mock('../checks/round', () => ({
  fingerprintOf: () => 'the same work',
  runRound: vi.fn(async () => ({ verdict: { kind: 'fail', checks: [], guards: [] } })),
}));

async function judgedOnce() {
  const attempt = Object.assign(new EventEmitter(), {
    id: 'a',
    state: { stepId: 'one', entered: true, steps: {}, damage: [] },
    step: { id: 'one', checks: [] },
    pace: { turn: async () => undefined },
    send: vi.fn(async () => undefined),
    changed: vi.fn(),
  }) as unknown as Owner;
  const lessonSandbox = { sandbox: { id: 's' }, filledHere: true, look: async () => ({}) };
  const dependencies = { lessonSandbox, lab: { queue: new HostQueue(2) } } as unknown as WorkDependencies;
  const work = new Work(attempt, dependencies, new AbortController().signal);
  const rounds = new Rounds(work, new Autosave(work));
  rounds.followStep();
  await rounds.trigger();
  return rounds;
}

test('checks that all hold are not shown as a pass while the rules are still judging', async () => {
  const rounds = await judgedOnce();
  let meanwhile;
  vi.mocked(runRound).mockImplementationOnce(async ({ onProgress }) => {
    onProgress?.(msg('stage.tryingPlan'), { kind: 'pass', checks: [], guards: [] });
    meanwhile = rounds.shown.verdict?.kind;
    return { verdict: { kind: 'fail', checks: [], guards: [] } };
  });
  await rounds.trigger({ asked: true });
  expect(meanwhile).toBe('fail');
});

test('a round that waits for a view shows its progress meanwhile, and no longer', async () => {
  const rounds = await judgedOnce();
  const turn = vi.fn(() => new Promise<string>((resolve) => (finish = resolve)));
  let finish: (view: string) => void = () => {};
  const view = rounds.between(turn);
  await vi.waitFor(() => expect(turn).toHaveBeenCalled());
  const round = rounds.trigger();
  await vi.waitFor(() => expect(rounds.shown.checking).toEqual(msg('stage.checking')));
  finish('the view');
  await Promise.all([view, round]);
  expect(rounds.shown.checking).toBeUndefined();
});
