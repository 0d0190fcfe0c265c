'use client';

import type { ReactNode } from 'react';
import type { ClassHeading } from '../../core/classes/member-views';
import { LocalTime } from '../ui/local-time';
import styles from '../ui/page.module.css';
import { useWords } from '../words/use-words';

export function ClassDates({ opensAt, closesAt }: Pick<ClassHeading, 'opensAt' | 'closesAt'>): ReactNode {
  const words = useWords().class;
  if (!opensAt && !closesAt) return null;
  return (
    <p className={styles.soft}>
      {opensAt && (
        <>
          {words.opens} <LocalTime at={opensAt} />
        </>
      )}
      {opensAt && closesAt && ' · '}
      {closesAt && (
        <>
          {words.closes} <LocalTime at={closesAt} />
        </>
      )}
    </p>
  );
}
