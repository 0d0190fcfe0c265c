import { expect, test } from 'vitest';
import { anyOf, opposite, outcome } from '../../core/evidence/outcome';
import { shownResult } from '../../core/shown';
import type { CheckResult } from '../../core/verdict';
import { goalRows, isCompound } from './goal-rows';

const goals = ['a', 'b'].map((id) => ({ id, goal: id }));
const result = (id: string, status: CheckResult['status'], more = {}): CheckResult => ({
  id,
  goal: id,
  status,
  ...more,
});
const failed = (checks: CheckResult[], more = {}) => ({
  kind: 'fail' as const,
  checks,
  guards: [],
  quiet: false,
  ...more,
});

test('goals are open until a round has judged them', () => {
  const open = goals.map((goal) => ({ ...goal, status: 'open' }));
  expect(goalRows(goals, undefined)).toEqual(open);
  expect(goalRows(goals, failed([], { kind: 'busy' }))).toEqual(open);
});

test('a quiet verdict keeps its ticks and loses its reproaches', () => {
  const checks = [
    result('a', 'holds'),
    result('b', 'misses', { message: 'No.', actual: '1', diagnostic: 'Error' }),
  ];
  expect(goalRows(goals, failed(checks, { quiet: true }))).toEqual([
    { id: 'a', goal: 'a', status: 'holds' },
    { id: 'b', goal: 'b', status: 'open' },
  ]);
});

test('a shared diagnostic is shown once, also inside a trial', () => {
  const parts = [
    result('same', 'blocked', { diagnostic: 'Cycle' }),
    result('other', 'misses', { diagnostic: 'Denied' }),
  ];
  const [first, trial] = goalRows(
    goals,
    failed([result('a', 'misses', { diagnostic: 'Cycle' }), result('b', 'misses', { parts })]),
  );
  expect([first, ...(trial?.parts ?? [])].map((row) => [row?.diagnostic, row?.sameDiagnostic])).toEqual([
    ['Cycle', undefined],
    [undefined, true],
    ['Denied', undefined],
  ]);
});

test('a blocked guard is listed only when no check explains the verdict', () => {
  const guards = [result('guard', 'blocked')];
  const ids = (status: CheckResult['status']) =>
    goalRows(goals, failed([result('a', status)], { guards })).map(({ id }) => id);
  expect(ids('holds')).toEqual(['a', 'guard']);
  expect(ids('misses')).toEqual(['a']);
});

test('what the judge joins or negates is compound, and a single comparison is not', () => {
  const [a, b] = [outcome(false, 'a is 1', '2\n3'), outcome(false, 'b is 1', '2')];
  expect(isCompound(shownResult({ id: 'a', goal: '', ...anyOf([a, b]) }))).toBe(true);
  expect(isCompound(shownResult({ id: 'a', goal: '', ...opposite(a) }))).toBe(true);
  expect(isCompound(shownResult({ id: 'a', goal: '', ...a }))).toBe(false);
  expect(isCompound({})).toBe(false);
});
