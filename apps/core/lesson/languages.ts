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

/** The first wanted language that is on offer. Failing `pt-BR` itself, any `pt` will do. */
export function chooseLanguage(offered: string[], wanted: string[]): string | undefined {
  const primary = (tag: string): string => tag.toLowerCase().replace(/-.*/, '');
  return wanted.flatMap((wish) => [
    ...offered.filter((tag) => tag.toLowerCase() === wish.toLowerCase()),
    ...offered.filter((tag) => primary(tag) === primary(wish)),
  ])[0];
}

export function forReader(bundle: Bundle, wanted: string[]): Bundle {
  return inLanguage(bundle, chooseLanguage(languagesOf(bundle), wanted));
}
