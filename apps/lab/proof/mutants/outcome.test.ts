import { expect, test } from 'vitest';
import type { CheckResult, Verdict } from '../../../core/verdict';
import { fateOf } from './outcome';

const RULE = { 'nothing-else-changes': 'misses' } as const;

test.each<[boolean, Verdict['kind'], Record<string, CheckResult['status']>, string]>([
  [true, 'pass', { own: 'holds' }, 'survived'],
  [true, 'fail', { own: 'misses' }, 'stopped'],
  [true, 'fail', { own: 'holds', ...RULE }, 'stopped-by-rules'],
  [true, 'damaged', { own: 'blocked', ...RULE }, 'stopped'],
  [true, 'damaged', { own: 'waiting', ...RULE }, 'stopped-before-trial'],
  [true, 'error', {}, 'error'],
  [false, 'busy', {}, 'error'],
  [false, 'pass', {}, 'passed'],
  [false, 'fail', RULE, 'refused'],
])('harmful: %s, with %s and %j, is %s', (harmful, kind, statuses, fate) => {
  const checks = Object.entries(statuses).map(([id, status]) => ({ id, goal: id, status }));
  expect(fateOf(harmful, { kind, checks, guards: [] })).toBe(fate);
});
