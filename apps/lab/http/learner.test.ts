import { expect, test } from 'vitest';
import { learnerOf } from './learner';

test('a cookie names the same learner in every release, since attempts are stored under that name', () => {
  expect(learnerOf('a'.repeat(43))).toBe('66d34fba71f8f450f7e45598853e53bfc23bbd129027cbb131a2f4ffd7878cd0');
});

test.each([undefined, '', 'short', `${'a'.repeat(42)};`])('%j names nobody', (token) => {
  expect(learnerOf(token)).toBeUndefined();
});
