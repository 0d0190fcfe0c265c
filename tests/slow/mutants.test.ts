import { afterAll, beforeAll, expect, test } from 'vitest';
import type { LessonMutants } from '../../apps/lab/proof/mutants/try-mutants';
import type { LessonReport } from '../../apps/lab/proof/prove';
import { tfgarden } from '../support/cli';
import { openTestInstallation } from '../support/lab';

let host: Awaited<ReturnType<typeof openTestInstallation>>;

beforeAll(async () => {
  host = await openTestInstallation();
});
afterAll(() => host?.close());

test('harmful mutants are stopped, and a harmless one passes', async () => {
  const args = ['test', 'legacy-module', '--mutants', '--max-mutants', '5', '--jobs', '1', '--json'];
  const { status, stdout, stderr } = await tfgarden(args, host.installation);
  expect(status, stderr).toBe(0);
  const [report] = JSON.parse(stdout) as LessonMutants[];
  const counted = report?.mutants.filter(({ fate }) => fate !== 'discarded') ?? [];
  expect(new Set(counted.map(({ kind }) => kind)).size).toBe(5);
  expect(counted.filter(({ fate }) => fate.startsWith('stopped'))).toHaveLength(4);
  expect(counted.filter(({ fate }) => fate === 'passed')).toHaveLength(1);
}, 600_000);

test('--quick adds two cases of the repair to the solutions', async () => {
  const { status, stdout, stderr } = await tfgarden(
    ['test', 'legacy-module', '--quick', '--json'],
    host.installation,
  );
  expect(status, stderr).toBe(0);
  const [report] = JSON.parse(stdout) as LessonReport[];
  expect(report?.cases.filter(({ role }) => role !== 'solution')).toMatchObject([
    { step: 'fix', role: 'untouched' },
    { step: 'fix', role: 'reject' },
  ]);
}, 600_000);
