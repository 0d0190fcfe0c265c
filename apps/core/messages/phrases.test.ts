import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { memoize } from 'es-toolkit';
import ts from 'typescript';
import { expect, test } from 'vitest';
import * as admission from './admission.phrases';
import * as checker from './checker.phrases';
import * as classes from './class.phrases';
import * as containment from './containment.phrases';
import * as finding from './finding.phrases';
import * as judge from './judge.phrases';
import { type Phrases, PLACEHOLDER } from './phrasebook';
import * as recovery from './recovery.phrases';
import * as request from './request.phrases';
import * as rules from './rules.phrases';
import * as sandbox from './sandbox.phrases';
import * as storage from './storage.phrases';
import * as workbench from './workbench.phrases';

const APPS = join(import.meta.dirname, '..', '..');
const HOLE = '\0';
const books: Phrases[] = [
  admission,
  checker,
  classes,
  containment,
  finding,
  judge,
  recovery,
  request,
  rules,
  sandbox,
  storage,
  workbench,
].flatMap(Object.values);
const phrases = books.flatMap((book) => Object.entries(book));

/** The text of an expression, with a hole for whatever is not written out. */
function spelling(node: ts.Node): string {
  if (ts.isStringLiteralLike(node)) return node.text;
  if (ts.isTemplateExpression(node))
    return [node.head.text, ...node.templateSpans.map(({ literal }) => literal.text)].join(HOLE);
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.PlusToken)
    return spelling(node.left) + spelling(node.right);
  return HOLE;
}

function spellingsIn(path: string): string[] {
  const found: string[] = [];
  const visit = (node: ts.Node): void => {
    // Only a message's first line is translated, and a list's joiner begins the next line.
    found.push(
      spelling(node)
        .replace(/^\n(.+)/, `$1${HOLE}`)
        .replace(/\n.*/s, ''),
    );
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest));
  return found;
}

const sources = ['cli', 'core', 'guest', 'lab']
  .flatMap((folder) =>
    readdirSync(join(APPS, folder), { recursive: true, encoding: 'utf8' }).map((path) =>
      join(APPS, folder, path),
    ),
  )
  .filter((path) => path.endsWith('.ts') && !/\.test\.ts$|[\\/](messages|generated)[\\/]/.test(path));
const spellings = new Set(sources.flatMap(spellingsIn));
const templates = [...spellings].filter((text) => text.includes(HOLE) && /[^\0]/.test(text));

/** Whether the source can say this: a template of its own, each hole left open or filled in the same way. */
const canSay = memoize((text: string): boolean => {
  if (text === HOLE || spellings.has(text)) return true;
  return templates.some((template) => fits(text, template.split(HOLE)));
});

function fits(text: string, [fixed = '', ...rest]: string[]): boolean {
  if (!text.startsWith(fixed) || !rest.every((part) => text.includes(part))) return false;
  const tail = text.slice(fixed.length);
  if (rest.length === 0) return tail === '';
  for (let end = 0; end <= tail.length; end += 1)
    if (fits(tail.slice(end), rest) && canSay(tail.slice(0, end))) return true;
  return false;
}

test('the source still says every phrase that has a translation', () => {
  const stale = phrases
    .map(([english]) => english)
    .filter((key) => !canSay(key.replaceAll(PLACEHOLDER, HOLE)));
  expect(stale, 'Reword these keys under apps/core/messages, with their translations').toEqual([]);
}, 60_000);

test.each(['There are no hints left for this step.', `${HOLE} is still busy`, 'Checking your homework'])(
  'a reworded phrase such as %j is noticed',
  (phrase) => expect(canSay(phrase)).toBe(false),
);

test('every translation has the placeholders of its English', () => {
  const names = (text: string) => text.match(PLACEHOLDER)?.sort() ?? [];
  for (const [english, translations] of phrases)
    for (const text of Object.values(translations)) expect(names(text), text).toEqual(names(english));
});
