/** For tests: a small lesson in a folder that is removed when the test ends. */
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { onTestFinished } from 'vitest';
import { formatProblem, loadLesson } from './load';

export const YAML = `format: 1
title: Café
summary: Сводка.
minutes: 5
topic: state
steps:
  - id: fix
    title: Fix
    body: |
      One.

      Two.
    success: Done.
    solution: fix.sh
    checks: [{ id: quiet, message: No., plan: { empty: true } }]
`;
export const CLEAN = {
  'lesson.yaml': YAML,
  'fix.sh': 'echo é\n\ntrue\n',
  'files/é/main.tf': '# é\n\n',
  'files/run': '#!/bin/sh\n',
};

export function write(
  files: Record<string, string | Buffer>,
  links: Record<string, string> = {},
  slug = 'demo',
): string {
  const parent = mkdtempSync(join(tmpdir(), 'lessons-'));
  onTestFinished(() => rmSync(parent, { recursive: true }));
  writeFileSync(join(parent, 'outside'), 'private');
  const folder = join(parent, slug);
  for (const [path, content] of Object.entries({ ...CLEAN, ...files })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(folder, path));
  return folder;
}

export function problemsIn(folder: string): string[] {
  return loadLesson(folder).problems.map((problem) =>
    formatProblem({ ...problem, file: relative(folder, problem.file) }),
  );
}
