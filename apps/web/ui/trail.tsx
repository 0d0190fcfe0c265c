import { ArrowLeft } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { strings } from '../strings';
import styles from './trail.module.css';

/** The way back to the catalog, and where the reader is. */
export function Trail({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className={styles.trail}>
      <Link href="/">
        <ArrowLeft />
        {strings.site.lessons}
      </Link>
      {children}
    </div>
  );
}
