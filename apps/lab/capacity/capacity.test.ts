import { EventEmitter } from 'node:events';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import type { Bundle } from '../../core/lesson/bundle';
import { Attempt, type Surroundings } from '../attempts/attempt';
import type { LessonSandbox } from '../checks/lesson-sandbox';
import type { AttemptRecord, AttemptStatus } from '../store/attempt-store';
import { Admission } from './capacity';
import { type AdmissionLimits, DEFAULT_LIMITS, MAX_WAITING, SOCKETS_PER_ATTEMPT } from '../admission/limits';
import { MADE_ROOM, REASONS } from '../admission/reasons';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const pass = (ms: number) => new Promise((done) => setTimeout(done, ms));
const unsavable = vi.hoisted(() => new WeakSet<object>());

vi.mock('../attempts/lifecycle', () => ({
  stop: (attempt: Attempt, status: AttemptStatus) =>
    attempt.exclusively(async () => {
      if (!attempt.site) return;
      await new Promise((done) => setTimeout(done, 1000));
      if (unsavable.has(attempt)) throw new Error('The database is away.');
      attempt.site = undefined;
      attempt.reflect({ status, notice: null });
    }),
}));
beforeEach(
  () => void vi.useFakeTimers({ toFake: ['performance', 'setTimeout', 'setInterval', 'clearInterval'] }),
);
afterEach(() => void vi.clearAllTimers());

/** Attempts whose sandboxes take a second to start, and a second to save. */
function host(limits: Partial<AdmissionLimits>) {
  const admission = new Admission({ ...DEFAULT_LIMITS, ...limits });
  const around = { admission, idleMinutes: 45, store: { update: async () => {} }, log() {} };
  const all: Attempt[] = [];
  const peak = { sandboxes: 0 };
  const launch = async (attempt: Attempt): Promise<void> => {
    if (!attempt.admitted(() => launch(attempt))) return;
    await pass(SECOND);
    attempt.site = {} as LessonSandbox;
    peak.sandboxes = Math.max(peak.sandboxes, all.filter(({ site }) => site).length);
    attempt.reflect({ status: 'ready' });
  };
  const start = async (attempt: Attempt, replace = false) =>
    void attempt.exclusively(async () => {
      if (attempt.site && !replace) return;
      attempt.site = undefined;
      attempt.reflect({ status: 'starting' });
      await launch(attempt);
    });
  // As a request does, it returns once the attempt is starting.
  const started = (attempt: Attempt, replace?: boolean) =>
    new Promise<void>((done) => {
      void attempt.exclusively(() => void pass(1).then(() => done()));
      void start(attempt, replace);
    });
  const stored = (learner: string, status = 'paused') => {
    const record = { id: String(all.length), learner, status, notice: null } as AttemptRecord;
    const attempt = new Attempt(record, { slug: 'lesson' } as Bundle, around as unknown as Surroundings);
    all.push(attempt);
    return attempt;
  };
  const request = (learner: string, address = learner, replaces?: Attempt) =>
    admission.requestNew({ learner, address }, replaces, async () => ({ attempt: stored(learner) }), started);
  return {
    admission,
    all,
    peak,
    stored,
    start,
    request,
    resume: (attempt: Attempt, replace?: boolean) =>
      admission.request(attempt, attempt.record.learner, () => started(attempt, replace)),
    async begin(learner: string, address?: string, replaces?: Attempt) {
      const [{ attempt }] = await Promise.all([request(learner, address, replaces), settle()]);
      return attempt;
    },
    states: () => all.map((attempt) => admission.queueView(attempt)?.position ?? attempt.record.status),
  };
}
const settle = (ms = 3 * SECOND) => vi.advanceTimersByTimeAsync(ms);
const connection = () => Object.assign(new EventEmitter(), { destroyed: false });

test('past the capacity attempts queue, addresses take turns, and a freed place goes to the first', async () => {
  const { admission, all, begin, states } = host({ capacity: 1 });
  for (const learner of ['a', 'b', 'c']) await begin(learner, 'school');
  await begin('d', 'home');
  expect([states(), admission.status]).toEqual([['ready', 1, 3, 2], { capacity: 1, used: 1, waiting: 3 }]);
  await Promise.all([
    admission.leave(all[3] as Attempt, 'ended', REASONS.left),
    admission.leave(all[0] as Attempt, 'ended'),
    settle(),
  ]);
  expect(states()).toEqual(['ended', 'ready', 1, 'ended']);
});

test('a rewind and starting over keep the place, and the end of its life', async () => {
  const { begin, resume, states } = host({ capacity: 1 });
  const first = await begin('a');
  await begin('b');
  await Promise.all([resume(first, true), settle()]);
  const second = await begin('a', 'a', first);
  expect(states()).toEqual(['ended', 1, 'ready']);
  expect(second.lifeLeftMs).toBe(240 * MINUTE - 12 * SECOND);
});

test('past their limit, a learner’s least recently used sandbox is paused first, and both say so', async () => {
  const { begin, states, peak } = host({ capacity: 9, sandboxesPerLearner: 2 });
  const [first, second] = [await begin('a'), await begin('a')];
  first.touch();
  const third = await begin('a');
  expect([states(), peak.sandboxes]).toEqual([['ready', 'paused', 'ready'], 2]);
  expect([second.record.notice, third.record.notice]).toEqual([REASONS.displaced, MADE_ROOM]);
});

test('a learner never queues behind themselves, and waits only once', async () => {
  const { begin, states } = host({ capacity: 1 });
  for (const learner of ['a', 'a', 'b', 'c', 'b']) await begin(learner);
  expect(states()).toEqual(['paused', 'ready', 'paused', 2, 1]);
});

