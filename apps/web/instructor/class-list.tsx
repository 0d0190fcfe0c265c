'use client';

import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { spacedCode } from '../../core/classes/code';
import { ClassDates } from '../class/class-dates';
import { ButtonLink } from '../ui/button';
import { Row } from '../ui/form';
import { Link } from '../ui/link';
import styles from '../ui/page.module.css';
import { useWords } from '../words/use-words';
import { boardPath } from './paths';
import { useDashboard } from './signed-in';

export function ClassList(): ReactNode {
  const { instructor: words, catalog } = useWords();
  const { classes } = useDashboard();
  return (
    <div className={styles.page}>
      <header>
        <h1>{words.classes}</h1>
        {classes.length === 0 && <p>{words.list.empty}</p>}
        <Row>
          <ButtonLink href="/instructor/new" look="primary">
            <Plus />
            {words.list.new}
          </ButtonLink>
        </Row>
      </header>
      {classes.length > 0 && (
        <ul className={styles.list}>
          {classes.map((taught) => (
            <li key={taught.id}>
              <div>
                <Link href={boardPath(taught.id)} dir="auto">
                  {taught.name}
                </Link>
                <ClassDates {...taught} />
              </div>
              <span className={styles.soft}>
                {words.list.state[taught.state]} ·{' '}
                {words.joined({ count: taught.memberCount, size: taught.size })} ·{' '}
                {catalog.tally.lessons({ total: taught.lessons.length })}
              </span>
              <code>{spacedCode(taught.code)}</code>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
