import { EventEmitter } from 'node:events';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { type AdmissionLimits, DEFAULT_LIMITS, MAX_WAITING, SOCKETS_PER_ATTEMPT } from '../admission/limits';
import { SocketCount } from '../admission/sockets';
import { StartRates } from '../admission/start-rates';
import { Presence } from '../attempts/presence';
import { outages } from '../host/outages';
import { Capacity } from './capacity';
import type { Lease } from './lease';

const MINUTE = 60_000;
beforeEach(() => void vi.useFakeTimers({ toFake: ['performance', 'setInterval', 'clearInterval'] }));
afterEach(() => void vi.clearAllTimers());

function host(limits: Partial<AdmissionLimits>) {
  const capacity = new Capacity({ ...DEFAULT_LIMITS, ...limits });
  const all: Lease[] = [];
  return {
    capacity,
    async acquire(learner: string, address = learner, replaces?: Lease) {
      vi.advanceTimersByTime(1000);
      const lease = await capacity.acquire(
        { id: String(all.length), learner, activeAt: outages.now() },
        address,
        replaces,
      );
      all.push(lease);
      return lease;
    },
    states: () => all.map((lease) => lease.revoked ?? capacity.placeOf(lease)?.position ?? lease.isGranted),
  };
}

test('past the capacity leases queue, addresses take turns, and a freed one goes to the first', async () => {
  const { capacity, acquire, states } = host({ capacity: 1 });
  const [first, second] = [await acquire('a', 'school'), await acquire('b', 'school')];
  await acquire('c', 'school');
  await acquire('d', 'home');
  expect([states(), capacity.status]).toEqual([[true, 1, 3, 2], { capacity: 1, used: 1, waiting: 3 }]);
  const told = vi.fn();
  second.on('change', told);
  capacity.release(first);
  expect([states().slice(1), told.mock.calls.length]).toEqual([[true, 2, 1], 1]);
});

test('while others wait, starting over keeps the end of a life, and an instructor’s extension', async () => {
  const { capacity, acquire, states } = host({ capacity: 1, lifeMinutes: 2 });
  const first = await acquire('a');
  await acquire('b');
  const second = await acquire('a', 'a', first);
  expect(states()).toEqual(['replaced', 1, false]);
  capacity.release(first);
  expect(second.leftMs).toBe(2 * MINUTE - 2000);
  second.extendedTo = outages.now() + 30 * MINUTE;
  const third = await acquire('a');
  capacity.release(second);
  expect(third.leftMs).toBe(30 * MINUTE - 1000);
});

test('past their limit, a learner’s least recently used lease is revoked, and the new one says so', async () => {
  const { acquire, states } = host({ capacity: 9, sandboxesPerLearner: 2 });
  const first = await acquire('a');
  await acquire('a');
  first.holder = { ...first.holder, activeAt: Infinity };
  expect([(await acquire('a')).madeRoom, states()]).toEqual([true, [true, 'displaced', false]]);
});

test('a learner never queues behind themselves, and waits only once', async () => {
  const { capacity, acquire, states } = host({ capacity: 1 });
  const first = await acquire('a');
  await acquire('a');
  capacity.release(first);
  for (const learner of ['b', 'c', 'b']) await acquire(learner);
  expect(states()).toEqual(['displaced', true, 'displaced', 2, 1]);
});

test('a lease whose work cannot be saved is kept, and its successor queues', async () => {
  const { capacity, acquire, states } = host({ capacity: 1 });
  const first = await acquire('a');
  await acquire('a');
  capacity.keep(first);
  expect(states()).toEqual([true, 1]);
});

test('a full address and a full queue refuse, and change nothing', async () => {
  const { capacity, acquire } = host({ capacity: 1, sandboxesPerAddress: 2 });
  await acquire('a', 'school');
  await acquire('b', 'school');
  await expect(acquire('c', 'school')).rejects.toThrow('limit of 2 sandboxes');
  for (let index = 1; index < MAX_WAITING; index += 1) await acquire(`learner ${index}`);
  await expect(acquire('last')).rejects.toMatchObject({ code: 'too-many', retryAfterSeconds: 60 });
  expect(capacity.status.waiting).toBe(MAX_WAITING);
});

test('after a restart, running sandboxes stay even past a lower capacity, and starts queue', () => {
  const { capacity } = host({ capacity: 1 });
  const leases = [true, true, false].map((hasSandbox, id) =>
    capacity.adopt({ id: `${id}`, learner: `${id}`, hasSandbox }),
  );
  expect([leases.map(({ isGranted }) => isGranted), capacity.status.used]).toEqual([[true, true, false], 2]);
});

test('one learner cannot use up the starts of an address', async () => {
  const rates = new StartRates(DEFAULT_LIMITS);
  const starts = (count: number, learner: (index: number) => string) =>
    Promise.allSettled(
      Array.from({ length: count }, (_, index) =>
        rates.count({ learner: learner(index), address: 'school' }),
      ),
    ).then((results) => results.filter(({ status }) => status === 'fulfilled').length);
  expect([await starts(100, () => 'a'), await starts(41, String)]).toEqual([20, 40]);
});

test('whoever has gone away is known to have, but not one with a socket or one who polls', () => {
  const all = [new Presence(45), new Presence(45), new Presence(45)] as const;
  all[1].sockets += 1;
  vi.advanceTimersByTime(40_000);
  all[2].see();
  vi.advanceTimersByTime(40_000);
  expect(all.map(({ isGone }) => isGone)).toEqual([true, false, false]);
});

test('waiting is not idle time, and a replacement is no activity', () => {
  const presence = new Presence(45);
  vi.advanceTimersByTime(30 * MINUTE);
  presence.noteSandbox(true);
  vi.advanceTimersByTime(10 * MINUTE);
  presence.noteSandbox(false);
  vi.advanceTimersByTime(MINUTE);
  presence.noteSandbox(true);
  expect(presence.leftMs).toBe(35 * MINUTE);
});

test('sockets are bounded for an attempt and for an address', () => {
  const sockets = new SocketCount(36);
  const connection = () => Object.assign(new EventEmitter(), { destroyed: false });
  const [one, other] = [{ sockets: 0 }, { sockets: 0 }];
  const open = Array.from({ length: SOCKETS_PER_ATTEMPT }, connection);
  for (const socket of open) sockets.add(one, 'school', socket);
  expect(() => sockets.add(one, 'home', connection())).toThrow('limit of 24 open sockets');
  for (let count = 0; count < 12; count += 1) sockets.add(other, 'school', connection());
  expect(() => sockets.add(other, 'school', connection())).toThrow('limit of 36 open sockets');
  open[0]?.emit('close');
  sockets.add(one, 'school', connection());
});
