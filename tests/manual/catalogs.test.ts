import { readdirSync } from 'node:fs';
import { IntlMessageFormat } from 'intl-messageformat';
import { expect, test, vi } from 'vitest';
import { argumentsIn } from '../../apps/cli/bootstrap/message-types.js';
import { english, LANGUAGES, translate } from '../../apps/core/messages/catalogs';
import { format } from '../../apps/core/messages/format';
import * as files from '../../apps/core/messages/languages';
import { clipText, joined, msg, type Text } from '../../apps/core/messages/message';
import { textSchema } from '../../apps/core/messages/schema';
import { fromStored, toStored } from '../../apps/core/messages/stored';

// A gap to test with, since the real catalogs may have none.
vi.mock('../../apps/core/messages/languages', async (original) => {
  const real = await original<typeof files>();
  return { ...real, ru: { ...real.ru, 'request.notJson': '' } };
});

function argumentsOf(source: string): string[] {
  const names = argumentsIn(new IntlMessageFormat(source, 'en', undefined, { ignoreTag: true }).getAst());
  // A page tells a message with arguments by its brace.
  expect(source.includes('{'), source).toBe(names.length > 0);
  return [...new Set(names)].sort();
}

const en: Record<string, string> = files.en;

test('every catalog has its line in the index', () => {
  const names = readdirSync(new URL('../../apps/core/messages/languages', import.meta.url)).filter((name) =>
    name.endsWith('.json'),
  );
  expect(names.sort()).toEqual(LANGUAGES.map((language) => `${language}.json`).sort());
});

test.each(Object.entries(files))('%s parses, and has only keys and arguments of the English', (_, own) => {
  expect(Object.keys(own).filter((key) => !(key in en))).toEqual([]);
  for (const [key, source] of Object.entries<string>(own))
    if (source) expect(argumentsOf(source), key).toEqual(argumentsOf(en[key]));
});

test('what a language lacks is in English, with English plurals', () => {
  expect(translate(msg('request.notJson'), ['ru'])).toBe('The body is not JSON.');
  const catalog = { language: 'ru', messages: en, gaps: ['page.lesson.steps'] };
  expect(format(catalog, msg('page.lesson.steps', { count: 21 }))).toBe('21 steps');
  expect(translate(msg('page.lesson.steps', { count: 21 }), ['de', 'ru-RU'])).toBe('21 шаг');
});

test('an argument is never read as a message or as markup', () => {
  const slug = "{count, plural, other {#}} <b>'{x}'</b> $& stage.saving";
  expect(english(msg('request.noLesson', { slug }))).toBe(`There is no lesson "${slug}".`);
});

test('a sandbox may send only known keys, with their arguments, within bounds', () => {
  const accepts = (text: unknown) => textSchema(1000).safeParse(text).success;
  let doubling: Text = 'x';
  for (let level = 0; level < 40; level += 1) doubling = msg('outage.engine', { engine: doubling });
  expect(
    ['plain', msg('actual.noFile'), [msg('actual.tooLarge', { count: 8 }), '\n']].map(accepts),
  ).not.toContain(false);
  const wrong = [
    { key: 'no.such.key' },
    { key: 'constructor' },
    { key: 'actual.tooLarge' },
    { key: 'actual.tooLarge', args: { count: {} } },
    { key: 'actual.noFile', args: { unused: 'x'.repeat(10_000) } },
    'x'.repeat(1001),
    doubling,
    null,
    undefined,
  ];
  expect(wrong.map(accepts)).not.toContain(true);
});

test.each(['\u0001'.repeat(9000), '', 'a'])('a clipped text is always accepted (%#)', (subject) => {
  const line = msg('expected.not', { expectation: msg('statement.present', { subject }) });
  expect(textSchema(8000).safeParse(clipText(joined(Array(5000).fill(line), '\n'))).success).toBe(true);
});

test('a stored message comes back whole, and any other stored text as it is', () => {
  const texts = [
    msg('stopped.life'),
    msg('files.full', { folder: '/tmp' }),
    'stopped.life',
    '{"key":"stopped.life"}',
    'a\0b',
    '',
  ];
  expect(texts.map(toStored).map(fromStored)).toEqual(texts);
  expect(toStored(texts[0])).toBe('stopped.life');
  const earlier = ['Saving your work', '"x" is not there', '[1] failed', '{"key":"gone"}'];
  expect(earlier.map(fromStored)).toEqual(earlier);
});
