/** From the text of a lesson.yaml to a lesson, or to all the problems that the text alone shows. */
import { isEqual, uniqWith } from 'es-toolkit';
import { crossReferenceFindings } from '../../core/lesson/cross-references';
import { type Lesson, lessonSchema, MAX_STEPS, TOO_MANY_STEPS } from '../../core/lesson/schema';
import { faultFindings } from './fault-findings';
import { isError, MAX_PROBLEMS } from './problems';
import { parseYamlFile, type YamlFile } from './yaml-file';

export interface LessonFile extends YamlFile<Lesson> {
  /** Only if the YAML and its settings are sound. */
  lesson?: Lesson;
}

export function parseLessonFile(source: string): LessonFile {
  const file = parseYamlFile(source, lessonSchema, { subject: 'The lesson' });
  const { draft, problems, place } = file;
  if (!draft) return file;
  if (draft.steps.length > MAX_STEPS) {
    // First, so that the problems of so many steps cannot crowd it out.
    const limit = place({ path: ['steps'], message: `steps: ${TOO_MANY_STEPS}.` });
    return { place, problems: uniqWith([limit, ...problems], isEqual) };
  }
  const references = [...crossReferenceFindings(draft), ...faultFindings(draft)].slice(
    0,
    MAX_PROBLEMS - problems.filter(isError).length,
  );
  return {
    ...file,
    lesson: problems.some(isError) ? undefined : draft,
    problems: [...problems, ...references.map(place)],
  };
}
