import { expect, test } from 'vitest';
import { FairQueue } from './fair-queue';

function queueOf(...items: string[]) {
  const queue = new FairQueue<string>();
  for (const item of items) queue.add(item, item.charAt(0));
  return queue;
}

test('groups take turns, and each keeps its own order', () => {
  const queue = queueOf('a1', 'a2', 'a3', 'b1', 'b2', 'c1');
  expect(queue.items).toEqual(['a1', 'b1', 'c1', 'a2', 'b2', 'a3']);
  queue.remove('b1');
  queue.replace('a2', 'a4');
  expect([queue.positionOf('a4'), queue.positionOf('a2')]).toEqual([3, undefined]);
});

test('a stream of newcomers does not starve a classroom', () => {
  const queue = queueOf('a1', 'a2', 'a3');
  const served = Array.from({ length: 8 }, (_, index) => {
    queue.add(`n${index}`, `n${index}`);
    return queue.serve(1)[0];
  });
  expect(served).toEqual(expect.arrayContaining(['a1', 'a2', 'a3']));
});
