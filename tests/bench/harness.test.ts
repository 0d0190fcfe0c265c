import { countBy, range } from 'es-toolkit';
import { expect, test } from 'vitest';
import { atMost, row, timesFaster, timesSlower } from './figures';
import { scriptFor } from './harness/class-script';
import { exitStatusOf, markdownOf } from './report';

const settings = { learners: [4], pauses: [15, 45], seed: 1, clicks: 30 };
const reportOf = (...results) => ({ host: 'A host', settings, results });

test('a target is judged at its own statistic, on either side of its bound', () => {
  const met = (samples, target) => row('', 's', samples, { against: ['stock', [4, 4, 8]], target }).met;
  expect(met([1, 1, 9], timesFaster(4))).toBe(true);
  expect(met([1, 1.1, 9], timesFaster(4))).toBe(false);
  expect(met([20, 20, 24], timesSlower(3, 'p95'))).toBe(true);
  expect(met([1, 1, 25], timesSlower(3, 'p95'))).toBe(false);
  expect(met([301], atMost(300, 'MB'))).toBe(false);
  expect(row('', 's', range(1, 41)).value).toMatchObject({ median: 20.5, p95: 38 });
  expect(() => row('', 's', [])).toThrow('No sample');
});

test('a failed measure is reported beside the rows that were taken', () => {
  const slow = row('a | b', 's', [2], { against: ['stock', [4]], target: timesFaster(4) });
  const missed = { name: 'plan', seconds: 1, rows: [slow] };
  const report = reportOf(missed, { name: 'echo', seconds: 1, rows: [], failure: 'No ttyd.' });
  expect(markdownOf(report)).toMatch(
    /^\| a \\\| b .* 2\.00× faster .* \*\*no\*\* \|\n\n.*echo failed.*No ttyd/m,
  );
  expect([report, reportOf(missed), reportOf()].map(exitStatusOf)).toEqual([2, 1, 0]);
});

test('each learner has a script of their own, with the edit before the apply', () => {
  const scripts = range(40).map((seat) => scriptFor(seat, settings));
  for (const script of scripts) {
    const kinds = script.map(({ kind }) => kind);
    expect(countBy(kinds, (kind) => kind)).toEqual({ read: 4, edit: 1, plan: 1, apply: 1 });
    expect(kinds.indexOf('edit')).toBeLessThan(kinds.indexOf('apply'));
    for (const { pauseSeconds } of script.slice(1))
      expect(Math.abs(pauseSeconds - 30)).toBeLessThanOrEqual(15);
  }
  expect(new Set(scripts.map((script) => script.findIndex(({ kind }) => kind === 'plan'))).size).toBe(7);
  expect(scriptFor(0, settings)).toEqual(scripts[0]);
  expect(scriptFor(0, { ...settings, seed: 2 })).not.toEqual(scripts[0]);
});
