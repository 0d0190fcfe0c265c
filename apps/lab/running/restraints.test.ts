import { expect, test, vi } from 'vitest';
import { Restraints } from './restraints';

function watched(filledHere: boolean) {
  const sandbox = { favour: vi.fn(), restrain: vi.fn() };
  const site: any = { filledHere, sandbox, health: { checkUp: vi.fn() } };
  const work: any = { attempt: { changed: vi.fn() }, site, sandbox, signal: new AbortController().signal };
  const restraints = new Restraints(work);
  return { ...sandbox, health: site.health, look: () => restraints.review() };
}

test('a sandbox is restrained once, and let go even if the first try fails', async () => {
  const { favour, restrain, health, look } = watched(true);
  await look();
  health.restraint = 'hard';
  await look().then(look);
  expect([favour.mock.calls, restrain.mock.calls]).toEqual([[], [['hard']]]);
  health.restraint = undefined;
  favour.mockRejectedValueOnce(new Error('no engine'));
  await look().then(look).then(look);
  expect(favour).toHaveBeenCalledTimes(2);
});

test('one that an earlier server may have restrained is let go', async () => {
  const { favour, look } = watched(false);
  await look().then(look);
  expect(favour).toHaveBeenCalledOnce();
});
