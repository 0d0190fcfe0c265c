import { expect, test } from 'vitest';
import { loadBundle, loadLesson } from './load';
import { problemsIn, write, YAML } from './test-lesson';

const PICTURE = Buffer.from([0x89, 13, 10, 0]);
const withBody = (markdown: string, files = {}, links = {}) =>
  write(
    {
      'lesson.yaml': YAML.replace('Two.', markdown.replaceAll('\n', '\n      ')),
      'art/a b.PNG': PICTURE,
      ...files,
    },
    links,
  );

test.each([
  '![Net](art/a%20b.PNG)',
  '![Net](<./x/../art/a b.PNG> "Title")',
  '![Net][net]\n\n[net]: art/a%20b.PNG',
  '| a |\n| - |\n| ![Net](art/a%20b.PNG) |',
  ':::aside\n![Net](art/a%20b.PNG?v=2)\n:::',
])('bundles the picture in %j', (markdown) => {
  const { bundle, problems } = loadLesson(withBody(markdown));
  expect(problems).toEqual([]);
  expect(bundle?.pictures).toEqual({
    'art/a b.PNG': { type: 'image/png', base64: PICTURE.toString('base64') },
  });
});

test.each([
  '`![a](art/a b.PNG)`',
  '```text\n![a](art/a b.PNG)\n```',
  '\\![a](art/a b.PNG)',
  '`![a](gone.png)`',
  '```text\n![a](gone.png)\n```',
  '```hcl file="../my notes/main.tf" run\n```',
])('has no problem with %j', (markdown) => {
  expect(problemsIn(withBody(markdown))).toEqual([]);
});

test.each([
  ['`![a](gone.png)`\nSee ![a](gone.png)', '13:11: warning: There is no file gone.png'],
  ['![a](https://example.org/a.png)', '12:7: warning: Pages fetch no picture from elsewhere'],
  ['![a](//example.org/a.png)', 'from elsewhere'],
  [
    'See ![a](art/a b.PNG)',
    '12:11: warning: This shows as text, since the picture’s path has a space. Write ![a](<art/a b.PNG>), or',
  ],
  ['![`a` b](Shot (1).png "Title")', 'Write ![`a` b](<Shot (1).png> "Title"), or'],
  ['`![a](a b.png)`\n![a](a b.png)', '13:7: warning: This shows as text'],
  ['![a](fix.sh)', 'not a picture of a known kind'],
  ['![a](big.png)', 'limit of 2 MB'],
  [
    '```hcl flie=main.tf\n```',
    '12:7: warning: Unknown fence flag "flie=main.tf". Did you mean "file=main.tf"?',
  ],
  ['```hcl file = main.tf\n```', 'Did you mean "file=PATH"?'],
  ['```bash Run\n```', 'Did you mean "run"?'],
  ['{{facts.serial}}', 'Did you mean {{fact.serial}}?'],
  ['```run\n```', 'Name the language first'],
])('warns of %j, and still loads', (markdown, problem) => {
  const folder = withBody(markdown, { 'big.png': Buffer.alloc(2 ** 21 + 1) });
  expect(problemsIn(folder)).toEqual([expect.stringContaining(problem)]);
  expect(loadBundle(folder).pictures).toBeUndefined();
});

test('names the limit on a text that is too long to search', () => {
  expect(problemsIn(withBody('!['.repeat(20_000)))).toEqual([
    expect.stringContaining('limit of 20,000 characters'),
  ]);
});

test('Markdown that nests without end is a warning', () => {
  expect(problemsIn(withBody(`${'>'.repeat(15_000)} ![a](a.png)`))).toEqual([
    expect.stringContaining('nests too deeply'),
  ]);
});

test.each(['../../x', '/tmp/x', '~/../x', 'folder/', ''])('warns of a fence with file=%s', (path) => {
  expect(problemsIn(withBody(`\`\`\`hcl file=${path}\n\`\`\``))).toEqual([
    expect.stringMatching(/12:7: warning: file=.* must name a file under \/home\/student/),
  ]);
});

test.each([
  ['../outside.png', '12:7: ../outside.png is outside the lesson'],
  ['link.png', '12:7: link.png is a link that leaves'],
])('refuses the picture %s', (path, problem) => {
  expect(() => loadBundle(withBody(`![a](${path})`, {}, { 'link.png': '../outside' }))).toThrow(problem);
});
