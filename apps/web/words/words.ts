/** The catalog's `page.*` messages as a tree: a string for each, or a function if it has arguments. */
import { memoize } from 'es-toolkit';
import { set } from 'es-toolkit/compat';
import type { Arguments } from '../../core/messages/arguments';
import { type Catalog, format } from '../../core/messages/format';
import type { Key, Message } from '../../core/messages/message';

type Head<Path> = Path extends `${infer First}.${string}` ? First : Path;
type Children<Path extends string, K = Key> = K extends `${Path}.${infer Rest}` ? Head<Rest> : never;
type Tree<Path extends string> = Path extends keyof Arguments
  ? (args: Record<Arguments[Path], string | number>) => string
  : Path extends Key
    ? string
    : { [Name in Children<Path>]: Tree<`${Path}.${Name}`> };

/**
 * `locale` is the language that they are in, which a lesson may lack. A browser has `instructor` only on
 * the instructor's pages.
 */
export type Words = Tree<'page'> & { locale: string };

/** The same object for a language each time, so that a refresh reruns no effect. */
export const wordsOf = memoize(
  (catalog: Catalog): Words => {
    const tree = { page: { locale: catalog.language } };
    for (const [key, source] of Object.entries(catalog.messages)) {
      const say = (args?: Message['args']): string => format(catalog, { key: key as Key, args });
      set(tree, key.split('.'), source.includes('{') ? say : say());
    }
    return tree.page as Words;
  },
  { getCacheKey: ({ language, messages }) => `${language} ${'page.instructor.classes' in messages}` },
);
