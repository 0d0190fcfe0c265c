import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { visit } from 'unist-util-visit';
import { expect, test } from 'vitest';
import { catalogFor } from '../../core/messages/catalogs';
import { wordsOf } from '../words/words';
import { postMortem, type Report } from './post-mortem';
import { duration } from '../words/time';

const at = '2025-01-01T10:00:00Z';

function exported(text: string, language = 'en') {
  const hunks = [{ oldStart: 1, newStart: 1, lines: [`+${text}`] }];
  const moments = [
    { kind: 'command', at, command: text, exitCode: 1, durationMs: 1200 },
    { kind: 'pass', at },
  ];
  return postMortem({
    lesson: {
      title: 'A <b> | *c*',
      summary: 'S',
      recap: { text: 'R', commands: [], concepts: [] },
      reading: [],
      next: [{ slug: 'n', title: 'Next' }],
    },
    debrief: {
      startedAt: at,
      finishedAt: at,
      journal: 'whole',
      totals: {
        spentMs: 1,
        commands: 1,
        failures: 1,
        hints: 0,
        solutions: 0,
        skips: 0,
        rewinds: 0,
        damage: 0,
      },
      steps: [{ id: 'a', title: 'T', outcome: 'passed', spentMs: 1, moments, solution: 'true' }],
    },
    yours: { a: { files: [{ path: `/tmp/${text}`, kind: 'added', hunks }], more: 0, state: false } },
    words: wordsOf(catalogFor([language])),
    origin: 'http://garden.test',
  } as unknown as Report);
}

/** The code in a document, and everything else. */
function read(markdown: string) {
  const code: string[] = [];
  const rest: string[] = [];
  visit(fromMarkdown(markdown), (node) => {
    if (node.type === 'code' || node.type === 'inlineCode') code.push(node.value);
    else rest.push('value' in node ? `${node.type} ${node.value}` : node.type);
  });
  return { code, rest };
}

test('whatever a learner typed reads back as that text, and changes nothing around it', () => {
  const piece = fc.constantFrom(
    '`',
    '```',
    '~~~',
    '|',
    '<script>',
    '\n',
    '\r',
    ' ',
    '\t',
    '# ',
    '- ',
    '\\',
    '[a](b)',
    '&amp;',
    'я',
  );
  const typed = fc
    .array(piece, { minLength: 1 })
    .map((pieces) => pieces.join(''))
    .filter((text) => text.trim() !== '');
  const [oneLine, twoLines] = ['a', 'a\nb'].map((text) => read(exported(text)).rest);
  fc.assert(
    fc.property(typed, (text) => {
      const { code, rest } = read(exported(text));
      expect(code[0]).toBe(text.replaceAll(/\r\n?/g, '\n'));
      expect(rest).toEqual(/[\r\n]/.test(text) ? twoLines : oneLine);
    }),
    { seed: 7, numRuns: 100 },
  );
}, 60_000);

test('it is in the reader’swords: wordsOf(catalogFor([language])), and owns up to a diff that is missing', () => {
  const { rest } = read(exported('ls', 'ru'));
  expect(rest).toContain('text Постмортем: A <b> | *c*');
  expect(rest).toContain('text Изменения в файлах недоступны.');
  expect(exported('ls')).toContain('[Next](<http://garden.test/lessons/n>)');
});

test('durations', () => {
  expect([1240, 59_600, 61_000, 3_725_000].map((ms) => duration(ms, 'en'))).toEqual([
    '1.2 sec',
    '1 min',
    '1 min 1 sec',
    '1 hr 2 min',
  ]);
});
