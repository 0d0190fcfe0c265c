'use client';

import { createContext, type ReactNode, useContext, useLayoutEffect } from 'react';
import type { Catalog } from '../../core/messages/format';
import { setRequestLanguage } from '../api/client';
import { type Words, wordsOf } from './words';

export interface Reader {
  /** The reader's languages, best first. */
  wanted: string[];
  /** The languages that the interface has. */
  offered: string[];
  catalog: Catalog;
}

const ReaderContext = createContext<Reader | undefined>(undefined);

export function LanguageProvider({ reader, children }: { reader: Reader; children?: ReactNode }): ReactNode {
  const words = wordsOf(reader.catalog);
  const [lang] = reader.wanted;
  // Before the children's effects, which make requests.
  useLayoutEffect(() => setRequestLanguage({ lang, words: words.site }), [lang, words]);
  return <ReaderContext value={reader}>{children}</ReaderContext>;
}

function useReader(): Reader {
  const reader = useContext(ReaderContext);
  if (!reader) throw new Error('There is no LanguageProvider above this component.');
  return reader;
}

export function useWantedLanguages(): string[] {
  return useReader().wanted;
}

export function useInterfaceLanguages(): string[] {
  return useReader().offered;
}

export function useWords(): Words {
  return wordsOf(useReader().catalog);
}
