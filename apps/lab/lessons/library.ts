/** Finds lessons' folders. */
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { didYouMean } from '../../core/fields/suggest';
import { Problem } from '../../core/problem';
import { packageRoot } from '../host/installation';
import { namesIn } from './lesson-folder';

export const BUNDLED_LESSONS = join(packageRoot, 'lessons');
export const LESSON_FILE = 'lesson.yaml';

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();
const isLesson = (folder: string): boolean => lessonFileIn(folder) !== undefined;

/** Also a misnamed one, so that its lesson is reported and not passed over. */
export function lessonFileIn(folder: string): string | undefined {
  const names = [LESSON_FILE, 'lesson.yml', 'Lesson.yaml', 'Lesson.yml', 'lesson.yaml.txt'];
  return names.find((name) => existsSync(join(folder, name)));
}

export function lessonsInIfAny(folder: string): string[] {
  const names = isFolder(folder) ? readdirSync(folder).sort() : [];
  return names.map((name) => join(folder, name)).filter(isLesson);
}

/** The folder itself if it is a lesson, or else the lessons directly in it. */
export function lessonsIn(folder: string): string[] {
  if (!isFolder(folder)) throw new Problem(`There is no folder ${folder}.`, 'not-found');
  const found = isLesson(folder) ? [folder] : lessonsInIfAny(folder);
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
    if (/^lesson\.(.+\.)?ya?ml$/.test(basename(name))) return lessonsIn(join(name, '..'));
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

/** The lessons beside this one, and the bundled ones. */
export function neighboursOf(lesson: string): string[] {
  return [join(lesson, '..'), BUNDLED_LESSONS].flatMap((library) =>
    namesIn(library).filter((name) => isLesson(join(library, name))),
  );
}
