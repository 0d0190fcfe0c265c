import { set } from 'es-toolkit/compat';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { parseLessonFile } from './lesson-file';
import { loadBundle, loadLesson } from './load';
import { problemsIn, write, YAML } from './test-lesson';
import { extendTranslation } from './translation-draft';
import { parseTranslationFile } from './translations';

// Each text that a learner sees starts with EN, but for the goals that are made from ids.
const SOURCE = `format: 1
title: EN title
summary: EN summary
topic: EN topic
minutes: 5
story: EN story {{fact.serial}}
remember: { serial: { state: { property: serial } } }
guards: [{ id: kept, goal: EN guard, message: EN damage, file: { path: a } }]
steps:
  - id: fix
    title: EN step
    body: "EN one\\n\\ntwo"
    hints: [{ id: look, text: EN hint, when: Error }]
    checks:
      - id: pick
        message: EN pick
        question:
          prompt: EN which
          choices: [{ id: a, text: EN a }, { id: b, text: EN b, feedback: EN not b }]
          correct: [a]
      - { id: say, message: EN say, question: { prompt: EN what, correct: [cycle] } }
      - id: tried
        message: EN trial
        trial: { cloud: copy, script: fix.sh, checks: [{ id: inner, message: EN inner, file: { path: a } }] }
    success: EN done
    solution: fix.sh
recap:
  text: EN recap
  commands: [{ command: ls, purpose: EN first }, { command: ls, purpose: EN second }]
  concepts: [{ name: EN name, text: EN concept }]
reading: [{ title: EN reading, url: 'https://example.org/' }]
`;

function extended(source: string, text?: string) {
  const { lesson } = parseLessonFile(source);
  if (!lesson) throw new Error('The lesson has errors.');
  const translation = text && parseTranslationFile(text).draft;
  return extendTranslation(lesson, translation ? { text, translation } : undefined);
}
const RUSSIAN = extended(SOURCE).text.replaceAll(/TRANSLATE\s+(EN )?/g, 'RU ');
const folderWith = (overlay: string, source = SOURCE) =>
  write({ 'lesson.yaml': source, 'lesson.ru.yaml': overlay });

test('every text can be translated, and nothing else changes', () => {
  const { bundle, problems } = loadLesson(folderWith(RUSSIAN));
  expect(problems).toEqual([]);
  const spelt = SOURCE.replaceAll('EN ', 'RU ')
    .replace('id: pick', 'id: pick\n        goal: RU Pick')
    .replace('id: say', 'id: say, goal: RU Say')
    .replace('id: tried', 'id: tried\n        goal: RU Tried')
    .replace('id: inner', 'id: inner, goal: RU Inner');
  expect(bundle?.translations).toEqual({ ru: parseLessonFile(`${spelt}language: ru`).lesson });
  expect(bundle?.lesson).toEqual(parseLessonFile(SOURCE).lesson);
});

test('a fresh draft shows the original, and one warning counts its texts', () => {
  const { text, waiting } = extended(SOURCE);
  const { bundle, problems } = loadLesson(folderWith(text));
  expect(bundle?.translations?.ru).toEqual({ ...bundle?.lesson, language: 'ru' });
  const message = `${waiting} texts are not translated, of which the first is title. Translate each text that starts with TRANSLATE, and delete that word.`;
  expect(problems).toMatchObject([{ line: 1, message }]);
});

