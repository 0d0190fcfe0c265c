import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { mapValues } from 'es-toolkit';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { languagesOf } from '../../core/lesson/languages';
import { parseLessonFile } from './lesson-file';
import { BUNDLED_LESSONS, findLesson, findLessons, formatProblem, loadBundle, loadLesson } from './load';
import { CLEAN, problemsIn, write, YAML } from './test-lesson';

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
  ['Did you mean "fix.sh"?', naming('Fix.sh')],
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

test('one run reports the YAML, the settings, the names and the scripts, and nothing that follows from them', () => {
  const yaml = YAML.replace('title: Fix', 'title: Error: Cycle').replace(
    'fix.sh',
    `gone.sh
    hnits: [{ id: a, txet: 'See {{fact.serial}} and {{fact.cereal}}.' }]
    remembre: { serial: { state: { property: serial } } }
    rejects: [{ answer: fix.sh, by: quite }]
    success: Again.`,
  );
  expect(problemsIn(write({ 'lesson.yaml': yaml }))).toEqual(
    [
      /:8:12: .*Put text in quotes/,
      /:14:5: There is no file gone.sh/,
      /:15:5: .*Did you mean "hints"/,
      /:15:22: .*Did you mean "text"/,
      /:15:55: There is no fact, by this point, named "cereal"/,
      /:16:5: .*Did you mean "remember"/,
      /:17:33: .*Did you mean "quiet"/,
      /:18:5: "success" is given twice/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test.each([
  ['id: quiet', 'id: Quiet', 'Use lower-case'],
  ['id: quiet, ', '', 'id: This setting is missing'],
  ['plan:', 'paln:', 'Did you mean "plan"'],
  [/checks: .*/, 'checks: quiet', 'Expected a list'],
  [/remember: .*/, 'remember: [serial]', 'remember: '],
])('with %s as %j, what names it is not reported too', (good, bad, problem) => {
  const yaml = `${YAML}    rejects: [{ answer: fix.sh, by: quiet }]
story: '{{fact.serial}}'
remember: { serial: { state: { property: serial } } }
`;
  expect(problemsIn(write({ 'lesson.yaml': yaml.replace(good, bad) }))).toEqual([
    expect.stringContaining(problem),
  ]);
});

test('a related lesson that does not exist is a warning', () => {
  const yaml = `${YAML}prerequisites: [cycle-error, cycle-eror]\nnext: [demo, sibling]\n`;
  const folder = write({ 'lesson.yaml': yaml, '../sibling/lesson.yaml': YAML });
  expect(problemsIn(folder)).toEqual([
    expect.stringMatching(/:16:30: warning: .*Did you mean "cycle-error"/),
    expect.stringMatching(/:17:8: warning: "demo" is this lesson itself/),
  ]);
  expect(loadBundle(folder).lesson.next).toEqual(['demo', 'sibling']);
});

test('each unusable starter file is reported, beside what the others show', () => {
  const links = { 'files/a': '../../outside', 'files/b': 'gone' };
  const folder = write({ 'files/main.tf': 'module "a" { source = "a/b/c" }' }, links);
  expect(problemsIn(folder).map((problem) => problem.split(' ')[0])).toEqual([
    'files/a:1:1:',
    'files/b:1:1:',
    'files/main.tf:1:14:',
  ]);
  expect(loadLesson(folder).bundle).toBeUndefined();
});

test.each(['gone', 'outside'])('%s, which is no folder, gives problems and does not throw', (name) => {
  expect(problemsIn(join(write({}), '..', name))).toEqual([
    expect.stringContaining('Cannot read the lesson'),
  ]);
});

test('a lesson.yml is found, and asked to change its name', () => {
  const folder = write({ '../other/lesson.yml': YAML, '../other/fix.sh': '' });
  expect(findLessons([], dirname(folder)).flatMap(problemsIn)).toEqual([
    'lesson.yml:1:1: Rename lesson.yml to lesson.yaml.',
  ]);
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

function examplesIn(section: string): string[] {
  const page = readFileSync(join(BUNDLED_LESSONS, '../docs/lessons.md'), 'utf8');
  const text = page.split(/^## /m).find((part) => part.startsWith(`${section}\n`)) ?? '';
  return [...text.matchAll(/^(`{3,})yaml\n(.*?)^\1$/gms)].map(([, , example = '']) => example);
}

test('the examples in the manual lint', () => {
  const [whole = ''] = examplesIn('The folder');
  expect(parseLessonFile(whole).problems).toEqual([]);
  const kinds = examplesIn('Checks').flatMap((example) => parse(example));
  expect(kinds.length).toBeGreaterThan(10);
  const lesson = parse(whole);
  lesson.steps[0].checks.push(...kinds.map((kind, n) => ({ id: `example-${n}`, message: 'No.', ...kind })));
  expect(parseLessonFile(stringify(lesson)).problems).toEqual([]);
});

test.each([
  'read-the-error',
  'cycle-error',
  'tainted-resource',
  'whitespace-changes',
  'azure-subnet-conflict',
])('%s is in every language of the interface', (slug) =>
  expect(languagesOf(loadBundle(join(BUNDLED_LESSONS, slug))).sort()).toEqual(['en', 'fr', 'ja', 'ru']),
);
