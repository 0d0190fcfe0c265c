import { basename } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { findLessons, loadBundle } from '../../apps/lab/lessons/load';
import { tfgarden } from '../support/cli';
import { openTestInstallation } from '../support/lab';

let host: Awaited<ReturnType<typeof openTestInstallation>>;

beforeAll(async () => {
  host = await openTestInstallation();
});
afterAll(() => host?.close());

test('every lesson is proved, and each of its checks and guards can miss', async () => {
  const { status, stdout, stderr } = await tfgarden(['test', '--json'], host.installation);
  expect(status, stderr).toBe(0);
  // One with an image of its own is proved only where that has been built.
  const isLeftOut = (folder: string) =>
    loadBundle(folder).lesson.sandbox.image && stderr.includes(`${basename(folder)}: left out`);
  expect(JSON.parse(stdout)).toMatchObject(
    findLessons([])
      .filter((folder) => !isLeftOut(folder))
      .map((folder) => ({
        lesson: basename(folder),
        proved: true,
        skipped: [],
        neverMissed: [],
      })),
  );
}, 7_200_000);

test('cycle-error is proved under OpenTofu too', async () => {
  const args = ['test', 'cycle-error', '--engine', 'opentofu', '--json'];
  const { status, stdout, stderr } = await tfgarden(args, host.installation);
  expect(status, stderr).toBe(0);
  const [report] = JSON.parse(stdout);
  expect(report).toMatchObject({ proved: true, skipped: [], neverMissed: [] });
  const transcripts = report.cases.map(({ transcript }) => transcript).join('\n');
  expect(transcripts).toContain('OpenTofu has been successfully initialized');
  expect(transcripts).not.toContain('Terraform has been successfully initialized');
}, 1_200_000);
