import type { ReactNode } from 'react';
import { strings } from '../strings';
import { Logo } from './logo';
import styles from './site-frame.module.css';
import { ThemeToggle } from './theme-toggle';

export function SiteFrame({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className={styles.frame}>
      <a href="#content" className={styles.skip}>
        {strings.site.skip}
      </a>
      <header className={styles.header}>
        <Logo />
        <ThemeToggle />
      </header>
      <main id="content">{children}</main>
      <footer className={styles.footer}>
        <span>{strings.site.name}</span>
        <span>{strings.site.footer}</span>
      </footer>
    </div>
  );
}
