import type { ComponentProps, ReactNode } from 'react';
import styles from './page.module.css';

/** Scrolls sideways where it is too wide, by keyboard too. */
export function ScrollingTable(table: ComponentProps<'table'>): ReactNode {
  return (
    <div className={styles.scroller} tabIndex={0}>
      <table {...table} />
    </div>
  );
}
