import { chooseLanguage } from './messages/choose-language';

/** Every language that a page can be switched to: the interface's, then any other that its lesson has. */
export function offeredLanguages(ofInterface: string[], ofLesson: string[] = []): string[] {
  const covered = ofInterface.map((language) => chooseLanguage(ofLesson, [language]));
  return [...ofInterface, ...ofLesson.filter((tag) => !covered.includes(tag))];
}

/** Set by the switch, and by the server for a page that is opened with `?lang=`. */
export const LANGUAGE_COOKIE = 'tfgarden_language';
export const LANGUAGE_COOKIE_OPTIONS = { path: '/', sameSite: 'lax', maxAge: 365 * 24 * 60 * 60 } as const;

/** Where the server leaves the site's public address for pages, whose language links must be absolute. */
export const ORIGIN_HEADER = 'x-tfgarden-origin';
