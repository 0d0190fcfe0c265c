import { expect, test } from 'vitest';
import type { Bundle } from '../../core/lesson/bundle';
import type { Happening } from '../../core/attempt/journal';
import { debriefOf } from './debrief';

const step = (id: string) => ({
  id,
  title: `Step ${id}`,
  hints: [{ id: 'h', text: 'A hint.' }],
  solution: 's',
  checks: [{ id: 'why', question: { prompt: 'Why?', correct: ['drift'] } }],
});
const bundle = {
  lesson: { guards: [{ id: 'g', message: 'It is gone.' }], steps: [step('a'), step('b')] },
  scripts: { s: 'true\nanswer why drift\n' },
} as unknown as Bundle;
const minute = (count: number) => new Date(count * 60_000);

function debrief(entries: [number, string | null, Happening][], hints: string[] = []) {
  return debriefOf(
    bundle,
    { facts: {}, finishedAt: minute(1000) },
    {
      createdAt: minute(0),
      stepId: null,
      isRunning: false,
      steps: {
        a: { replies: {}, passedAt: minute(3), ahead: false, skipped: false, solutionShown: false, hints },
      },
      journal: entries.map(([at, stepId, happening]) => ({ at: minute(at), stepId, happening })),
    },
  );
}

test('time goes to the step that it was spent on, without breaks or time after the end', () => {
  const { steps, totals, journal } = debrief([
    [2, 'a', { kind: 'command', command: 'false', exitCode: 1, durationMs: 60_000 }],
    [3, 'a', { kind: 'pass' }],
    [900, 'b', { kind: 'solution', applied: false }],
    [901, 'b', { kind: 'solution', applied: true }],
    [902, 'b', { kind: 'pass' }],
    [910, null, { kind: 'rewind', to: 'b' }],
    [914, 'b', { kind: 'damage', guards: ['g', 'since-removed'] }],
  ]);
  expect(steps.map(({ spentMs }) => spentMs / 60_000)).toEqual([3, 6]);
  expect(steps[0]?.moments[0]?.at).toBe(minute(1).toISOString());
  expect(steps[1]?.moments.slice(-2)).toMatchObject([
    { to: 'Step b' },
    { messages: ['It is gone.', 'since-removed'] },
  ]);
  expect(totals).toMatchObject({ commands: 1, failures: 1, solutions: 1, rewinds: 1, damage: 2 });
  expect(journal).toBe('whole');
});

test('what came before the journal is told from the step’s progress, and the gap is admitted', () => {
  const { steps, journal } = debrief([[5, 'b', { kind: 'pass' }]], ['h']);
  expect(steps[0]?.moments).toEqual([
    { kind: 'hint', text: 'A hint.' },
    { kind: 'pass', at: minute(3).toISOString() },
  ]);
  expect(journal).toBe('partial');
});

test('the reference is what a learner could type, with the replies apart', () => {
  expect(debrief([]).steps[0]).toMatchObject({
    solution: 'true',
    replies: [{ prompt: 'Why?', reply: 'drift' }],
  });
});

test('an undo is told in the step whose solution it took back, and is no rewind', () => {
  const { steps, totals } = debrief([
    [1, 'a', { kind: 'solution', applied: true }],
    [2, 'a', { kind: 'pass' }],
    [3, 'b', { kind: 'rewind', to: 'a', undo: true }],
  ]);
  expect(steps.map(({ moments }) => moments.map(({ kind }) => kind))).toEqual([
    ['solution', 'pass', 'undo'],
    [],
  ]);
  expect(totals.rewinds).toBe(0);
});
