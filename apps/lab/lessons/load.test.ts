import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { mapValues } from 'es-toolkit';
import { expect, onTestFinished, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { parseLessonFile } from './lesson-file';
import { BUNDLED_LESSONS, findLesson, findLessons, formatProblem, loadBundle, loadLesson } from './load';

const YAML = `format: 1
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
const CLEAN = {
  'lesson.yaml': YAML,
  'fix.sh': 'echo é\n\ntrue\n',
  'files/é/main.tf': '# é\n\n',
  'files/run': '#!/bin/sh\n',
};

function write(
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

test('bundles the text, the scripts and the starter files, and leaves binary files as they are', () => {
  const binary = Buffer.from([0, 13, 10, 255]);
  const { lesson, scripts, files } = loadBundle(
    write({ 'files/a.zip': binary, 'files/.terraform/x': '' }, { 'files/link': '../fix.sh' }),
  );
  expect([lesson.title, lesson.steps[0]?.body]).toEqual(['Café', 'One.\n\nTwo.']);
  expect(scripts).toEqual({ 'fix.sh': CLEAN['fix.sh'] });
  expect(
    files.map(({ path, base64, executable }) => [path, Buffer.from(base64, 'base64'), executable]),
  ).toEqual([
    ['a.zip', binary, false],
    ['link', Buffer.from(CLEAN['fix.sh']), false],
    ['run', Buffer.from('#!/bin/sh\n'), true],
    ['é/main.tf', Buffer.from('# é\n\n'), false],
  ]);
});

test.each([
  ['a byte order mark', mapValues(CLEAN, (text) => `\uFEFF${text}`)],
  ['CRLF', mapValues(CLEAN, (text) => text.replaceAll('\n', '\r\n'))],
  ['blank lines', { 'lesson.yaml': `\n\n${YAML.replace('steps:', '\n  \nsteps:\n')}\n\n` }],
])('%s changes nothing', (_, files) => {
  expect(loadBundle(write(files))).toEqual(loadBundle(write({})));
});

const naming = (script: string) => ({ 'lesson.yaml': YAML.replace('fix.sh', script) });

test.each<[string, Record<string, string | Buffer>, Record<string, string>?]>([
  ['14:5: There is no file gone.sh', naming('gone.sh')],
  ['14:5: ../outside is outside', naming('../outside')],
  ['14:5: /outside is outside', naming('/outside')],
  ['14:5: files is not a file', naming('files')],
  ['14:5: link.sh is a link that leaves', naming('link.sh'), { 'link.sh': '../outside' }],
  ['files/link is a link that leaves', {}, { 'files/link': '../../outside' }],
  ['files/loop is a link to a folder that holds it', {}, { 'files/loop': '.' }],
  ['lesson.yaml is not UTF-8', { 'lesson.yaml': Buffer.from(YAML, 'latin1') }],
  ['fix.sh is not UTF-8', { 'fix.sh': Buffer.from('true', 'utf16le') }],
  ['limit of 1 MB', { 'lesson.yaml': YAML + '#'.repeat(2 ** 20) }],
  ['limit of 20 MB', { 'files/big': Buffer.alloc(20 * 2 ** 20) }],
  ['limit of 2,000 files', Object.fromEntries(Array.from({ length: 1999 }, (_, n) => [`files/${n}`, '']))],
])('refuses with "%s"', (problem, files, links) => {
  const { bundle, problems } = loadLesson(write(files, links));
  expect(bundle).toBeUndefined();
  expect(problems.map(formatProblem)).toEqual([expect.stringContaining(problem)]);
});

test('reports the folder, the scripts and the cross-references together, in order', () => {
  const folder = write(naming('gone.sh\n    passes_with: later'), {}, 'My Lesson');
  expect(loadLesson(folder).problems.map(({ file, line }) => [file, line])).toEqual(
    [1, 14, 15].map((line) => [join(folder, 'lesson.yaml'), line]),
  );
});

test('finds a lesson by slug, folder, file or parent', () => {
  const folder = write({});
  const library = dirname(folder);
  expect(findLessons(['demo', folder, join(folder, 'lesson.yaml'), library], library)).toEqual(
    Array(4).fill(folder),
  );
  expect(() => findLesson('dmeo', library)).toThrow('Did you mean "demo"?');
});

test.each(findLessons([]).map((folder) => basename(folder)))('the bundled lesson %s lints', (slug) => {
  expect(loadLesson(join(BUNDLED_LESSONS, slug)).problems).toEqual([]);
});

function examplesIn(page: string): string[] {
  const text = readFileSync(join(BUNDLED_LESSONS, '../docs', page), 'utf8');
  return [...text.matchAll(/^(`{3,})yaml\n(.*?)^\1$/gms)].map(([, , example = '']) => example);
}

test('the examples in the manual lint', () => {
  const [whole = ''] = examplesIn('lessons.md');
  expect(parseLessonFile(whole).problems).toEqual([]);
  const kinds = examplesIn('checks.md').flatMap((example) => parse(example));
  expect(kinds.length).toBeGreaterThan(10);
  const lesson = parse(whole);
  lesson.steps[0].checks.push(...kinds.map((kind, n) => ({ id: `example-${n}`, message: 'No.', ...kind })));
  expect(parseLessonFile(stringify(lesson)).problems).toEqual([]);
});
