import { ArrowDown } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LessonSummary, Progress } from '../../core/views';
import { strings } from '../strings';
import { ButtonLink } from '../ui/button';
import { PreparingNote } from '../ui/preparing-note';
import styles from './catalog.module.css';
import { GardenBed } from './garden-bed';
import { LessonCard } from './lesson-card';

interface Props {
  lessons: LessonSummary[];
  progress: Record<string, Progress>;
  preparing?: string;
}

const words = strings.catalog;

export function Catalog({ lessons, progress, preparing }: Props): ReactNode {
  const finished = lessons.filter(({ slug }) => progress[slug]?.finished).length;
  return (
    <>
      <div className={styles.hero}>
        <div>
          <p className="eyebrow">{words.eyebrow}</p>
          <h1>
            {words.headline} <em>{words.headlineEnd}</em>
          </h1>
          <p className={styles.intro}>{words.intro}</p>
          <ButtonLink href="#lessons" look="primary" size="large">
            {words.browse}
            <ArrowDown />
          </ButtonLink>
        </div>
        <GardenBed />
      </div>

      <section className={styles.section} aria-labelledby="lessons">
        <header>
          <h2 id="lessons">{words.lessons}</h2>
          <p>{words.tally(finished, lessons.length)}</p>
        </header>
        <PreparingNote preparing={preparing} />
        {lessons.length === 0 && <p>{words.empty}</p>}
        <ul className={styles.cards}>
          {lessons.map((lesson) => (
            <LessonCard key={lesson.slug} lesson={lesson} progress={progress[lesson.slug]} />
          ))}
        </ul>
      </section>

      <section className={styles.section} aria-labelledby="how">
        <h2 id="how">{words.how}</h2>
        <ul className={styles.principles}>
          {words.principles.map(({ title, text }) => (
            <li key={title}>
              <h3>{title}</h3>
              <p>{text}</p>
            </li>
          ))}
        </ul>
      </section>
    </>
  );
}
