import { basename, join, resolve } from 'node:path';
import type { Bundle } from '../../core/lesson/bundle';
import { scriptsNamed } from '../../core/lesson/cross-references';
import { id } from '../../core/fields/fields';
import { type Finding, UNREADABLE } from '../../core/lesson/findings';
import type { Lesson } from '../../core/lesson/schema';
import { didYouMean } from '../../core/fields/suggest';
import { isText, partsOf } from '../../core/lesson/texts';
import { messageOf, Problem } from '../../core/problem';
import { parseLessonFile } from './lesson-file';
import { LessonFolder } from './lesson-folder';
import { LESSON_FILE, lessonFileIn, neighboursOf } from './library';
import { markdownReader } from './markdown-findings';
import { readPackages } from './module-packages';
import { calledModules } from './offline/called-modules';
import { offlineProblems } from './offline/problems';
import { Pictures } from './pictures';
import {
  atTop,
  formatProblem,
  inFile,
  isError,
  type LessonProblem,
  MAX_PROBLEMS,
  type Placed,
} from './problems';
import { readStarterFiles } from './starter-files';
import { loadTranslations } from './translations';

export { BUNDLED_LESSONS, findLesson, findLessons, LESSON_FILE, lessonsIn } from './library';
export { formatProblem, type LessonProblem };

export interface Loaded {
  slug: string;
  /** Unless the lesson itself has an error. A translation that has one is left out. */
  bundle?: Bundle;
  problems: LessonProblem[];
}

function relatedFindings(lesson: Lesson, slug: string, folder: string): Finding[] {
  const named = (['prerequisites', 'next'] as const).flatMap((setting) =>
    (lesson[setting] ?? []).map((name, at) => ({ name, path: [setting, at] })),
  );
  const known = named.length ? neighboursOf(folder).filter((name) => name !== slug) : [];
  return named
    .filter(({ name }) => name !== UNREADABLE && !known.includes(name))
    .slice(0, MAX_PROBLEMS)
    .map(({ name, path }) => ({
      path,
      severity: 'warning',
      message:
        name === slug
          ? `"${name}" is this lesson itself. Name another.`
          : `There is no lesson "${name}" beside this one or among the bundled ones.${didYouMean(name, known)}`,
    }));
}

function readScripts(
  lesson: Lesson,
  folder: LessonFolder,
): { scripts: Bundle['scripts']; findings: Finding[] } {
  const scripts: Bundle['scripts'] = {};
  const findings: Finding[] = [];
  for (const { script, path } of scriptsNamed(lesson)) {
    try {
      if (!Object.hasOwn(scripts, script)) scripts[script] = folder.text(script);
    } catch (error) {
      if (findings.push({ path, message: messageOf(error) }) === MAX_PROBLEMS) break;
    }
  }
  return { scripts, findings };
}

function readLesson(path: string, slug: string): Loaded {
  const own: Placed[] = [];
  const attempt = <T>(read: () => T): T | undefined => {
    try {
      return read();
    } catch (error) {
      own.push(atTop(messageOf(error)));
      return undefined;
    }
  };

  const advice = `use lower-case letters, digits and dashes, not "${slug}"`;
  if (!id.safeParse(slug).success) own.push(atTop(`The folder's name is the lesson's address: ${advice}.`));
  const folder = new LessonFolder(path);
  const pictures = new Pictures(folder);
  const name = lessonFileIn(path) ?? LESSON_FILE;
  if (name !== LESSON_FILE) own.push(atTop(`Rename ${name} to ${LESSON_FILE}.`));
  const parsed = attempt(() => parseLessonFile(folder.text(name)));
  const { files, problems: unusable = [] } = attempt(() => readStarterFiles(folder)) ?? {};
  const { packages: modules = [], problems: misplaced = [] } = attempt(() => readPackages(folder)) ?? {};
  unusable.push(...misplaced);
  own.push(...(parsed?.problems ?? []));

  const named = parsed?.draft && readScripts(parsed.draft, folder);
  const draft = parsed?.draft &&
    files && { lesson: parsed.draft, files, scripts: named?.scripts ?? {}, modules };
  const offline =
    draft && offlineProblems(draft.lesson, draft.files, join(path, 'files'), calledModules(draft, path));
  if (parsed?.draft) {
    const findings = [
      ...(named?.findings ?? []),
      ...(offline?.findings ?? []),
      ...relatedFindings(parsed.draft, slug, path),
      ...partsOf(parsed.draft).filter(isText).flatMap(markdownReader(pictures)),
    ];
    // Errors first, so that the limit cannot hide the one that refuses the lesson.
    findings.sort((a, b) => Number(a.severity === 'warning') - Number(b.severity === 'warning'));
    own.push(...findings.slice(0, MAX_PROBLEMS).map(parsed.place));
  }

  const { lesson, translations, ...translated } = loadTranslations(folder, parsed?.lesson, pictures);
  const problems = [
    ...inFile(join(path, name), own),
    ...translated.problems,
    ...unusable,
    ...(offline?.problems ?? []),
  ];
  const refused = [...own, ...unusable, ...(offline?.problems ?? [])].some(isError);
  if (!lesson || !named || !files || refused) return { slug, problems };
  const bundle: Bundle = { slug, lesson, files, scripts: named.scripts };
  // Left out when empty, so that a lesson without them keeps its stored version.
  if (modules.length) bundle.modules = modules;
  if (Object.keys(pictures.byPath).length) bundle.pictures = pictures.byPath;
  if (Object.keys(translations).length) bundle.translations = translations;
  return { slug, bundle, problems };
}

/** Never throws, so that one lesson cannot take the others down. */
export function loadLesson(path: string): Loaded {
  const slug = basename(resolve(path));
  try {
    return readLesson(path, slug);
  } catch (error) {
    const problem = atTop(`Cannot read the lesson (${messageOf(error)}).`);
    return { slug, problems: inFile(join(path, LESSON_FILE), [problem]) };
  }
}

export function loadBundle(path: string): Bundle {
  const { bundle, problems } = loadLesson(path);
  if (!bundle) throw new Problem(problems.map(formatProblem).join('\n'), 'bad-request');
  return bundle;
}
