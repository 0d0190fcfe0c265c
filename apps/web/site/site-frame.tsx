'use client';

import type { ReactNode } from 'react';
import { LanguageSwitch, type LessonLanguages } from './language-switch';
import { useWords } from '../words/use-words';
import { Link } from '../ui/link';
import { Logo, SITE_NAME } from '../ui/logo';
import styles from './site-frame.module.css';
import { ThemeToggle } from '../ui/theme-toggle';

/** `lesson`: the one that the page is about, whose languages join the switch. */
export function SiteFrame({
  lesson,
  children,
}: {
  lesson?: LessonLanguages;
  children: ReactNode;
}): ReactNode {
  const { site: words, yourData } = useWords();
  return (
    <div className={styles.frame}>
      <a href="#content" className={styles.skip}>
        {words.skip}
      </a>
      <header className={styles.header}>
        <Logo />
        <LanguageSwitch lesson={lesson} />
        <ThemeToggle />
      </header>
      <main id="content">{children}</main>
      <footer className={styles.footer}>
        <span translate="no">{SITE_NAME}</span>
        <span>{words.footer}</span>
        <Link href="/your-data">{yourData.title}</Link>
      </footer>
    </div>
  );
}
