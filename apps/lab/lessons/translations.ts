/** Finds and reads a lesson's `lesson.<language>.yaml` files. */
import { join } from 'node:path';
import { uniq } from 'es-toolkit';
import { get, set } from 'es-toolkit/compat';
import { CONDITION_KINDS } from '../../core/checks/conditions';
import { languageTag } from '../../core/fields/fields';
import type { Lesson } from '../../core/lesson/schema';
import { type Translation, translationSchema } from '../../core/lesson/translation-schema';
import { messageOf } from '../../core/problem';
import type { LessonFolder } from './lesson-folder';
import { type Overlaid, overlay } from './overlay';
import type { Pictures } from './pictures';
import { atTop, inFile, isError, type LessonProblem, MAX_PROBLEMS, type Placed } from './problems';
import { parseYamlFile, type YamlFile } from './yaml-file';

export interface Translated {
  /** The original, which also takes each translation's short answers. */
  lesson?: Lesson;
  translations: Record<string, Lesson>;
  problems: LessonProblem[];
}

const TRANSLATION_FILE = /^lesson[._-](.+)\.ya?ml$/i;
const LOGIC = [
  ...CONDITION_KINDS,
  ...['minutes', 'prerequisites', 'next', 'sandbox', 'setup', 'remember', 'passes_with', 'when'],
  ...['solution', 'accepts', 'rejects', 'timeout_seconds'],
];

export function translationFile(language: string): string {
  return `lesson.${language}.yaml`;
}

export function parseTranslationFile(source: string): YamlFile<Translation> {
  return parseYamlFile(source, translationSchema, {
    subject: 'The translation',
    advise: (setting) =>
      LOGIC.includes(setting) ? 'A translation holds only text, so leave this to lesson.yaml.' : undefined,
  });
}

/** Not `old`, which names no language, nor `bak`, which is properly `ba`. */
export function isKnownLanguage(tag: string): boolean {
  if (!languageTag.safeParse(tag).success) return false;
  const [primary = ''] = tag.split('-');
  const name = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' }).of(primary);
  return name !== undefined && (primary.length === 2 || new Intl.Locale(primary).language === primary);
}

/** The tag that a file's name means, however it is spelt. */
function languageOf(name: string): string | undefined {
  const written = TRANSLATION_FILE.exec(name)?.[1] ?? '';
  const tag = written.replaceAll('_', '-').replace(/^[a-z]+/i, (start) => start.toLowerCase());
  return languageTag.safeParse(tag).success ? tag : undefined;
}

/** Without `original`, which has errors then, only the files' own problems can be known. */
export function loadTranslations(
  folder: LessonFolder,
  original: Lesson | undefined,
  pictures: Pictures,
): Translated {
  const overlaid = new Map<string, Overlaid>();

  const read = (name: string, language: string): Placed[] => {
    const unread = (why: string): Placed[] => [atTop(`This file is not read${why}`, 'warning')];
    if (!isKnownLanguage(language))
      return unread(`, since "${language}" is not a language’s tag, such as ru. Rename or move it.`);
    if (name !== translationFile(language))
      return unread(`. If it is a translation, name it ${translationFile(language)}.`);
    if (language === original?.language)
      return [atTop(`lesson.yaml is already in "${language}". Set its language, or rename this file.`)];
    const { draft, problems, place } = parseTranslationFile(folder.text(name));
    if (draft?.language && draft.language !== language)
      problems.push(
        place({ path: ['language'], message: `The file’s name says "${language}". Make them agree.` }),
      );
    if (!draft || !original) return problems;
    const command = `tfgarden translate ${folder.path} ${language}`;
    const result = overlay(original, draft, pictures, command);
    if (!problems.some(isError)) overlaid.set(language, result);
    const faulty = new Set(problems.filter(isError).map(({ line }) => line));
    const others = result.findings.slice(0, MAX_PROBLEMS).map(place);
    return [...problems, ...others.filter(({ line }) => !faulty.has(line))];
  };

  const problems = folder.names().flatMap((name) => {
    const language = languageOf(name);
    try {
      return language ? inFile(join(folder.path, name), read(name, language)) : [];
    } catch (error) {
      return inFile(join(folder.path, name), [atTop(messageOf(error))]);
    }
  });

  const lesson = structuredClone(original);
  const translations = Object.fromEntries(
    [...overlaid].map(([language, result]) => [language, { ...result.lesson, language }]),
  );
  // A learner may change language between replying and being judged.
  for (const { path, added } of [...overlaid.values()].flatMap(({ answers }) => answers)) {
    for (const version of [lesson ?? {}, ...Object.values(translations)])
      set(version, path, uniq([...(get(version, path) as string[]), ...added]));
  }
  return { lesson, translations, problems };
}
