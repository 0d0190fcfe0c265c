import { RateLimiterMemory } from 'rate-limiter-flexible';
import { expect, test, vi } from 'vitest';
import { Rate } from './rate';

test('replicas count together, and a flood that comes all at once writes no more than the limit', async () => {
  const database = new RateLimiterMemory({ points: 60, duration: 60 });
  const write = vi.spyOn(database, 'consume');
  const replica = () => new Rate(60, 'networkSearches', { limiter: () => database, mask: (key) => key });
  const [one, other] = [replica(), replica()];
  const answers = await Promise.allSettled(Array.from({ length: 1000 }, () => one.take('flooder')));
  expect(answers.filter(({ status }) => status === 'fulfilled')).toHaveLength(60);
  expect(write.mock.calls.length).toBe(60);
  await expect(other.assertLeft('flooder')).rejects.toThrow('limit of 60 searches');
  await expect(other.take('flooder')).rejects.toThrow('limit of 60 searches');
  await other.take('neighbour');
});
