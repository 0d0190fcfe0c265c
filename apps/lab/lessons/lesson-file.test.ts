import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { parseLessonFile } from './lesson-file';
import { BUNDLED_LESSONS } from './load';

const LESSON = `format: 1
title: Title
summary: Summary.
minutes: 5
topic: state
steps:
  - id: fix
    title: Fix
    body: Body.
    success: Done.
    solution: fix.sh
    checks:
      - id: quiet
        message: Not yet.
        plan: { empty: true }
`;
const problems = (text: string) =>
  parseLessonFile(text).problems.map(({ line, column, message }) => `${line}:${column} ${message}`);
const withCheck = (kind: string) => LESSON.replace('plan: { empty: true }', () => kind);

test.each([
  ['empty: true', 'empty: yes', '15:17 steps[0].checks[0].plan.empty: Expected true or false.'],
  ['topic: state', 'topic: state\nsetpu: a.sh', '6:1 Unknown setting "setpu". Did you mean "setup"?'],
  ['    success: Done.\n', '', '7:5 steps[0].success: This setting is missing.'],
  ['topic: state', 'topic: state\nsandbox: { image: My Image }', '6:12 sandbox.image: Give an image’s name'],
  ['format: 1', 'format: 2', '1:1 format: This version of tfgarden reads format 1.'],
  ['title: Title', 'title: 404', '2:1 title: Expected text. Put it in quotes'],
  ['Not yet.', 'Error: Cycle', /^14:18 .* Put text in quotes if it holds ": "/],
  ['Not yet.', '`plan` fails', /^14:18 .* Put text in quotes/],
  ['Not yet.', '!important now', /^14:18 .* Put text in quotes/],
  ['Not yet.', 'It shows # whitespace changes', '14:9 A # starts a comment'],
  ['Not yet.', '# whitespace changes', '14:9 steps[0].checks[0].message: This is empty.'],
  ['empty: true', 'address: *aws_vpc.*', '15:26 There is no anchor &aws_vpc.* above.'],
  ['empty: true', 'output: a, equals: {{fact.a}}', '15:37 YAML reads this as a map.'],
  ['empty: true', 'output: a, includes: 000000000000', '15:38 YAML reads 000000000000 as the number 0.'],
  ['empty: true', 'address: t.a, action: replaced', 'Did you mean "replace"?'],
  [
    'Body.',
    'Body.\n    hints: [{ id: a, text: Wait, then plan }]',
    '10:34 Unknown setting "then plan". Inside { }',
  ],
  ['    title: Fix', '\ttitle: Fix', '8:1 Indent with spaces'],
  ['    body:', '\tbody:', '9:1 Indent with spaces'],
  ['  - id: fix', '  – id: fix', 'with a plain hyphen'],
  ['topic: state', 'topic:state', '5:1 Follow a setting’s name with a plain colon and a space'],
  ['topic: state', 'topic: "state', '5:8 Missing closing "quote'],
  ['topic: state', '\u200Btopic: state', 'Unknown setting "‹invisible character›topic"'],
  ['title: Title', 'title: “Error: Cycle”', 'does not take curly quotes'],
  ['Done.', "'It's done.'", 'Put the whole text in single quotes'],
  ['empty: true', 'counts: { add: 0, destory: 0 }', 'Did you mean "destroy"?'],
  ['empty: true', 'counts: { add: 0, destroy:0 }', 'Put a space after the colon'],
  ['minutes: 5', 'minutes: 5 min', '4:1 minutes: Expected a number'],
  ['topic: state', 'topic:\u00A0state', '5:1 This line has a no-break space.'],
  ['minutes: 5', 'minutes: 5\nminutes: 6', '5:1 "minutes" is given twice.'],
  ['topic: state', '---\ntopic: state', '5:1 A lesson is one YAML document.'],
  [LESSON, '', '1:1 The lesson: This is empty.'],
])('in place of %j, explains %j', (good, bad, problem) => {
  expect(problems(LESSON.replace(good, bad))).toEqual([
    expect.toSatisfy((found: string) =>
      typeof problem === 'string' ? found.includes(problem) : problem.test(found),
    ),
  ]);
});

