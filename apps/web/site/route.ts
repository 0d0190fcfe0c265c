import type { Metadata } from 'next';
import { readerWords } from '../languages';
import type { Words } from '../words/words';

/** What Next gives a page whose path has these parameters. */
export interface RouteProps<Name extends string> {
  params: Promise<Record<Name, string>>;
}

/** For a page that search engines should leave out. */
export const unlisted = (title: string): Metadata => ({ title, robots: { index: false } });

/** The `generateMetadata` of such a page, when its title is one of the interface's messages. */
export function titled(title: (words: Words) => string): () => Promise<Metadata> {
  return async () => unlisted(title(await readerWords()));
}
