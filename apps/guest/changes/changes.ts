/** Reads two tars, one after the other, and prints how their files differ. Nothing is written to disk. */
import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import { structuredPatch } from 'diff';
import { sortBy, sumBy, union } from 'es-toolkit';
import tar from 'tar-stream';
import { EARLIER_FILES, HOME, PROJECT } from '../../core/sandbox-paths';
import type { Changes, FileChange } from '../../core/workbench/solution';
import {
  MAX_CHANGED_FILES,
  MAX_LINE_LENGTH,
  MAX_LINES_PER_FILE,
  MAX_PATH_LENGTH,
} from '../../core/workbench/solution-limits';
import { NOISE } from '../files/walk';

const MAX_TEXT_BYTES = 256 * 1024;
/** Of all the files' lines together. The server refuses a reply of twice this, and the step could not be skipped. */
const MAX_HUNK_BYTES = 4 * 2 ** 20;
/** Where a restore offers files that it could not put in place. */
const SET_ASIDE = `${HOME}/${EARLIER_FILES}`;
const TOOLS_OWN =
  /\/\.terraform(\.d)?\/|\/\.terraform\.lock\.hcl$|\.tfstate(\.[^/]*)?(\/|$)|\/\.(git|azure)\//;
const STATE_FILE = /(?<!\/\.terraform\/terraform)\.tfstate$/;
const STATE_OPENING = /^\{\s*"version": ?4,\s*"terraform_version"/;
const EMPTY = Buffer.alloc(0);

interface Item {
  /** A link's is a line that names its target. */
  content: Buffer;
  mode: number;
}

/** By absolute path. A folder's ends in a slash. */
type Tree = Map<string, Item>;

export async function readTree(archive: Buffer): Promise<Tree> {
  const tree: Tree = new Map();
  const entries = tar.extract();
  entries.end(archive);
  for await (const entry of entries) {
    const { name, type, linkname, mode = 0 } = entry.header;
    const content = await buffer(entry);
    tree.set(`/${name.replace(/\/$/, '')}${type === 'directory' ? '/' : ''}`, {
      content: type === 'symlink' ? Buffer.from(`→ ${linkname}\n`) : content,
      mode: mode & 0o777,
    });
  }
  return tree;
}

const octal = ({ mode }: Item): string => mode.toString(8).padStart(3, '0');
const clipped = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;

function contentChange(before: Buffer, after: Buffer): Pick<FileChange, 'hunks' | 'unshown'> {
  const either = (test: (content: Buffer) => boolean): boolean => test(before) || test(after);
  if (before.equals(after)) return { hunks: [] };
  if (either((content) => !isUtf8(content) || content.includes(0))) return { hunks: [], unshown: 'binary' };
  if (either((content) => STATE_OPENING.test(content.toString('utf8', 0, 200))))
    return { hunks: [], unshown: 'state' };
  const options = { context: 3, maxEditLength: MAX_LINES_PER_FILE };
  const patch = either(({ length }) => length > MAX_TEXT_BYTES)
    ? undefined
    : structuredPatch('', '', String(before), String(after), '', '', options);
  if (!patch || sumBy(patch.hunks, ({ lines }) => lines.length) > MAX_LINES_PER_FILE)
    return { hunks: [], unshown: 'large' };
  return {
    hunks: patch.hunks.map(({ oldStart, newStart, lines }) => ({
      oldStart,
      newStart,
      // Without the remark on a missing last newline, which is no line of the file.
      lines: lines.filter((line) => !line.startsWith('\\')).map((line) => clipped(line, MAX_LINE_LENGTH)),
    })),
  };
}

function changeOf(path: string, before: Item | undefined, after: Item | undefined): FileChange {
  const modeDiffers = before && after && before.mode !== after.mode;
  return {
    path: clipped(path, MAX_PATH_LENGTH),
    kind: !before ? 'added' : after ? 'changed' : 'removed',
    ...contentChange(before?.content ?? EMPTY, after?.content ?? EMPTY),
    ...(modeDiffers && { mode: { before: octal(before), after: octal(after) } }),
  };
}

function withinReply(files: FileChange[]): FileChange[] {
  let room = MAX_HUNK_BYTES;
  return files.map((file) => {
    if (file.hunks.length === 0) return file;
    const size = Buffer.byteLength(JSON.stringify(file.hunks));
    if (size > room) return { ...file, hunks: [], unshown: 'large' };
    room -= size;
    return file;
  });
}

export function changesBetween(before: Tree, after: Tree): Changes {
  const differing = union([...before.keys()], [...after.keys()]).filter((path) => {
    const [was, is] = [before.get(path), after.get(path)];
    return was && is ? was.mode !== is.mode || !was.content.equals(is.content) : !path.endsWith('/');
  });
  const shown = sortBy(
    differing
      .filter((path) => !NOISE.test(path) && !TOOLS_OWN.test(path) && path !== SET_ASIDE)
      .map((path) => ({ path })),
    [({ path }) => Number(!path.startsWith(`${PROJECT}/`)), 'path'],
  );
  return {
    files: withinReply(
      shown.slice(0, MAX_CHANGED_FILES).map(({ path }) => changeOf(path, before.get(path), after.get(path))),
    ),
    more: Math.max(0, shown.length - MAX_CHANGED_FILES),
    state: differing.some((path) => STATE_FILE.test(path)),
  };
}

export async function main([firstLength]: string[]): Promise<void> {
  const both = await buffer(process.stdin);
  const before = await readTree(both.subarray(0, Number(firstLength)));
  const after = await readTree(both.subarray(Number(firstLength)));
  console.log(JSON.stringify(changesBetween(before, after)));
}
