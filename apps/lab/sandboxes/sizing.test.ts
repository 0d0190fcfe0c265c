import { expect, test } from 'vitest';
import { sizingOf } from './sizing';

const machine = (gigabytes: number, cores: number) => ({ memoryBytes: gigabytes * 2 ** 30, cores });

test.each([
  [1.9, 1, { learners: 1, copies: 1, sandboxes: 3 }],
  [3.8, 2, { learners: 1, copies: 1, sandboxes: 3 }],
  [7.7, 4, { learners: 15, copies: 1, sandboxes: 17 }],
  [15.6, 4, { learners: 44, copies: 2, sandboxes: 47 }],
  [23.5, 2, { learners: 40, copies: 8, sandboxes: 77 }],
  [62.8, 16, { learners: 211, copies: 14, sandboxes: 226 }],
])('%d GB and %d cores', (gigabytes, cores, sizing) => {
  expect(sizingOf(machine(gigabytes, cores))).toEqual(sizing);
});

test('a capacity that is set is believed, and still leaves room for copies', () => {
  expect(sizingOf(machine(3.8, 2), 10)).toEqual({ learners: 10, copies: 1, sandboxes: 12 });
});
