/** A module's files as they come from a folder or an archive, in memory and within bounds. */
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import tar from 'tar-stream';
import { messageOf, Problem } from '../../core/problem';
import { MB } from '../lessons/lesson-folder';

/** By path. */
export type Tree = Map<string, Buffer>;

/** Before its examples and tests are left out. */
export const MAX_DOWNLOAD_BYTES = 100 * MB;
const MAX_DOWNLOAD_FILES = 20_000;
const NEVER_KEPT = /(^|\/)(\.git\w*|\.terraform|\.DS_Store|__MACOSX)(\/|$)/;

/** Call it for each file, with its size, before reading it. */
function meter(): (size: number) => void {
  let [files, bytes] = [0, 0];
  return (size) => {
    if (++files > MAX_DOWNLOAD_FILES) throw new Problem('It has more than 20,000 files.');
    if ((bytes += size) > MAX_DOWNLOAD_BYTES) throw new Problem(`It is over ${MAX_DOWNLOAD_BYTES / MB} MB.`);
  };
}

/** A link within the folder becomes a copy, and any other is left out. */
export function treeIn(folder: string): Tree {
  const top = realpathSync(folder);
  const tree: Tree = new Map();
  const count = meter();
  const visit = (path: string, ancestors: string[]): void => {
    const real = existsSync(join(top, path)) && realpathSync(join(top, path));
    if (!real || NEVER_KEPT.test(path) || ancestors.includes(real) || !(real + sep).startsWith(top + sep))
      return;
    if (NEVER_KEPT.test(real.slice(top.length))) return;
    const stats = statSync(real);
    count(stats.isFile() ? stats.size : 0);
    if (stats.isFile()) tree.set(path, readFileSync(real));
    if (stats.isDirectory())
      for (const name of readdirSync(real).sort()) visit(posix.join(path, name), [...ancestors, real]);
  };
  visit('', []);
  return tree;
}

async function untar(bytes: Buffer, count: (size: number) => void): Promise<[string, Buffer][]> {
  const entries = tar.extract();
  entries.end(bytes);
  const files = new Map<string, Buffer>();
  const links: [string, string][] = [];
  for await (const entry of entries) {
    const { name, type, size = 0, linkname } = entry.header;
    count(size);
    const content = await buffer(entry);
    if (type === 'file') files.set(posix.normalize(name), content);
    else if (linkname)
      links.push([name, posix.join(type === 'symlink' ? posix.dirname(name) : '', linkname)]);
  }
  for (const [name, target] of links) {
    const content = files.get(target);
    count(content?.length ?? 0);
    if (content) files.set(name, content);
  }
  return [...files];
}

/** A zip, or a tar with or without gzip. */
export async function treeOfArchive(bytes: Buffer): Promise<Tree> {
  const count = meter();
  const unzip = (): [string, Buffer][] =>
    Object.entries(unzipSync(bytes, { filter: ({ originalSize }) => (count(originalSize), true) }))
      .filter(([name]) => !name.endsWith('/'))
      .map(([name, content]) => [name, Buffer.from(content)]);
  const start = bytes.toString('latin1', 0, 2);
  let files: [string, Buffer][];
  try {
    const plain = start === '\x1f\x8b' ? gunzipSync(bytes, { maxOutputLength: MAX_DOWNLOAD_BYTES }) : bytes;
    files = start === 'PK' ? unzip() : await untar(plain, count);
  } catch (error) {
    if (error instanceof Problem) throw error;
    throw new Problem(
      `It is not a zip or tar.gz archive within ${MAX_DOWNLOAD_BYTES / MB} MB (${messageOf(error)}).`,
    );
  }
  const tree: Tree = new Map();
  for (const [name, content] of files) {
    const path = posix.normalize(name.replaceAll('\\', '/'));
    if (/^(\/|\.\.?(\/|$))/.test(path))
      throw new Problem(`Its archive has a file outside it, ${JSON.stringify(name)}.`);
    if (!NEVER_KEPT.test(path)) tree.set(path, content);
  }
  return tree;
}

export function isLicence(path: string): boolean {
  return /^(un)?(licen[cs]e|copying|copyright|notice)/i.test(path);
}

/** One folder as the whole, with the licence from above it. A name of `*` is the only one at its level. */
export function subtree(tree: Tree, subfolder: string): Tree {
  let inner = tree;
  for (const written of subfolder.split('/').filter(Boolean)) {
    const folders = new Set([...inner.keys()].flatMap((path) => /^[^/]+(?=\/)/.exec(path) ?? []));
    const [name] = written === '*' && folders.size === 1 ? folders : [written];
    if (!name || !folders.has(name)) throw new Problem(`It has no folder ${subfolder}.`);
    const below = [...inner].filter(([path]) => path.startsWith(`${name}/`));
    inner = new Map([
      ...[...inner].filter(([path]) => isLicence(path) && !path.startsWith(`${name}/`)),
      ...below.map(([path, content]) => [path.slice(name.length + 1), content] as const),
    ]);
  }
  return inner;
}
