import { expect, test, vi } from 'vitest';
import { Restraints } from './restraints';

function watched(filledHere: boolean) {
  const sandbox = { prioritise: vi.fn(), restrain: vi.fn() };
  const lessonSandbox: any = { filledHere, sandbox, health: { checkUp: vi.fn() } };
  const work: any = {
    attempt: { changed: vi.fn() },
    lessonSandbox,
    sandbox,
    signal: new AbortController().signal,
  };
  const restraints = new Restraints(work);
  return { ...sandbox, health: lessonSandbox.health, look: () => restraints.review() };
}

test('a sandbox is restrained once, and let go even if the first try fails', async () => {
  const { prioritise, restrain, health, look } = watched(true);
  await look();
  health.restraint = 'hard';
  await look().then(look);
  expect([prioritise.mock.calls, restrain.mock.calls]).toEqual([[], [['hard']]]);
  health.restraint = undefined;
  prioritise.mockRejectedValueOnce(new Error('no engine'));
  await look().then(look).then(look);
  expect(prioritise).toHaveBeenCalledTimes(2);
});

test('one that an earlier server may have restrained is let go', async () => {
  const { prioritise, look } = watched(false);
  await look().then(look);
  expect(prioritise).toHaveBeenCalledOnce();
});
