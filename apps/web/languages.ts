import { headers } from 'next/headers';
import { catalogFor, LANGUAGES } from '../core/messages/catalogs';
import type { Reader } from './words/use-words';
import { type Words, wordsOf } from './words/words';

/** Best first. The server has already put `?lang=` and the remembered choice at the head of the list. */
export async function readerLanguages(): Promise<string[]> {
  return (await headers()).get('accept-language')?.split(',').filter(Boolean) ?? [];
}

/** What a browser is sent: the pages' messages, in one language. */
export function readerOf(wanted: string[], role: 'learner' | 'instructor' = 'learner'): Reader {
  const { language, messages, gaps } = catalogFor(wanted);
  const isOfPage = (key: string): boolean =>
    key.startsWith('page.') && (role === 'instructor' || !key.startsWith('page.instructor.'));
  const ofPages = Object.fromEntries(Object.entries(messages).filter(([key]) => isOfPage(key)));
  const catalog = { language, messages: ofPages, gaps: gaps.filter(isOfPage) };
  return { wanted, offered: LANGUAGES, catalog };
}

/** `useWords`, for a server component. */
export async function readerWords(): Promise<Words> {
  return wordsOf(readerOf(await readerLanguages(), 'instructor').catalog);
}
