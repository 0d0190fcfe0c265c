import { expect, test } from 'vitest';
import type { Happening } from '../../core/attempt/journal';
import { recordOf } from '../../core/attempt/record';
import type { Lesson } from '../../core/lesson/schema';
import type { AttemptStory } from '../store/class-store';
import { gradeOf, memberRowOf } from './report';

type Line = [minute: number, stepId: string | null, happening: Happening];

const at = (minute: number) => new Date(minute * 60_000);
const story = (from: number, ...lines: Line[]): AttemptStory => ({
  ...{
    id: `from ${from}`,
    memberId: 'm',
    lessonHash: 'h',
    stepId: null,
    finishedAt: null,
    isRunning: false,
    steps: {},
    misses: [],
  },
  createdAt: at(from),
  journal: lines.map(([minute, stepId, happening]) => ({ at: at(minute), stepId, happening })),
});
const outcomes = (...stories: AttemptStory[]) =>
  [...recordOf(stories, at(60)).values()].map(({ outcome }) => outcome);

const [pass, skip, arrival] = [{ kind: 'pass' }, { kind: 'skip' }, { kind: 'arrival' }] as const;
const solution = { kind: 'solution', applied: false } as const;

test('a solution counts if it was seen before the first pass, in any attempt', () => {
  expect(outcomes(story(0, [1, 'a', pass], [2, 'a', solution], [3, 'a', pass]))).toEqual(['alone']);
  expect(outcomes(story(0, [5, 'a', pass]), story(1, [2, 'a', solution]))).toEqual(['solution']);
});

test('going back reopens the skipped steps, but their solutions have been seen', () => {
  const undone: Line[] = [
    [1, 'a', skip],
    [2, 'b', skip],
    [3, 'c', skip],
    [4, null, { kind: 'rewind', to: 'b' }],
  ];
  expect(outcomes(story(0, ...undone))).toEqual(['skipped', undefined, undefined]);
  expect(outcomes(story(0, ...undone, [5, 'b', pass]))).toEqual(['skipped', 'solution', undefined]);
});

test('going back in one attempt leaves the skips of another', () => {
  const again = story(2, [3, 'a', skip], [4, null, { kind: 'rewind', to: 'a' }]);
  expect(outcomes(story(0, [1, 'a', skip]), again)).toEqual(['skipped']);
});

test.each<Happening>([skip, { kind: 'solution', applied: true }])(
  'damage that an undo of a $kind brings back counts once, and again after a rewind',
  (shortcut) => {
    const damage: Happening = { kind: 'damage', guards: ['g'] };
    const damageAfter = (back: Happening) =>
      recordOf(
        [story(0, [1, 'a', damage], [2, 'a', shortcut], [3, null, back], [4, 'a', damage])],
        at(60),
      ).get('a')?.damage;
    expect(damageAfter({ kind: 'rewind', to: 'a', undo: true })).toBe(1);
    expect(damageAfter({ kind: 'rewind', to: 'a' })).toBe(2);
  },
);

test('a wait for a sandbox is no time on the step', () => {
  const byStep = recordOf(
    [story(0, [10, 'a', arrival], [13, 'a', pass], [20, 'b', arrival], [22, 'b', pass])],
    at(60),
  );
  expect([...byStep.values()].map(({ spentMs }) => spentMs / 60_000)).toEqual([3, 2]);
});

const lesson = { steps: [{ id: 'a' }] } as Lesson;
const graded = (...lines: Line[]) => gradeOf(lesson, memberRowOf([story(0, ...lines)], at(60)));

test('a pass after a skip that was undone is one with the solution', () => {
  const undo = { kind: 'rewind', to: 'a', undo: true } as const;
  expect(graded([1, 'a', skip], [2, null, undo])).toMatchObject({ result: 'unfinished', skipped: 0 });
  expect(graded([1, 'a', skip], [2, null, undo], [3, 'a', pass])).toMatchObject({
    result: 'solution',
    alone: 0,
    solution: 1,
    skipped: 0,
  });
});

test('a hint that is opened after the first pass does not count', () => {
  expect(
    graded([1, 'a', pass], [2, null, { kind: 'rewind', to: 'a' }], [3, 'a', { kind: 'hint', id: 'look' }]),
  ).toMatchObject({ result: 'alone', hints: 0 });
});

test('an applied solution counts though it was never shown', () => {
  expect(graded([1, 'a', { kind: 'solution', applied: true }], [2, 'a', pass]).result).toBe('solution');
});

test('a guard that breaks again is one incident, until the work has gone back', () => {
  const damage: Happening = { kind: 'damage', guards: ['kept'] };
  const twice: Line[] = [
    [1, 'a', damage],
    [2, 'a', damage],
  ];
  expect(graded(...twice).damage).toBe(1);
  expect(graded(...twice, [3, 'a', { kind: 'rewind', to: 'a' }], [4, 'a', damage]).damage).toBe(2);
});

test('the time on a step runs on while its sandbox does', () => {
  const open = { ...story(0, [0, 'a', arrival]), stepId: 'a' };
  const spent = (isRunning: boolean) =>
    gradeOf(lesson, memberRowOf([{ ...open, isRunning }], at(15))).spentMs;
  expect([spent(true), spent(false)]).toEqual([15 * 60_000, 0]);
});
