/** What a lesson adds to Markdown, as both lint and the pages read it. */
import { attempt } from 'es-toolkit';
import { HOME, PROJECT } from '../sandbox-paths';

/** Without `.` and `..`, apart from those that climb above the start. */
function normalised(path: string): string {
  const kept: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..' && kept.length > 0 && kept.at(-1) !== '..') kept.pop();
    else if (part !== '.' && part !== '') kept.push(part);
  }
  return `${path.startsWith('/') ? '/' : ''}${kept.join('/')}`;
}

/** The key in `Bundle.pictures` for an image's address, or nothing if the address names no file. */
export function picturePath(url: string): string | undefined {
  if (/^([a-z][a-z0-9+.-]*:|\/\/)/i.test(url)) return undefined;
  const path = url.replace(/[?#].*/s, '');
  // A % that starts no escape is part of the name.
  return normalised(attempt(() => decodeURIComponent(path))[1] ?? path);
}

/** The words after a fence's language. Quotes keep a path with spaces whole. */
export function fenceWords(meta: string | null | undefined): string[] {
  return meta?.match(/(?:"[^"]*"|\S)+/g) ?? [];
}

export function fenceFlags(meta: string | null | undefined): { run: boolean; file?: string } {
  const words = fenceWords(meta);
  const file = words.find((word) => word.startsWith('file='))?.slice('file='.length);
  return { run: words.includes('run'), file: file?.replace(/^"(.*)"$/, '$1') };
}

/** Where a fence's `file=` lands in the sandbox, or nothing if that is not a file in the home folder. */
export function fenceTarget(file: string): string | undefined {
  const target = normalised(/^~?\//.test(file) ? file.replace(/^~/, HOME) : `${PROJECT}/${file}`);
  const isFolder = /(^|\/)\.{0,2}$/.test(file) || target === PROJECT;
  return target.startsWith(`${HOME}/`) && !isFolder ? target : undefined;
}
