import { isUtf8 } from 'node:buffer';
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { attempt } from 'es-toolkit';
import { didYouMean } from '../../core/fields/suggest';
import { Problem } from '../../core/problem';

export const MB = 2 ** 20;
const MAX_TEXT_MB = 1;

/** Without a byte order mark or carriage returns, which bash and heredocs would take for content. */
export function cleanText(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes).replaceAll('\r\n', '\n');
}

export function isText(bytes: Buffer): boolean {
  return isUtf8(bytes) && !bytes.includes(0);
}

/** For suggestions, which a folder that cannot be listed has none of. */
export function namesIn(folder: string): string[] {
  return attempt(() => readdirSync(folder))[1] ?? [];
}

export class OutsideLesson extends Problem {}

/** Reads a lesson's files, and nothing outside its folder. Each failure is a `Problem`. */
export class LessonFolder {
  readonly root: string;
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
        ? namesIn(join(this.root, entry.name)).map((name) => `${entry.name}/${name}`)
        : entry.name,
    );
    return didYouMean(path, this.nearby);
  }

  /** The real path of something in the folder. */
  locate(path: string): string {
    const leaves = (target: string): boolean => relative(this.root, target).split(sep)[0] === '..';
    const named = resolve(this.root, path);
    if (isAbsolute(path) || leaves(named)) throw new OutsideLesson(`${path} is outside the lesson's folder.`);
    if (!existsSync(named))
      throw new Problem(`There is no file ${path} in the lesson's folder.${this.guess(path)}`);
    const real = realpathSync(named);
    if (leaves(real))
      throw new OutsideLesson(`${path} is a link that leaves the lesson's folder. Copy the file in instead.`);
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
}
