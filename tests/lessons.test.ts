import { basename } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { findLessons } from '../apps/lab/lessons/load';
import { tfgarden } from './support/cli';
import { openTestInstallation } from './support/lab';

let host: Awaited<ReturnType<typeof openTestInstallation>>;

beforeAll(async () => {
  host = await openTestInstallation();
});
afterAll(() => host?.close());

test.each(findLessons([]).map((folder) => basename(folder)))(
  '%s is proved, and each of its checks and guards can miss',
  async (slug) => {
    const { status, stdout, stderr } = await tfgarden(['test', slug, '--json'], host.installation);
    expect(status, stderr).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject([{ lesson: slug, proved: true, skipped: [], neverMissed: [] }]);
  },
  1_200_000,
);
