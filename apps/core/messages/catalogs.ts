/** Every language's catalog, and so only for the server. */
import { memoize, pickBy, uniq } from 'es-toolkit';
import { chooseLanguage } from './choose-language';
import { type Catalog, format } from './format';
import * as files from './languages';
import type { Text } from './message';

export const LANGUAGES = uniq(['en', ...Object.keys(files)]);

const catalogOf = memoize((language: string): Catalog => {
  const own = pickBy((files as Record<string, Record<string, string>>)[language] ?? {}, Boolean);
  return {
    language,
    messages: { ...files.en, ...own },
    gaps: Object.keys(files.en).filter((key) => !(key in own)),
  };
});

/** `languages` are the reader's, best first. */
export function catalogFor(languages: string[]): Catalog {
  return catalogOf(chooseLanguage(LANGUAGES, languages) ?? 'en');
}

export function translate(text: Text, languages: string[]): string;
export function translate(text: Text | undefined, languages: string[]): string | undefined;
export function translate(text: Text | undefined, languages: string[]): string | undefined {
  return text === undefined ? undefined : format(catalogFor(languages), text);
}

/** For the log, the command line and what a whole class shares. */
export function english(text: Text): string {
  return translate(text, []);
}
