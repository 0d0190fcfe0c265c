import type { ReactNode } from 'react';
import { readerLanguages, readerOf } from '../../languages';
import { LanguageProvider } from '../../words/use-words';

/** Adds the instructor's messages, which a learner's browser is not sent. */
export default async function InstructorLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  return (
    <LanguageProvider reader={readerOf(await readerLanguages(), 'instructor')}>{children}</LanguageProvider>
  );
}
