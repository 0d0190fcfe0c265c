import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { StarterFile } from '../../core/lesson/bundle';
import { messageOf, Problem } from '../../core/problem';
import { cleanText, isText, type LessonFolder, MB } from './lesson-folder';
import { atTop, type LessonProblem, MAX_PROBLEMS } from './problems';

const MAX_BYTES = 20 * MB;
const MAX_FILES = 2000;
const SKIPPED = ['.terraform', '.git', '.DS_Store'];

class OverLimit extends Problem {
  constructor(limit: string) {
    super(`The starter files are over the limit of ${limit}.`);
  }
}

function starterFile(path: string, bytes: Buffer): StarterFile {
  const content = isText(bytes) ? Buffer.from(cleanText(bytes)) : bytes;
  // Not by its mode, which Windows and some archives lose.
  return { path, base64: content.toString('base64'), executable: content.toString('latin1', 0, 2) === '#!' };
}

/** Goes on past a file that cannot be used, and throws only at a limit. */
export function readStarterFiles(folder: LessonFolder): { files: StarterFile[]; problems: LessonProblem[] } {
  const files: StarterFile[] = [];
  const problems: LessonProblem[] = [];
  let total = 0;
  let folders = 0;

  const read = (path: string, ancestors: string[]): void => {
    const real = folder.locate(join('files', path));
    const stats = statSync(real);
    if (stats.isDirectory()) {
      if (ancestors.includes(real)) throw new Problem(`files/${path} is a link to a folder that holds it.`);
      // Links can make a few folders count as millions.
      if (folders++ > MAX_FILES) throw new OverLimit('2,000 folders');
      for (const name of readdirSync(real).sort())
        if (!SKIPPED.includes(name)) visit(join(path, name), [...ancestors, real]);
      return;
    }
    if (!stats.isFile() || path === '')
      throw new Problem(`${join('files', path)} must be ${path ? 'a file or ' : ''}a folder.`);
    total += stats.size;
    if (total > MAX_BYTES) throw new OverLimit('20 MB');
    if (files.length === MAX_FILES) throw new OverLimit('2,000 files');
    files.push(starterFile(path, readFileSync(real)));
  };
  const visit = (path: string, ancestors: string[]): void => {
    try {
      if (problems.length < MAX_PROBLEMS) read(path, ancestors);
    } catch (error) {
      if (error instanceof OverLimit) throw error;
      problems.push({ file: join(folder.path, 'files', path), ...atTop(messageOf(error)) });
    }
  };

  if (existsSync(join(folder.root, 'files'))) visit('', [folder.root]);
  return { files, problems };
}