test.each([
  ['“Title”', 'keeps curly quotes'],
  ['Rule #1', 'A # starts a comment'],
  ['&more words', 'takes &more for an anchor'],
])('warns of the title %s, and reads the lesson', (title, problem) => {
  const { lesson, problems } = parseLessonFile(LESSON.replace('Title', title));
  expect(problems).toMatchObject([
    { line: 2, severity: 'warning', message: expect.stringContaining(problem) },
  ]);
  expect(lesson).toBeDefined();
});

test('takes any line break, and names a tab', () => {
  expect(parseLessonFile(LESSON.replaceAll('\n', '\r')).lesson?.steps[0]?.body).toBe('Body.');
  expect(problems(LESSON.replaceAll('  ', '\t'))[0]).toContain('does not allow tabs');
});

test('reports no more than 200 problems', () => {
  expect(problems(LESSON + Array.from({ length: 300 }, (_, n) => `k${n}: 1\n`).join(''))).toHaveLength(200);
});

test('reports every problem of the settings at once', () => {
  const text = LESSON.replace('minutes: 5', 'minutes: 0').replace('body', 'bdy').replace('empty: true', '');
  expect(
    parseLessonFile(text)
      .problems.map(({ line }) => line)
      .sort((a, b) => a - b),
  ).toEqual([4, 9, 15]);
});

test.each([
  ['file: { path: a, includes: [] }', 'Give something to look for'],
  ['file: { path: a, includes: [a, ""] }', 'Give something to look for'],
  ['file: { path: a, matches: "a|" }', 'matches any text'],
  ['file: { path: a, matches: "(" }', 'Not valid as a regular expression'],
  ['file: { path: a, query: "a[", equals: 1 }', 'Not valid JMESPath'],
  ['file: { path: a, query: a }', 'query needs equals'],
  ['file: { path: a, same_policy: { Effect: Allow } }', 'Give an IAM policy'],
  ['file: { path: /etc/hosts }', 'Checks see only'],
  ['all: []', 'Too small'],
  ['plan: { counts: {} }', 'at least one count'],
  ['plan: { empty: true, address: t.a }', 'only one of empty and address'],
  ['plan: { empty: true, action: create }', 'action needs address'],
  ['plan: { address: t.a, equals: 1 }', 'equals needs attribute or output'],
  ['plan: { saved: p, empty: true, vars: { a: 1 } }', 'vars has no effect beside saved'],
  ['diagnostics: { command: validate, vars: { a: 1 } }', 'vars needs command: plan'],
  ['state: { address: module.m, is: absent }', 'Give a resource'],
  ['state: { address: "t.a[key]", is: absent }', 'Give a resource'],
  ['not: { config: { address: t.a, refers_to: t.b.id } }', 'no key or attribute'],
  ['cloud: { call: a b, error: Gone, equals: 1 }', 'equals has no effect beside error'],
  ['cloud: { call: a b, includes: x }', 'includes needs query'],
  ['command: { program: terraform, args: [state show] }', 'each word as an item'],
])('refuses the check %s', (kind, problem) => {
  expect(problems(withCheck(kind))).toEqual([expect.stringContaining(problem)]);
});

test.each([
  'file: { path: ~/a, matches: "^$", equals: "" } # comment',
  'state: { address: \'module.m["a"].data.t.b[0]\', is: absent }',
  'config: { address: module.m.module.n, refers_to: data.t.a }',
  'command: { program: jq, args: ["keys | length"] }',
  '<<: { plan: { empty: true } }',
])('accepts the check %s', (kind) => {
  expect(problems(withCheck(kind))).toEqual([]);
});

const check = (more: object = { plan: { empty: true } }, id = 'quiet') => ({ id, message: 'No.', ...more });
const step = (id: string, more = {}) => ({
  id,
  title: 'T',
  body: 'B',
  success: 'S',
  solution: 's.sh',
  checks: [check()],
  ...more,
});
const lesson = (more: object) =>
  stringify({ format: 1, title: 'T', summary: 'S', minutes: 1, topic: 't', steps: [step('a')], ...more });
const remember = { serial: { state: { property: 'serial' } } };
const asking = (correct: string[], feedback?: string) => ({
  checks: [
    check({
      question: {
        prompt: '?',
        correct,
        choices: [
          { id: 'yes', text: 'Y', feedback },
          { id: 'no', text: 'N' },
        ],
      },
    }),
  ],
});
const usesFact = check({ file: { path: 'a', equals: { fact: 'serial' } } }, 'uses');

