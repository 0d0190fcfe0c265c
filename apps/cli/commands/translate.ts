import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, Problem } from '../../core/problem';
import { LessonFolder } from '../../lab/lessons/lesson-folder';
import { findLesson, LESSON_FILE } from '../../lab/lessons/load';
import { formatProblem, inFile, isError, type Placed } from '../../lab/lessons/problems';
import { parseLessonFile } from '../../lab/lessons/lesson-file';
import { linkSchema } from '../../lab/lessons/editor-schema';
import { UNTRANSLATED } from '../../lab/lessons/stamps';
import { extendTranslation } from '../../lab/lessons/translation-draft';
import { isKnownLanguage, parseTranslationFile, translationFile } from '../../lab/lessons/translations';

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
