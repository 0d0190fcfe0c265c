'use client';

import { ArrowRight, CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LessonSummary, Progress } from '../../core/lesson/summary';
import { useClass } from '../site/in-class';
import { Link } from '../ui/link';
import { useWords } from '../words/use-words';
import styles from './related-lessons.module.css';

export function Prerequisites(props: {
  lessons: LessonSummary[];
  progress: Record<string, Progress>;
}): ReactNode {
  const words = useWords().lesson;
  // A class has an order of its own.
  if (useClass() || props.lessons.length === 0) return null;
  return (
    <nav className={styles.prerequisites} aria-label={words.prerequisites}>
      <span>{words.prerequisites}</span>
      {props.lessons.map(({ slug, title, language }) => (
        <Link key={slug} href={`/lessons/${slug}`}>
          <span lang={language}>{title}</span>
          {props.progress[slug]?.finished && <CircleCheck role="img" aria-label={words.finished} />}
        </Link>
      ))}
    </nav>
  );
}

export function NextLessons({ lessons }: { lessons: LessonSummary[] }): ReactNode {
  const words = useWords().lesson;
  if (useClass() || lessons.length === 0) return null;
  return (
    <section className={styles.next}>
      <h2>{words.next}</h2>
      <ul>
        {lessons.map(({ slug, title, summary, language }) => (
          <li key={slug} className={styles.card} lang={language}>
            <Link href={`/lessons/${slug}`}>
              {title}
              <ArrowRight />
            </Link>
            <p>{summary}</p>
          </li>
        ))}
      </ul>
    </section>
  );
}