test.each<[object, string]>([
  [{ steps: [step('a'), step('a')] }, '"a" is used twice'],
  [{ guards: [check()] }, '"quiet" is used twice'],
  [{ guards: [{ ...check(undefined, 'g'), steps: ['b'] }] }, 'no step "b"'],
  [{ guards: [check({ not: { command: { program: 'git' } } }, 'g')] }, 'cannot rest on a command'],
  [
    { guards: [usesFact], steps: [step('a'), step('b', { remember })] },
    'no fact, by this point, named "serial"',
  ],
  [{ steps: [step('a', { checks: [usesFact] }), step('b', { remember })] }, 'named "serial"'],
  [{ remember, story: '{{fact.Serial}}' }, 'Did you mean "serial"?'],
  [{ remember, summary: '{{fact.serial}}' }, 'cannot quote a fact'],
  [{ remember: { a: { state: { address: 't.a', output: 'o' } } } }, 'address needs attribute'],
  [
    {
      remember,
      steps: [step('a', { checks: [check({ trial: { cloud: 'copy', script: 't.sh', remember } })] })],
    },
    'already has a fact',
  ],
  [{ steps: [step('a', { rejects: [{ answer: 'x.sh', by: 'quite' }] })] }, 'Did you mean "quiet"?'],
  [{ steps: [step('a'), step('b', { passes_with: 'a' })] }, 'no later step "a"'],
  [{ steps: [step('a', { passes_with: 'b' }), step('b', { remember })] }, 'a setup or facts of its own'],
  [{ steps: [step('a', { passes_with: 'b' }), step('b', asking(['no']))] }, 'it asks a question'],
  [{ steps: [step('a', asking(['maybe']))] }, 'no choice "maybe"'],
  [{ steps: [step('a', asking(['yes', 'no']))] }, 'Every choice is correct'],
  [{ steps: [step('a', asking(['yes'], 'Right.'))] }, 'only for a wrong choice'],
  [{ steps: Array.from({ length: 101 }, (_, n) => step(`s${n}`)) }, 'at most 100 steps'],
])('cross-reference %# is a problem', (more, problem) => {
  expect(problems(lesson(more))).toEqual([expect.stringContaining(problem)]);
});

const lines = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => line(n)).join('\n');

test.each([
  [
    'runaway aliases',
    `a0: &a0 [x]\n${lines(30, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`)}`,
    'at most 100 times',
  ],
  ['many aliases', lines(5000, (n) => `a${n}: [&a${n} x, *a${n}]`), 'limit of 1,000 aliases'],
  ['a megabyte of list', `a: [${'a,'.repeat(500_000)}]`, 'limit of 100,000 YAML tokens'],
  ['a megabyte of escapes', `a: "${'\\q'.repeat(500_000)}"`, 'limit of 100,000 YAML tokens'],
  [
    'a long list in many places',
    `a: &a [${'a,'.repeat(1000)}]\nb: [${'*a,'.repeat(50)}]`,
    'limit of 20,000 values',
  ],
  ['an alias in itself', 'a: &a [*a]', 'at most 40 deep'],
  ['deep lists', `a: ${'['.repeat(50_000)}${']'.repeat(50_000)}`, 'at most 40 deep'],
  ['deep maps', lines(900, (n) => `${' '.repeat(n)}not:`), 'at most 40 deep'],
])('names the limit on %s', (_, text, limit) => {
  expect(problems(text)[0]).toContain(limit);
});

test('a damaged file gives a lesson or problems inside the file, and never throws', () => {
  const original = readFileSync(`${BUNDLED_LESSONS}/cycle-error/lesson.yaml`, 'utf8');
  const insertion = fc.constantFrom(
    '',
    ...'\n\t"\':-#&*!|>{}[],?%\0é',
    '<<: ',
    ': null',
    '!!binary ',
    '__proto__: ',
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(12), insertion), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(fc.constantFrom(LESSON, LESSON, original), edits, (start, some) => {
      const text = some.reduce(
        (now, [at, cut, added]) => now.slice(0, at % now.length) + added + now.slice((at % now.length) + cut),
        start,
      );
      const parsed = parseLessonFile(text);
      expect(parsed.lesson ?? parsed.problems[0]).toBeDefined();
      for (const { line } of parsed.problems) expect(line).toBeLessThanOrEqual(text.split('\n').length);
    }),
    { seed: 1, numRuns: 200 },
  );
});
