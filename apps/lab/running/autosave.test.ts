import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import type { Bundle } from '../../core/lesson/bundle';
import { CloudLost, type LessonSandbox } from '../checks/lesson-sandbox';
import { HostQueue } from '../sandboxes/host-queue';
import type { AttemptRecord } from '../store/attempt-store';
import { Attempt, type Surroundings } from '../attempts/attempt';
import { saveIfDue } from './autosave';

beforeEach(() => void vi.useFakeTimers({ toFake: ['performance'] }));
afterEach(() => void vi.useRealTimers());

function sitting(step: object = {}) {
  const work = { digest: 'start', busy: undefined as string | undefined, cloud: { writes: 0 }, commands: [] };
  const snapshot = () => ({
    manifest: {},
    files: Buffer.from(work.digest),
    cloud: Buffer.from([work.cloud.writes]),
  });
  const first = snapshot();
  const look = vi.fn(async () => structuredClone(work));
  const site = { look, save: async () => snapshot() } as unknown as LessonSandbox;
  const saveSnapshot = vi.fn();
  const attempt = new Attempt(
    { id: 'a', stepId: 'one', entered: false } as AttemptRecord,
    { lesson: { steps: [{ id: 'one', remember: {}, ...step }] } } as Bundle,
    {
      store: { saveSnapshot, latestSnapshot: async () => first },
      lab: Promise.resolve({ queue: new HostQueue(1), driver: {} }),
    } as unknown as Surroundings,
  );
  attempt.site = site;
  const after = (minutes: number) => {
    vi.advanceTimersByTime(minutes * 60_000);
    return saveIfDue(attempt, site);
  };
  const edit = (digest: string) => {
    work.digest = digest;
    attempt.touch();
  };
  return { attempt, work, look, saveSnapshot, after, edit };
}

test('saves three minutes after a change, and then leaves an idle sandbox alone', async () => {
  const { look, saveSnapshot, after, edit } = sitting();
  await after(30);
  edit('edited');
  await after(2.9);
  expect(look).not.toHaveBeenCalled();
  await after(0.1);
  await after(30);
  expect(look).toHaveBeenCalledOnce();
  expect(saveSnapshot).toHaveBeenCalledExactlyOnceWith('a', 'one', false, expect.anything());
});

test('stores only what differs from the last save, in files or in the cloud', async () => {
  const { work, saveSnapshot, after, edit } = sitting();
  const saves = [];
  for (const [digest, writes] of [
    ['start', 0],
    ['edited', 0],
    ['edited', 0],
    ['edited', 1],
  ] as const) {
    work.cloud.writes = writes;
    edit(digest);
    await after(3);
    saves.push(saveSnapshot.mock.calls.length);
  }
  expect(saves).toEqual([0, 1, 1, 2]);
});

test('waits for Terraform, and saves soon after it ends', async () => {
  const { attempt, work, look, saveSnapshot, after, edit } = sitting();
  work.busy = 'terraform apply';
  edit('edited');
  await after(3);
  await after(30);
  expect(look).toHaveBeenCalledOnce();
  expect(saveSnapshot).not.toHaveBeenCalled();
  work.busy = undefined;
  attempt.workChanged();
  await after(0.5);
  expect(saveSnapshot).toHaveBeenCalledOnce();
});

test.each<[string, (attempt: Attempt) => unknown]>([
  ['the cloud is lost', () => Promise.reject(new CloudLost())],
  ['the sandbox has gone meanwhile', (attempt) => (attempt.site = undefined)],
  ['the step has passed meanwhile', (attempt) => (attempt.record.stepId = null)],
])('stores nothing if %s', async (_, mishap) => {
  const { attempt, work, look, saveSnapshot, after, edit } = sitting();
  look.mockImplementation(async () => (await mishap(attempt), work));
  edit('edited');
  await after(3);
  expect(look).toHaveBeenCalledOnce();
  expect(saveSnapshot).not.toHaveBeenCalled();
});

test('part of a project never takes the place of the last whole save', async () => {
  const { attempt, work, saveSnapshot, after, edit } = sitting();
  Object.assign(work, { unsound: 'Your files take more than 32 MB.' });
  edit('huge');
  await after(3);
  expect(saveSnapshot).not.toHaveBeenCalled();
  expect(attempt.savedAt).toBeUndefined();
});

test('waits for the step’s setup', async () => {
  const { attempt, saveSnapshot, after, edit } = sitting({ setup: 'setup.sh' });
  edit('edited');
  await after(3);
  expect(saveSnapshot).not.toHaveBeenCalled();
  attempt.record.entered = true;
  await after(0);
  expect(saveSnapshot).toHaveBeenCalledOnce();
});
