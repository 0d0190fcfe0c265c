import type { ReactNode } from 'react';
import { useWords } from '../words/use-words';
import styles from './rows.module.css';

/** Stands on a column's left edge, and tells how it compares with the column before. */
export function Sign({ differs, from }: { differs: boolean; from: 'code' | 'state' }): ReactNode {
  const words = useWords().comparison;
  return (
    <span
      className={styles.sign}
      data-differs={differs}
      role="img"
      aria-label={(differs ? words.differsFrom : words.sameAs)[from]}
    >
      {differs ? '≠' : '='}
    </span>
  );
}
