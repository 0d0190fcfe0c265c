import Link from 'next/link';
import type { ReactNode } from 'react';
import type { LessonView } from '../../core/views';
import { strings } from '../strings';
import styles from './language-switch.module.css';

/** In the language itself, for someone who reads no other. The server's and the browser's names may differ. */
function nameOf(tag: string): string {
  try {
    return new Intl.DisplayNames([tag], { type: 'language' }).of(tag) ?? tag;
  } catch {
    return tag;
  }
}

export function LanguageSwitch({ lesson: { language, languages } }: { lesson: LessonView }): ReactNode {
  if (languages.length < 2) return null;
  return (
    <nav className={styles.languages} aria-label={strings.lesson.language}>
      {languages.map((tag) => (
        // The server remembers the choice, so it must not be fetched ahead.
        <Link
          key={tag}
          href={`?lang=${tag}`}
          prefetch={false}
          replace
          scroll={false}
          lang={tag}
          hrefLang={tag}
          aria-current={tag === language}
        >
          <span className={styles.name} suppressHydrationWarning>
            {nameOf(tag)}
          </span>
          <span className={styles.tag} aria-hidden>
            {tag.toUpperCase()}
          </span>
        </Link>
      ))}
    </nav>
  );
}
