'use client';

import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { useClass } from './in-class';
import { classPath } from './paths';
import { useWords } from '../words/use-words';
import { Link } from '../ui/link';
import styles from './trail.module.css';

/** The way back to the catalog or the class, and where the reader is. */
export function Trail({ here, lang }: { here: string; lang?: string }): ReactNode {
  const words = useWords().site;
  const within = useClass();
  return (
    <div className={styles.trail}>
      <Link href={within ? classPath(within.id) : '/'}>
        <ArrowLeft />
        {within?.name ?? words.lessons}
      </Link>
      <span className="eyebrow" lang={lang}>
        {here}
      </span>
    </div>
  );
}
