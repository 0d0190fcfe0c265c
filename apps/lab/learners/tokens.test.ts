import { expect, test } from 'vitest';
import { browserOf, isToken, newToken, predatesPrefix } from './tokens';

test('a cookie names the same learner in every release, since attempts are stored under that name', () => {
  expect(browserOf('a'.repeat(43))).toBe('66d34fba71f8f450f7e45598853e53bfc23bbd129027cbb131a2f4ffd7878cd0');
});

test.each([undefined, '', 'short', `${'a'.repeat(42)};`])('%j names nobody', (token) => {
  expect(isToken(token)).toBe(false);
});

test.each([
  [undefined, false],
  [new URL('http://garden.example.org'), false],
  [new URL('https://garden.example.org'), true],
])('the tokens of a site at %s are marked: %s', (url, marked) => {
  const secure = new URL('https://garden.example.org');
  const tokens = Array.from({ length: 500 }, () => newToken(url));
  expect(tokens.filter((token) => !isToken(token) || predatesPrefix(token, secure) === marked)).toEqual([]);
});
