'use client';

import { upperFirst } from 'es-toolkit';
import { Languages } from 'lucide-react';
import dynamic from 'next/dynamic';
import type { ReactNode } from 'react';
import { offeredLanguages } from '../../core/interface-languages';
import { chooseLanguage } from '../../core/messages/choose-language';
import type { LessonView } from '../../core/views';
import { languageName } from '../words/language-name';
import { useLanguageChoice } from '../words/use-language-choice';
import { useInterfaceLanguages, useWantedLanguages, useWords } from '../words/use-words';
import styles from './language-switch.module.css';

const JapaneseFont = dynamic(() => import('../words/japanese-font'));

export type LessonLanguages = Pick<LessonView, 'language' | 'languages'>;

export function useChosenLanguage(lesson?: LessonLanguages): string {
  return (
    chooseLanguage(offeredLanguages(useInterfaceLanguages(), lesson?.languages), useWantedLanguages()) ?? 'en'
  );
}

/** Every page has one. They are links, so that crawlers and browsers without scripts can follow them. */
export function LanguageSwitch({ lesson }: { lesson?: LessonLanguages }): ReactNode {
  const words = useWords().language;
  const chosen = useChosenLanguage(lesson);
  const offered = offeredLanguages(useInterfaceLanguages(), lesson?.languages);
  const choose = useLanguageChoice();
  const shown = [useWords().locale, ...(lesson ? [lesson.language] : [])];
  return (
    <nav className={styles.languages} aria-label={words.label}>
      {chooseLanguage(shown, ['ja']) && <JapaneseFont />}
      <Languages />
      {offered.map((tag) => {
        // In the language itself, for someone who reads no other.
        const name = upperFirst(languageName(tag, tag));
        return (
          <a
            key={tag}
            href={`?lang=${tag}`}
            lang={tag}
            hrefLang={tag}
            title={name}
            aria-label={`${tag.toUpperCase()}, ${name}`}
            aria-current={tag === chosen}
            suppressHydrationWarning
            onClick={(event) => {
              if (event.ctrlKey || event.metaKey || event.shiftKey) return;
              event.preventDefault();
              choose(tag);
            }}
          >
            {tag.toUpperCase()}
          </a>
        );
      })}
    </nav>
  );
}
