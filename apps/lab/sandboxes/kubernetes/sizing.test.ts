import { sumBy } from 'es-toolkit';
import { expect, test } from 'vitest';
import { sizingOf } from '../sizing';
import { REQUESTS } from './pod-spec';
import { coresFor, sizingFor } from './sizing';

test('Pods request what the sizing rule gives a sandbox on one machine', () => {
  const bytes = sumBy(Object.values(REQUESTS), ({ memoryMb }) => memoryMb * 2 ** 20);
  const fitting = (count: number) => sizingOf({ memoryBytes: 2 ** 35 + count * bytes, cores: 1 }).sandboxes;
  expect(fitting(1000) - fitting(0)).toBe(1000);
  expect(sizingOf({ memoryBytes: 2 ** 50, cores: coresFor(1000) }).learners).toBe(1000);
});

test('the smallest site still shows two solutions at once', () => {
  expect(sizingFor(1)).toEqual({ learners: 1, copies: 2, sandboxes: 4 });
});
