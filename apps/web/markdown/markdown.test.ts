import fc from 'fast-check';
import { createElement, type ReactNode } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { describe, expect, test } from 'vitest';
import { catalogFor } from '../../core/messages/catalogs';
import { LanguageProvider } from '../words/use-words';
import { RunContext } from './code-block';
import { InlineMarkdown, Markdown } from './markdown';
import { WriteContext } from './write-button';

const reader = { wanted: [], offered: [], catalog: catalogFor([]) };
const markup = (node: ReactNode) => renderToStaticMarkup(createElement(LanguageProvider, { reader }, node));
const block = (text: string) => markup(createElement(Markdown, { text }));
const inline = (text: string) => markup(createElement(InlineMarkdown, { text }));
const inWorkbench = (text: string) =>
  markup(createElement(RunContext, { value: async () => undefined }, createElement(Markdown, { text })));

describe.each([
  ['block', block],
  ['inline', inline],
])('%s Markdown', (_, render) => {
  test.each([
    '<script>alert(1)</script>',
    '<img src=x onerror=alert(1)>',
    'at <aws.scheduler.scheduled-time> <b>now</b>',
  ])('shows %s as text', (html) => {
    expect(render(html)).toContain(html.replaceAll('<', '&lt;').replaceAll('>', '&gt;'));
  });

  test.each([
    'javascript:alert(1)',
    'JaVaScRiPt:alert(1)',
    'java&#115;cript:alert(1)',
    'data:text/html,hi',
    'vbscript:x',
  ])('does not link to %s', (address) => {
    const html = render(`[the docs](${address})`);
    expect(html).toContain('the docs');
    expect(html).not.toContain('<a');
  });

  test('opens a link in a new tab, with no referrer', () => {
    expect(render('[docs](https://example.com/a)')).toContain(
      '<a href="https://example.com/a" target="_blank" rel="noreferrer">docs</a>',
    );
  });

  test('fetches no picture', () => {
    expect(render('![graph](https://example.com/graph.png)')).not.toMatch(/<img|<link/);
  });

  test.each([
    'aws:RequestTag/SuffixHex',
    's3:GetObject',
    'at 12:30',
    'arn:aws:s3:::bucket',
    '::leaf[x]',
    '~1 or ~2',
  ])('keeps %s as written', (text) => {
    expect(render(text)).toContain(text);
  });
});

test('keeps any words joined by colons', () => {
  const words = fc.array(fc.stringMatching(/^[a-zA-Z0-9]{1,6}:{1,3}$/), { minLength: 1 });
  fc.assert(
    fc.property(words, (parts) => block(`${parts.join('')}x`).includes(`<p>${parts.join('')}x</p>`)),
    { seed: 1 },
  );
});

describe('an aside', () => {
  test('is folded under its title', () => {
    expect(block(':::aside[Why `locals`?]\nBecause.\n:::')).toContain(
      '<details><summary>Why <code>locals</code>?</summary><p>Because.</p></details>',
    );
  });

  test('has a title even when the author gave none', () => {
    expect(block(':::aside\nBecause.\n:::')).toContain('<summary>More on this</summary><p>Because.</p>');
  });

  test.each(['aside', 'script', 'iframe'])(
    'named %s chooses neither its element nor its attributes',
    (name) => {
      const html = block(`:::${name}[Title]{onclick="alert(1)" src="x"}\nBody\n:::`);
      expect(html).toContain('Body');
      expect(html).not.toMatch(/onclick|src=|<script|<iframe/);
    },
  );
});

describe('a fence', () => {
  test('has Run only when marked, and only in the workbench', () => {
    expect(inWorkbench('```bash run\nls\n```')).toContain('Run</button>');
    expect(inWorkbench('```bash\nls\n```')).not.toContain('Run</button>');
    expect(block('```bash run\nls\n```')).not.toContain('Run</button>');
  });

  test.each(['bash', 'hcl', 'json', 'diff'])('in %s is highlighted', (language) => {
    expect(block(`\`\`\`${language}\n- "a" = 1\n\`\`\``)).toContain('class="token');
  });

  test.each(['bash', 'hcl', 'text', 'unheard-of', 'constructor', 'extend', ''])(
    'in "%s" shows HTML as text',
    (language) => {
      const html = block(`\`\`\`${language}\n<script>alert(1)</script>\n\`\`\``);
      expect(html).toContain('&lt;');
      expect(html).not.toContain('<script');
    },
  );
});

test('a fence names its file anywhere, and offers to write it only in the workbench', () => {
  const text = '```hcl file="a b/main.tf"\nx = 1\n```';
  expect(block(text)).toContain('a b/main.tf');
  expect(block(text)).not.toContain('Write to file');
  expect(
    markup(createElement(WriteContext, { value: async () => {} }, createElement(Markdown, { text }))),
  ).toContain('Write to file');
});

test.each(['```bash\nls a-b -auto-approve\n```', '`ls a-b -auto-approve`'])(
  '%j keeps its words whole',
  (text) => {
    const html = block(text);
    expect(html).toContain('<span class="unbroken">-auto-approve</span>');
    expect(html.replaceAll(/<.*?>/g, '')).toContain('ls a-b -auto-approve');
  },
);

test.each([
  ['ステートを\n確認します。\n`plan` を実行', 'ステートを確認します。<code>plan</code> を実行'],
  ['これは\n**重要**\nです', 'これは<strong>重要</strong>です'],
  ['Terraform\nを使う', 'Terraform\nを使う'],
  ['два\nслова', 'два\nслова'],
])('a line break in %j is a space only where the script has spaces', (text, html) => {
  expect(block(text)).toContain(html);
  expect(inline(text)).toContain(html);
});

test('bold ends beside Japanese punctuation', () => {
  for (const render of [block, inline])
    expect(render('これは**「ステート」**です')).toContain('これは<strong>「ステート」</strong>です');
});
