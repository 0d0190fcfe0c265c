import { mkdtempSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Bundle } from '../../core/lesson/bundle';
import { PreparedSnapshots } from './prepared';

const lesson = (script: string) =>
  ({
    files: [],
    scripts: { setup: script },
    lesson: { setup: 'setup', remember: {}, sandbox: {} },
  }) as unknown as Bundle;

test('a setup’s result is pruned only if no served lesson needs it and nobody has used it lately', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'tfgarden-prepared-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const run = vi.fn(async () => ({ files: new Uint8Array([1]) }));
  const prepared = new PreparedSnapshots(
    folder,
    { images: { 'terraform-1.9': {} }, provide() {} } as any,
    {} as any,
    { run } as any,
  );
  const lessons = [lesson('served'), lesson('an author’s'), lesson('forgotten')] as const;
  for (const bundle of lessons) await prepared.get(bundle);
  for (const name of readdirSync(folder)) utimesSync(join(folder, name), 0, 0);
  await prepared.get(lessons[1]);

  expect(await prepared.prune([lessons[0]], new Date(Date.now() - 60_000))).toBe(1);
  expect(await Promise.all(lessons.map((bundle) => prepared.isReady(bundle)))).toEqual([true, true, false]);
});
