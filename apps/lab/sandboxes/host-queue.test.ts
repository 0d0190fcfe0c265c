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
  for (const job of ['refill', 'snapshot', 'round', 'restore']) add(job);
  add('round', 'later round');
  expect(started).toEqual(['first']);
  for (let count = 0; count < 5; count += 1) await end(started.at(-1));
  expect(started).toEqual(['first', 'restore', 'round', 'later round', 'snapshot', 'refill']);
});

test('long jobs make room for others, up to a bound, and take it back when they end', async () => {
  const { started, add, end } = jobs(new HostQueue(2));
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
