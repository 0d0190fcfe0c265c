/** A lesson as one reader sees it among the others. `languages` are the reader's, best first. */
import { mapValues } from 'es-toolkit';
import type { Bundle, Picture } from '../../core/lesson/bundle';
import type { Facts } from '../../core/lesson/facts';
import { forReader, languagesOf } from '../../core/lesson/languages';
import { lessonSummary, lessonView } from '../../core/lesson/views';
import type { LessonSummary, LessonView } from '../../core/views';
import { hashOf } from '../hash';
import type { Catalog } from './catalog';

const pictureIds = new WeakMap<Picture, string>();

/** By content, so that a browser keeps a picture until it changes. */
function pictureId(picture: Picture): string {
  const id = pictureIds.get(picture) ?? hashOf(picture);
  pictureIds.set(picture, id);
  return id;
}

export function pictureIn(bundle: Bundle, id: string): Picture | undefined {
  return Object.values(bundle.pictures ?? {}).find((picture) => pictureId(picture) === id);
}

export function summaryFor(bundle: Bundle, languages: string[]): LessonSummary {
  return lessonSummary(forReader(bundle, languages));
}

interface Reading {
  catalog: Catalog;
  idleMinutes: number;
  languages: string[];
  /** The API path that serves this version's pictures. */
  path: string;
  facts?: Facts;
}

export function lessonFor(
  bundle: Bundle,
  { catalog, idleMinutes, languages, path, facts }: Reading,
): LessonView {
  const served = (slugs: string[] = []): LessonSummary[] =>
    [...new Set(slugs)]
      .flatMap((slug) => catalog.get(slug) ?? [])
      .map((other) => summaryFor(other, languages));
  return {
    ...lessonView(forReader(bundle, languages), idleMinutes, facts),
    languages: languagesOf(bundle),
    pictures: mapValues(bundle.pictures ?? {}, (picture) => `/api/v1${path}/pictures/${pictureId(picture)}`),
    prerequisites: served(bundle.lesson.prerequisites),
    next: served(bundle.lesson.next),
  };
}
