'use client';

import type { ReactNode } from 'react';
import { LanguageSwitch } from '../site/language-switch';
import { Logo } from '../ui/logo';
import { ThemeToggle } from '../ui/theme-toggle';
import JapaneseFont from '../words/japanese-font';
import styles from './frame.module.css';

export function Frame({ account, children }: { account?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className={styles.frame}>
      <header className={styles.header}>
        <Logo />
        {/* For learners' names. */}
        <JapaneseFont />
        {account}
        <LanguageSwitch />
        <ThemeToggle />
      </header>
      <main>{children}</main>
    </div>
  );
}
