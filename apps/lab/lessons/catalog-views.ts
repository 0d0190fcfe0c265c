/** A lesson as one reader sees it among the others. `languages` are the reader's, best first. */
import type { Bundle } from '../../core/lesson/bundle';
import type { Facts } from '../../core/fields/facts';
import { forReader, languagesOf } from '../../core/lesson/languages';
import { lessonSummary, lessonView } from '../../core/lesson/views';
import type { LessonView } from '../../core/views';
import type { LessonSummary } from '../../core/lesson/summary';
import type { Catalog } from './catalog';
import { pictureAddresses } from './catalog-pictures';

export function summaryFor(bundle: Bundle, languages: string[]): LessonSummary {
  const { topic, prerequisites } = bundle.lesson;
  return { ...lessonSummary(forReader(bundle, languages)), topicKey: topic, after: prerequisites };
}

interface Reading {
  catalog: Catalog;
  idleMinutes: number;
  languages: string[];
  /** The API path that serves this version's pictures. */
  path: string;
  facts?: Facts;
  /** What else the reader is shown, whose pictures they need too. */
  shownBeside?: unknown;
  /** A recap names the fix, so in a class without solutions it waits for the lesson's end. */
  recap?: boolean;
}

export function lessonFor(
  bundle: Bundle,
  { catalog, idleMinutes, languages, path, facts, shownBeside, recap = true }: Reading,
): LessonView {
  const served = (slugs: string[] = []): LessonSummary[] =>
    [...new Set(slugs)]
      .flatMap((slug) => catalog.getListed(slug) ?? [])
      .map((other) => summaryFor(other, languages));
  const text = lessonView(forReader(bundle, languages), idleMinutes, facts);
  if (!recap) text.recap = { text: '', commands: [], concepts: [] };
  return {
    ...text,
    topicKey: bundle.lesson.topic,
    languages: languagesOf(bundle),
    pictures: pictureAddresses(bundle, path, [text, shownBeside]),
    prerequisites: served(bundle.lesson.prerequisites),
    next: served(bundle.lesson.next),
  };
}
