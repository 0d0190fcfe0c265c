import type { ReactNode } from 'react';
import { readerOf } from '../../languages';
import { LanguageProvider } from '../../words/use-words';

/** The instructor's pages are in English only. */
export default function EnglishLayout({ children }: { children: ReactNode }): ReactNode {
  return <LanguageProvider reader={readerOf(['en'])}>{children}</LanguageProvider>;
}
