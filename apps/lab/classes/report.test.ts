import { expect, test } from 'vitest';
import type { Happening } from '../../core/attempt/journal';
import type { AttemptStory } from '../store/class-store';
import { Marks } from './marks';

type Line = [minute: number, stepId: string | null, happening: Happening];

const at = (minute: number) => new Date(minute * 60_000);
const story = (from: number, ...lines: Line[]): AttemptStory => ({
  ...{
    id: `from ${from}`,
    memberId: 'm',
    lessonHash: 'h',
    stepId: null,
    finishedAt: null,
    steps: [],
    misses: [],
  },
  createdAt: at(from),
  journal: lines.map(([minute, stepId, happening]) => ({ at: at(minute), stepId, happening })),
});
const outcomes = (...stories: AttemptStory[]) =>
  [...new Marks(stories).byStep.values()].map(({ outcome }) => outcome);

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

test('a wait for a sandbox is no time on the step', () => {
  const { byStep } = new Marks([
    story(0, [10, 'a', arrival], [13, 'a', pass], [20, 'b', arrival], [22, 'b', pass]),
  ]);
  expect([...byStep.values()].map(({ spentMs }) => spentMs / 60_000)).toEqual([3, 2]);
});
