/** An author's commands that need no sandbox. */
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { id } from '../../core/fields/fields';
import { messageOf, Problem } from '../../core/problem';
import { packageRoot } from '../../lab/host/installation';
import { linkSchema } from '../../lab/lessons/editor-schema';
import { parseLessonFile } from '../../lab/lessons/lesson-file';
import { LessonFolder } from '../../lab/lessons/lesson-folder';
import { findLesson, findLessons, LESSON_FILE, loadLesson } from '../../lab/lessons/load';
import { UNTRANSLATED } from '../../lab/lessons/overlay';
import { formatProblem, inFile, isError, type Placed } from '../../lab/lessons/problems';
import { extendTranslation } from '../../lab/lessons/translation-draft';
import { isKnownLanguage, parseTranslationFile, translationFile } from '../../lab/lessons/translations';

export function newLesson(slug: string): number {
  if (!id.safeParse(slug).success) {
    throw new Problem(
      `"${slug}" cannot be a slug. Use up to 64 lower-case letters, digits and single dashes, such as lost-state.`,
    );
  }
  try {
    mkdirSync(slug);
  } catch (error) {
    const exists = (error as NodeJS.ErrnoException).code === 'EEXIST';
    throw new Problem(
      exists
        ? `${slug} already exists here. Choose another slug.`
        : `Cannot make ${slug} (${messageOf(error)}).`,
    );
  }
  cpSync(join(packageRoot, 'apps', 'cli', 'template'), slug, { recursive: true });
  const file = join(slug, 'lesson.yaml');
  writeFileSync(file, linkSchema(slug, 'lesson') + readFileSync(file, 'utf8'));
  console.log(
    [
      `Wrote a working lesson into ${slug}. Edit ${file}, then:`,
      `tfgarden lint ${slug}`,
      `tfgarden test ${slug}`,
      `tfgarden serve --lessons ${slug} --watch`,
    ].join('\n  '),
  );
  return 0;
}

export function lint(names: string[], options: { json?: boolean; lessons?: string }): number {
  const loaded = findLessons(names, options.lessons).map(loadLesson);
  const results = loaded.map(({ slug, problems }) => ({ lesson: slug, problems }));
  if (options.json) console.log(JSON.stringify(results, null, 2));
  else
    for (const { slug, problems } of loaded)
      console.log(problems.map(formatProblem).join('\n') || `${slug}: no problems`);
  return loaded.some(({ problems }) => problems.length > 0) ? 1 : 0;
}

export function translate(name: string, language: string, options: { lessons?: string }): number {
  if (!isKnownLanguage(language))
    throw new Problem(`"${language}" is not a language tag. Give one such as ru or pt-BR.`);
  const folder = new LessonFolder(findLesson(name, options.lessons));
  const refusal = (file: string, problems: Placed[]): Problem =>
    new Problem(inFile(join(folder.path, file), problems).map(formatProblem).join('\n'));

  const { lesson, problems } = parseLessonFile(folder.text(LESSON_FILE));
  if (!lesson) throw refusal(LESSON_FILE, problems);
  if (language === lesson.language) throw new Problem(`The lesson is written in "${language}" already.`);

  const file = translationFile(language);
  const text = folder.names().includes(file) ? folder.text(file) : '';
  const parsed = text.trim() ? parseTranslationFile(text) : undefined;
  if (parsed?.problems.some(isError)) throw refusal(file, parsed.problems);
  const extended = extendTranslation(lesson, parsed?.draft && { text, translation: parsed.draft });

  const target = join(folder.path, file);
  try {
    writeFileSync(target, (parsed ? '' : linkSchema(folder.path, 'translation')) + extended.text);
  } catch (error) {
    throw new Problem(`Cannot write ${target} (${messageOf(error)}).`);
  }
  const task = extended.waiting
    ? `Replace each text that starts with ${UNTRANSLATED} (${extended.waiting} in all), then`
    : 'It has every text. To find stale ones';
  console.log(`Wrote ${target}. ${task}:\n  tfgarden lint ${folder.path}`);
  return 0;
}