test('a sandbox that cannot be saved is not given up', async () => {
  const { begin, states } = host({ capacity: 1 });
  unsavable.add(await begin('a'));
  await begin('a');
  expect(states()).toEqual(['ready', 1]);
});

test('a full address and a full queue refuse before anything is made', async () => {
  const { all, begin, request } = host({ capacity: 1, sandboxesPerAddress: 2 });
  await begin('a', 'school');
  await begin('b', 'school');
  await expect(request('c', 'school')).rejects.toThrow('limit of 2 sandboxes');
  for (let index = 1; index < MAX_WAITING; index += 1) void request(`learner ${index}`);
  await expect(request('last')).rejects.toMatchObject({ code: 'too-many', retryAfterSeconds: 60 });
  expect(all).toHaveLength(MAX_WAITING + 1);
});

test('one learner cannot use up the starts of an address', async () => {
  const { admission } = host({});
  const starts = (count: number, learner: (index: number) => string) =>
    Promise.allSettled(
      Array.from({ length: count }, (_, index) =>
        admission.starts.count({ learner: learner(index), address: 'school' }),
      ),
    ).then((results) => results.filter(({ status }) => status === 'fulfilled').length);
  expect([await starts(100, () => 'a'), await starts(41, String)]).toEqual([20, 40]);
});

test('whoever has gone away is dropped, but not one with a socket or one who polls', async () => {
  const { admission, begin, states } = host({ capacity: 1 });
  await begin('inside');
  const [gone, watching, polling] = [await begin('a'), await begin('b'), await begin('c')];
  const socket = connection();
  admission.connect(watching, 'b', socket);
  await settle(40 * SECOND);
  polling.seenAt = performance.now();
  await settle(40 * SECOND);
  expect([states(), gone.record.notice]).toEqual([['ready', 'paused', 1, 2], REASONS.gone]);
  socket.emit('close');
  await settle(62 * SECOND);
  expect(admission.status.waiting).toBe(0);
});

test('sockets are bounded for an attempt and for an address', () => {
  const { admission, stored } = host({ sandboxesPerAddress: 3 });
  const [one, other] = [stored('a'), stored('b')];
  const open = Array.from({ length: SOCKETS_PER_ATTEMPT }, connection);
  for (const socket of open) admission.connect(one, 'school', socket);
  expect(() => admission.connect(one, 'home', connection())).toThrow('limit of 24 open sockets');
  for (let count = 0; count < 12; count += 1) admission.connect(other, 'school', connection());
  expect(() => admission.connect(other, 'school', connection())).toThrow('limit of 36 open sockets');
  open[0]?.emit('close');
  admission.connect(one, 'school', connection());
});

test('after a restart, running sandboxes stay even past a lower capacity, and starts queue', async () => {
  const { admission, stored, start, states } = host({ capacity: 1 });
  for (const learner of ['a', 'b']) admission.seat(stored(learner, 'ready'));
  await start(stored('c', 'starting'));
  await settle();
  expect([states(), admission.status.used]).toEqual([['ready', 'ready', 1], 2]);
});

test('waiting is not idle time, a replacement is no activity, and nothing extends a life', async () => {
  const { admission, begin, start } = host({ capacity: 1, lifeMinutes: 50 });
  const [first, second] = [await begin('a'), await begin('b')];
  admission.connect(second, 'b', connection());
  await settle(30 * MINUTE);
  await Promise.all([admission.leave(first, 'ended'), settle(2 * SECOND + 10 * MINUTE)]);
  await start(second, true);
  await settle(SECOND);
  expect(second.expiresInMs).toBe(35 * MINUTE);
  second.touch();
  expect(second.expiresInMs).toBe(40 * MINUTE - 2 * SECOND);
});

test('a rewind past the end of a life goes to the back of the queue', async () => {
  const { admission, begin, resume, states } = host({ capacity: 1, lifeMinutes: 0.5 });
  const first = await begin('a');
  await begin('b');
  await settle(30 * SECOND);
  await Promise.all([resume(first, true), settle()]);
  expect([states(), admission.status.used]).toEqual([[1, 'ready'], 1]);
});

test('in any order of requests the capacity holds, and no place is lost', async () => {
  const move = fc.record({
    kind: fc.constantFrom('begin', 'begin', 'fresh', 'resume', 'rewind', 'end', 'wait'),
    index: fc.nat(20),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(move, { maxLength: 40, size: 'max' }), async (moves) => {
      const { admission, all, peak, request, resume } = host({ capacity: 3, sandboxesPerLearner: 2 });
      for (const { kind, index } of moves) {
        const some = all[index % all.length];
        if (kind === 'begin' || !some) void request('abcd'.charAt(index % 4));
        else if (kind === 'fresh') void request(some.record.learner, undefined, some);
        else if (kind === 'end') void admission.leave(some, 'ended');
        else if (kind !== 'wait')
          resume(some, kind === 'rewind').catch(({ code }) => expect(code).toBe('conflict'));
        await settle(kind === 'wait' ? 700 : index % 3);
      }
      await settle(50 * SECOND);
      const { used, waiting } = admission.status;
      const count = (status: string) => all.filter(({ record }) => record.status === status).length;
      expect(peak.sandboxes).toBeLessThanOrEqual(3);
      expect([count('ready'), count('starting')]).toEqual([used, waiting]);
      if (waiting > 0) expect(used).toBe(3);
      for (const learner of 'abcd')
        expect(
          all.filter(({ site, record }) => site && record.learner === learner).length,
        ).toBeLessThanOrEqual(2);
      admission.close();
    }),
    { seed: 1, numRuns: 300 },
  );
});
