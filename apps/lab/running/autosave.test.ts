import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { decide } from '../../core/attempt/decide';
import type { AttemptEvent } from '../../core/attempt/events';
import type { AttemptState } from '../../core/attempt/state';
import { CloudLost, type LessonSandbox } from '../checks/lesson-sandbox';
import { HostQueue } from '../sandboxes/host-queue';
import { Autosave } from './autosave';
import type { Owner } from './owner';
import { Work, type WorkDependencies } from './work';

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
  const lessonSandbox = {
    sandbox: { id: 's' },
    look,
    keepCalls: async () => undefined,
    save: async () => snapshot(),
  } as unknown as LessonSandbox;
  const saveSnapshot = vi.fn();
  const state: AttemptState = {
    phase: { is: 'running', sandbox: { id: 's', cloudId: 'c' } },
    starts: 1,
    present: true,
    order: ['one'],
    stepId: 'one',
    entered: false,
    facts: {},
    steps: {},
    undoable: [],
    finishedAt: null,
    damage: [],
    notice: null,
  };
  const gone = new AbortController();
  gone.signal.addEventListener('abort', () => (state.phase = { is: 'stopped', status: 'ended' }));
  /** The state machine refuses a save that is out of date. */
  const send = async (event: AttemptEvent) => {
    decide(attempt.state, event, new Date());
    saveSnapshot(event);
  };
  const attempt = { id: 'a', state, step: { id: 'one', remember: {}, ...step }, send, changed: vi.fn() };
  const dependencies = {
    lessonSandbox,
    store: { snapshots: { latest: async () => first } },
    lab: { queue: new HostQueue(1), driver: {} },
  };
  const running = new Work(
    attempt as unknown as Owner,
    dependencies as unknown as WorkDependencies,
    gone.signal,
  );
  const autosave = new Autosave(running);
  const after = (minutes: number) => {
    vi.advanceTimersByTime(minutes * 60_000);
    return autosave.saveIfDue();
  };
  const edit = (digest: string) => {
    work.digest = digest;
    running.workChanged();
  };
  return { attempt, state, gone, running, autosave, work, look, saveSnapshot, after, edit };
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
  expect(saveSnapshot).toHaveBeenCalledExactlyOnceWith(
    expect.objectContaining({ type: 'autosaved', sandboxId: 's', stepId: 'one' }),
  );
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
  const { running, work, look, saveSnapshot, after, edit } = sitting();
  work.busy = 'terraform apply';
  edit('edited');
  await after(3);
  await after(30);
  expect(look).toHaveBeenCalledOnce();
  expect(saveSnapshot).not.toHaveBeenCalled();
  work.busy = undefined;
  running.workChanged();
  await after(0.5);
  expect(saveSnapshot).toHaveBeenCalledOnce();
});

test.each<[string, (parts: ReturnType<typeof sitting>) => unknown]>([
  ['the cloud is lost', () => Promise.reject(new CloudLost())],
  ['the sandbox has gone meanwhile', ({ gone }) => gone.abort()],
  ['the step has passed meanwhile', ({ attempt, state }) => (attempt.state = { ...state, stepId: null })],
])('stores nothing if %s', async (_, mishap) => {
  const parts = sitting();
  const { work, look, saveSnapshot, after, edit } = parts;
  look.mockImplementation(async () => (await mishap(parts), work));
  edit('edited');
  await after(3);
  expect(look).toHaveBeenCalledOnce();
  expect(saveSnapshot).not.toHaveBeenCalled();
});

test('part of a project never takes the place of the last whole save', async () => {
  const { autosave, work, saveSnapshot, after, edit } = sitting();
  Object.assign(work, { unsound: 'Your files take more than 32 MB.' });
  edit('huge');
  await after(3);
  expect(saveSnapshot).not.toHaveBeenCalled();
  expect(autosave.savedAt).toBeUndefined();
});

test('waits for the step’s setup', async () => {
  const { state, saveSnapshot, after, edit } = sitting({ setup: 'setup.sh' });
  edit('edited');
  await after(3);
  expect(saveSnapshot).not.toHaveBeenCalled();
  state.entered = true;
  await after(0);
  expect(saveSnapshot).toHaveBeenCalledOnce();
});
