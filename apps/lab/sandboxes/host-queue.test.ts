import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { HostQueue } from './host-queue';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function jobs(queue) {
  const started = [];
  const ends = {};
  const add = (job, name = job) =>
    queue.run(job, () => {
      started.push(name);
      return new Promise((resolve) => (ends[name] = resolve));
    });
  const end = (name) => {
    ends[name]();
    return vi.advanceTimersByTimeAsync(0);
  };
  return { started, add, end };
}

test('a job runs for each core, and the most urgent goes next', async () => {
  const { started, add, end } = jobs(new HostQueue(1));
  add('refill', 'first');
  for (const job of ['refill', 'round', 'snapshot']) add(job);
  add('round', 'later round');
  expect(started).toEqual(['first']);
  for (let count = 0; count < 4; count += 1) await end(started.at(-1));
  expect(started).toEqual(['first', 'snapshot', 'round', 'later round', 'refill']);
});

test('one restore goes out of turn, and the next is first in line', async () => {
  const { started, add, end } = jobs(new HostQueue(1));
  for (const job of ['round', 'snapshot', 'restore']) add(job);
  add('restore', 'second restore');
  expect(started).toEqual(['round', 'restore']);
  await end('round');
  expect(started).toEqual(['round', 'restore', 'second restore']);
});

test('jobs that are slow because the cores are busy make room later, and for one more a core', async () => {
  const { started, add } = jobs(new HostQueue(2, () => 2.5));
  for (let index = 0; index < 5; index += 1) add('round', index);
  await vi.advanceTimersByTimeAsync(19_000);
  expect(started).toHaveLength(2);
  await vi.advanceTimersByTimeAsync(600_000);
  expect(started).toHaveLength(4);
});

test('long jobs make room for others, up to a bound, and take it back when they end', async () => {
  const { started, add, end } = jobs(new HostQueue(2, () => 0.5));
  for (let index = 0; index < 20; index += 1) add('round', index);
  await vi.advanceTimersByTimeAsync(10_000);
  expect(started).toHaveLength(4);
  await vi.advanceTimersByTimeAsync(600_000);
  expect(started).toHaveLength(8);
  for (let index = 0; index < 8; index += 1) await end(index);
  expect(started).toHaveLength(10);
});

test('a failed job frees its place', async () => {
  const queue = new HostQueue(1);
  await expect(queue.run('round', () => Promise.reject(new Error('broke')))).rejects.toThrow('broke');
  expect(await queue.run('round', async () => 'next')).toBe('next');
});
