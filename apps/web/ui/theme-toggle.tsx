'use client';

import { Moon, Sun } from 'lucide-react';
import { useTheme } from 'next-themes';
import type { ReactNode } from 'react';
import { useWords } from '../words/use-words';
import { Button } from './button';
import styles from './theme-toggle.module.css';

export function ThemeToggle(): ReactNode {
  const words = useWords().site;
  const { resolvedTheme, systemTheme, setTheme } = useTheme();
  const other = resolvedTheme === 'dark' ? 'light' : 'dark';
  return (
    <Button
      look="quiet"
      aria-label={words.toggleTheme}
      title={words.toggleTheme}
      // Switching back to the system's theme follows the system again.
      onClick={() => setTheme(other === systemTheme ? 'system' : other)}
      className={styles.toggle}
    >
      <Moon className={styles.moon} />
      <Sun className={styles.sun} />
    </Button>
  );
}
