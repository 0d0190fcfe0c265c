import { isUtf8 } from 'node:buffer';
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { StarterFile } from '../../core/lesson/bundle';
import { didYouMean } from '../../core/lesson/suggest';
import { Problem } from '../../core/problem';

export const MB = 2 ** 20;
const MAX_TEXT_MB = 1;
const MAX_STARTER_BYTES = 20 * MB;
const MAX_STARTER_FILES = 2000;
const SKIPPED = ['.terraform', '.git', '.DS_Store'];

/** Without a byte order mark or carriage returns, which bash and heredocs would take for content. */
export function cleanText(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes).replaceAll('\r\n', '\n');
}

function isText(bytes: Buffer): boolean {
  return isUtf8(bytes) && !bytes.includes(0);
}

/** Reads a lesson's files, and nothing outside its folder. Each failure is a `Problem`. */
export class LessonFolder {
  private readonly root: string;
  private nearby?: string[];

  constructor(readonly path: string) {
    this.root = realpathSync(path);
  }

  names(): string[] {
    return readdirSync(this.root).sort();
  }

  /** Looks in the lesson's folder and in those directly in it, where scripts and pictures are kept. */
  private guess(path: string): string {
    if (path.includes('\\')) return ' Write paths with / between folders.';
    this.nearby ??= readdirSync(this.root, { withFileTypes: true }).flatMap((entry) =>
      entry.isDirectory()
        ? readdirSync(join(this.root, entry.name)).map((name) => `${entry.name}/${name}`)
        : entry.name,
    );
    return didYouMean(path, this.nearby);
  }

  private locate(path: string): string {
    const leaves = (target: string): boolean => relative(this.root, target).split(sep)[0] === '..';
    const named = resolve(this.root, path);
    if (isAbsolute(path) || leaves(named)) throw new Problem(`${path} is outside the lesson's folder.`);
    if (!existsSync(named))
      throw new Problem(`There is no file ${path} in the lesson's folder.${this.guess(path)}`);
    const real = realpathSync(named);
    if (leaves(real))
      throw new Problem(`${path} is a link that leaves the lesson's folder. Copy the file in instead.`);
    return real;
  }

  bytes(path: string, maxMegabytes: number): Buffer {
    const file = this.locate(path);
    const stats = statSync(file);
    if (!stats.isFile()) throw new Problem(`${path} is not a file.`);
    if (stats.size > maxMegabytes * MB)
      throw new Problem(`${path} is larger than the limit of ${maxMegabytes} MB.`);
    return readFileSync(file);
  }

  text(path: string): string {
    const bytes = this.bytes(path, MAX_TEXT_MB);
    if (!isText(bytes)) throw new Problem(`${path} is not UTF-8 text. Save it as UTF-8.`);
    return cleanText(bytes);
  }

  starterFiles(): StarterFile[] {
    const files: StarterFile[] = [];
    let total = 0;
    let folders = 0;
    const visit = (path: string, ancestors: string[]): void => {
      const real = this.locate(join('files', path));
      const stats = statSync(real);
      if (stats.isDirectory()) {
        if (ancestors.includes(real)) throw new Problem(`files/${path} is a link to a folder that holds it.`);
        // Links can make a few folders count as millions.
        if (folders++ > MAX_STARTER_FILES)
          throw new Problem('The starter files are over the limit of 2,000 folders.');
        for (const name of readdirSync(real).sort())
          if (!SKIPPED.includes(name)) visit(join(path, name), [...ancestors, real]);
        return;
      }
      if (!stats.isFile() || path === '')
        throw new Problem(`${join('files', path)} must be ${path ? 'a file or ' : ''}a folder.`);
      total += stats.size;
      if (total > MAX_STARTER_BYTES) throw new Problem('The starter files are over the limit of 20 MB.');
      if (files.length === MAX_STARTER_FILES)
        throw new Problem('The starter files are over the limit of 2,000 files.');
      const bytes = readFileSync(real);
      const content = isText(bytes) ? Buffer.from(cleanText(bytes)) : bytes;
      // Not by its mode, which Windows and some archives lose.
      files.push({
        path,
        base64: content.toString('base64'),
        executable: content.toString('latin1', 0, 2) === '#!',
      });
    };
    if (existsSync(join(this.root, 'files'))) visit('', [this.root]);
    return files;
  }
}
