'use client';

import { useParams, usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import type { ClassSummary } from '../../core/classes/board';
import { ButtonLink } from '../ui/button';
import { Interlude } from '../ui/interlude';
import { Link } from '../ui/link';
import { useWords } from '../words/use-words';
import styles from './frame.module.css';
import { boardPath } from './paths';
import { useDashboard } from './signed-in';

const TABS = [
  ['board', ''],
  ['report', '/report'],
  ['settings', '/settings'],
] as const;

function useNamedClass(): ClassSummary | undefined {
  const { class: id } = useParams<{ class: string }>();
  return useDashboard().classes.find((taught) => taught.id === id);
}

export function useTaught(): ClassSummary {
  const taught = useNamedClass();
  if (!taught) throw new Error('This belongs inside <ClassFrame>.');
  return taught;
}

export function ClassFrame({ children }: { children: ReactNode }): ReactNode {
  const { instructor: words, class: ofClass } = useWords();
  const taught = useNamedClass();
  const path = usePathname();
  if (!taught)
    return (
      <Interlude heading="h1" title={words.class.missing} text={words.class.missingWhy}>
        <ButtonLink href="/instructor">{words.classes}</ButtonLink>
      </Interlude>
    );
  return (
    <>
      <div className={styles.classBar}>
        <h1 dir="auto">{taught.name}</h1>
        <nav className={styles.tabs} aria-label={ofClass.eyebrow}>
          {TABS.map(([tab, end]) => {
            const href = boardPath(taught.id) + end;
            return (
              <Link key={tab} href={href} aria-current={href === path ? 'page' : undefined}>
                {words.tabs[tab]}
              </Link>
            );
          })}
        </nav>
      </div>
      {children}
    </>
  );
}