test('marked and absent texts share a warning, at the first of them', () => {
  const overlay = RUSSIAN.replace('story: RU', 'story: TRANSLATE').replace(/ +success: RU.*\n/, '');
  expect(problemsIn(folderWith(overlay))).toEqual([
    expect.stringMatching(
      /^lesson.ru.yaml:4:1: warning: 2 texts .* first is story. Run `tfgarden translate /,
    ),
  ]);
});

test('a translated short answer passes in every language', () => {
  const overlay = extended(SOURCE, RUSSIAN.replace('prompt: RU what', '$&\n          correct: [цикл]')).text;
  const { bundle, problems } = loadLesson(folderWith(overlay));
  expect(problems).toEqual([]);
  for (const lesson of [bundle?.lesson, bundle?.translations?.ru])
    expect(lesson?.steps[0]?.checks[1]?.question?.correct).toEqual(['cycle', 'цикл']);
});

test('a stale text stays, and the stamp that lint prints clears the warning', () => {
  const source = SOURCE.replace('EN hint', 'EN better hint');
  const folder = folderWith(extended(source, RUSSIAN).text, source);
  const [problem = '', ...others] = problemsIn(folder);
  expect([problem, others]).toEqual([
    expect.stringMatching(/^lesson.ru.yaml:\d+:9: warning: .*is stale/),
    [],
  ]);
  expect(loadBundle(folder).translations?.ru?.steps[0]?.hints[0]?.text).toBe('RU hint');
  const restamped = RUSSIAN.replace(/(?<=hints.look.text: )\w+/, problem.slice(-7, -1));
  expect(problemsIn(folderWith(restamped, source))).toEqual([]);
});

test('extending keeps texts and comments, and adds only what is new', () => {
  const source = SOURCE.replace('hints: [', 'hints: [{ id: new, text: EN new }, ');
  const { text, waiting } = extended(source, RUSSIAN.replace('steps:', '# Mine.\nsteps:'));
  expect([waiting, text.includes('# Mine.')]).toEqual([1, true]);
  expect(extended(source, text).text).toBe(text);
  const { bundle, problems } = loadLesson(folderWith(text.replace('TRANSLATE EN', 'RU'), source));
  expect(problems).toEqual([]);
  expect(bundle?.translations?.ru?.steps[0]?.hints.map((hint) => hint.text)).toEqual(['RU new', 'RU hint']);
});

test.each<[string | RegExp, string, string[], string]>([
  [/story: RU.*\n/, '', ['1:1: warning: 1 text is not translated: story. Run'], 'EN story {{fact.serial}}'],
  ['fact.serial', 'fact.cerial', ['4:19: warning: There is no fact'], 'EN story {{fact.serial}}'],
  ['{{fact.serial}}', '![a](a.png)', ['4:17: warning: There is no file a.png'], 'RU story ![a](a.png)'],
  [
    'id: look',
    'id: lok',
    ['not translated: steps.fix.hints.look.text', 'Did you mean "look"?'],
    'RU story {{fact.serial}}',
  ],
  ['prompt: RU which', '$&\n          correct: [b]', ['by its choices’ ids'], 'RU story {{fact.serial}}'],
  [/stamps:.*/s, '', ['There is no stamp for title and'], 'RU story {{fact.serial}}'],
])('with %s as %j, warns and is still served', (good, bad, problems, story) => {
  const folder = folderWith(RUSSIAN.replace(good, bad));
  expect(problemsIn(folder)).toEqual(problems.map((problem) => expect.stringContaining(problem)));
  const russian = loadBundle(folder).translations?.ru;
  expect([russian?.story, russian?.steps[0]?.checks[0]?.question?.correct]).toEqual([story, ['a']]);
});

test.each([
  ['lesson.ru.yaml', 'title: [', 'lesson.ru.yaml:1:'],
  [
    'lesson.ru.yaml',
    'setup: fix.sh',
    'lesson.ru.yaml:1:1: Unknown setting "setup". A translation holds only text',
  ],
  ['lesson.ru.yaml', 'language: de', 'says "ru"'],
  ['lesson.ru.yaml', Buffer.from('title: a', 'utf16le'), 'not UTF-8'],
  ['lesson.old.yaml', 'title: a', '"old" is not a language’s tag'],
  ['lesson.bak.yaml', 'title: a', '"bak" is not a language’s tag'],
  ['lesson.en.yaml', 'title: a', 'already in "en"'],
  ['lesson.RU.yml', 'title: a', 'name it lesson.ru.yaml'],
  ['lesson.pt_BR.yaml', 'title: a', 'name it lesson.pt-BR.yaml'],
])('%s with %j leaves the original served alone', (name, text, problem) => {
  const folder = write({ 'lesson.yaml': YAML, [name]: text });
  expect(problemsIn(folder)).toContainEqual(expect.stringContaining(problem));
  expect(loadBundle(folder)).toEqual(loadBundle(write({})));
});

test.each([
  'guards: &all [{ id: kept, message: RU m }]\nsteps: [{ id: fix, checks: *all }]',
  'guards: [&one { id: kept, message: RU m }]\nsteps: [{ id: fix, checks: [{ <<: *one }] }]',
])('extends a translation with aliases: %j', (overlay) => {
  const { steps, guards } = parse(extended(SOURCE, overlay).text);
  expect(guards).toEqual([{ id: 'kept', message: 'RU m', goal: 'TRANSLATE EN guard' }]);
  expect(steps[0].checks.slice(0, 2)).toMatchObject([{ id: 'kept', message: 'RU m' }, { id: 'pick' }]);
  expect(steps[0].checks[0].goal).toBeUndefined();
});

function pathsIn(node: unknown, path: string[] = []): string[][] {
  const entries = typeof node === 'object' ? Object.entries(node ?? {}) : [];
  return entries.flatMap(([key, inner]) => [[...path, key], ...pathsIn(inner, [...path, key])]);
}

test('with any setting of either file replaced, the problems are worded for an author', () => {
  const junk = fc.constantFrom<unknown>(undefined, null, 1, 'x y', [], [null], {}, { a: [{}] });
  const damaged = (text: string) =>
    fc
      .tuple(fc.constantFrom(...pathsIn(parse(text))), junk)
      .map(([path, value]) => stringify(set(parse(text), path, value)));
  const source = `${SOURCE}next: [cycle-error]\nsandbox: { engine: terraform, clouds: [aws] }\nintended: [{ file: a, finding: lock }]`;
  const pairs = fc.oneof(
    fc.tuple(damaged(RUSSIAN), fc.constant(source)),
    fc.tuple(fc.constant(RUSSIAN), damaged(source)),
  );
  fc.assert(
    fc.property(pairs, (pair) => {
      const { bundle, problems } = loadLesson(folderWith(...pair));
      expect(bundle ?? problems.find(({ severity }) => severity === 'error')).toBeDefined();
      expect(problems.map(({ message }) => message).join()).not.toMatch(
        /undefined|is not a function|not iterable/,
      );
    }),
    { seed: 1, numRuns: 100 },
  );
});
