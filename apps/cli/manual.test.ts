import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { memoize } from 'es-toolkit';
import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const PAGES = readdirSync(join(ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

const within = (node: Nodes): Nodes[] => [node, ...('children' in node ? node.children.flatMap(within) : [])];
const nodesOf = memoize((file: string): Nodes[] => within(fromMarkdown(readFileSync(file, 'utf8'))));

/** As GitHub makes them from the headings. */
function anchorsOf(file: string): string[] {
  return nodesOf(file)
    .filter((node) => node.type === 'heading')
    .map((heading) =>
      within(heading)
        .map((node) => ('value' in node ? node.value : ''))
        .join('')
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    );
}

function resolves(from: string, url: string): boolean {
  const [path, anchor] = decodeURI(url).split('#');
  const file = path ? join(dirname(from), path) : from;
  return existsSync(file) && (anchor === undefined || anchorsOf(file).includes(anchor));
}

test.each(['README.md', 'CHANGELOG.md', ...PAGES])('every relative link in %s resolves', (page) => {
  const file = join(ROOT, page);
  const urls = nodesOf(file).flatMap((node) => ('url' in node ? [node.url] : []));
  expect(urls.filter((url) => !URL.canParse(url) && !resolves(file, url))).toEqual([]);
});
