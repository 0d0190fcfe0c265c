import { chooseLanguage } from '../messages/choose-language';
import type { Bundle } from './bundle';

/** The language that the lesson was written in comes first. */
export function languagesOf({ lesson, translations = {} }: Bundle): string[] {
  return [lesson.language, ...Object.keys(translations)];
}

/** The lesson as written, if it has no such translation. */
export function inLanguage(bundle: Bundle, language: string | undefined): Bundle {
  const lesson = Object.entries(bundle.translations ?? {}).find(([tag]) => tag === language)?.[1];
  return lesson ? { ...bundle, lesson } : bundle;
}

export function forReader(bundle: Bundle, wanted: string[]): Bundle {
  return inLanguage(bundle, chooseLanguage(languagesOf(bundle), wanted));
}
