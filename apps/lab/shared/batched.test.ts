import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { batched } from './batched';

test('calls that come during a query share the next, and outlive its failure', async () => {
  const asked: number[][] = [];
  const double = batched(async (inputs: number[]) => {
    asked.push([...inputs]);
    await delay(20);
    if (inputs.includes(0)) throw new Error('broke');
    return inputs.map((input) => input * 2);
  });
  const first = expect(double(0)).rejects.toThrow('broke');
  await delay(1);
  expect(await Promise.all([1, 2, 3].map(double))).toEqual([2, 4, 6]);
  await first;
  expect(asked).toEqual([[0], [1, 2, 3]]);
});
