import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Article } from '../../core/views';
import { packageRoot } from '../host/installation';

const FOLDER = join(packageRoot, 'articles');

/** An article is Markdown that opens with `# Title` and a paragraph that sums it up. */
export function loadArticles(): Article[] {
  const files = readdirSync(FOLDER).filter((file) => file.endsWith('.md'));
  return files.sort().map((file) => {
    const [heading = '', summary = '', ...rest] = readFileSync(join(FOLDER, file), 'utf8').split('\n\n');
    return {
      name: basename(file, '.md'),
      title: heading.replace('# ', ''),
      summary,
      body: rest.join('\n\n'),
    };
  });
}
