import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { Bundle } from '../../core/lesson/bundle';
import { scriptsNamed } from '../../core/lesson/cross-references';
import { id } from '../../core/lesson/fields';
import { didYouMean } from '../../core/lesson/suggest';
import { messageOf, Problem } from '../../core/problem';
import { packageRoot } from '../host/installation';
import { parseLessonFile, type Placed } from './lesson-file';
import { LessonFolder } from './lesson-folder';

export const BUNDLED_LESSONS = join(packageRoot, 'lessons');
const LESSON_FILE = 'lesson.yaml';

export interface LessonProblem extends Placed {
  file: string;
}

export interface Loaded {
  slug: string;
  /** Only when there are no problems. */
  bundle?: Bundle;
  problems: LessonProblem[];
}

export function formatProblem({ file, line, column, message }: LessonProblem): string {
  return `${file}:${line}:${column}: ${message}`;
}

export function loadLesson(path: string): Loaded {
  const slug = basename(resolve(path));
  const problems: Placed[] = [];
  const atTop = (message: string): Placed => ({ line: 1, column: 1, message });
  const attempt = <T>(read: () => T, place = atTop): T | undefined => {
    try {
      return read();
    } catch (error) {
      problems.push(place(messageOf(error)));
      return undefined;
    }
  };

  if (!id.safeParse(slug).success) {
    problems.push(
      atTop(
        `The folder's name is the lesson's address: use lower-case letters, digits and dashes, not "${slug}".`,
      ),
    );
  }
  const folder = new LessonFolder(path);
  const parsed = attempt(() => parseLessonFile(folder.text(LESSON_FILE)));
  const files = attempt(() => folder.starterFiles()) ?? [];
  problems.push(...(parsed?.problems ?? []));
  const scripts: Bundle['scripts'] = {};
  if (parsed?.lesson) {
    for (const { script, path: where } of scriptsNamed(parsed.lesson)) {
      scripts[script] =
        attempt(
          () => folder.text(script),
          (message) => parsed.place({ path: where, message }),
        ) ?? '';
    }
  }
  const file = join(path, LESSON_FILE);
  return {
    slug,
    bundle:
      parsed?.lesson && problems.length === 0 ? { slug, lesson: parsed.lesson, files, scripts } : undefined,
    problems: problems
      .sort((a, b) => a.line - b.line || a.column - b.column)
      .map((problem) => ({ file, ...problem })),
  };
}

export function loadBundle(path: string): Bundle {
  const { bundle, problems } = loadLesson(path);
  if (!bundle) throw new Problem(problems.map(formatProblem).join('\n'), 'bad-request');
  return bundle;
}

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();
const isLesson = (folder: string): boolean => existsSync(join(folder, LESSON_FILE));

/** The folder itself if it is a lesson, or else the lessons directly in it. */
export function lessonsIn(folder: string): string[] {
  if (!isFolder(folder)) throw new Problem(`There is no folder ${folder}.`, 'not-found');
  const found = isLesson(folder)
    ? [folder]
    : readdirSync(folder)
        .sort()
        .map((name) => join(folder, name))
        .filter(isLesson);
  if (found.length === 0)
    throw new Problem(
      `There is no ${LESSON_FILE} in ${folder} or in the folders directly in it.`,
      'not-found',
    );
  return found;
}

/** Each name is a folder or a slug in `library`. No name at all means the whole library. */
export function findLessons(names: string[], library: string = BUNDLED_LESSONS): string[] {
  if (names.length === 0) return lessonsIn(library);
  return names.flatMap((name) => {
    if (basename(name) === LESSON_FILE) return lessonsIn(join(name, '..'));
    if (isLesson(name)) return [name];
    const known = lessonsIn(library);
    const bySlug = known.find((folder) => basename(folder) === name);
    if (bySlug) return [bySlug];
    if (isFolder(name)) return lessonsIn(name);
    const slugs = known.map((folder) => basename(folder));
    throw new Problem(
      `"${name}" is neither a folder nor the slug of a lesson.${didYouMean(name, slugs)}`,
      'not-found',
    );
  });
}

export function findLesson(name: string, library?: string): string {
  const [folder, ...others] = findLessons([name], library);
  if (!folder || others.length) throw new Problem(`${name} holds several lessons. Name one.`, 'bad-request');
  return folder;
}
