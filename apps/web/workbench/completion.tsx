import type { ReactNode } from 'react';
import type { LessonView } from '../../core/views';
import { DebriefCard } from '../debrief/debrief-card';
import { Recap } from '../lesson/recap';
import { NextLessons } from '../lesson/related-lessons';
import { useWords } from '../words/use-words';
import { Sprig } from '../ui/sprig';
import styles from './completion.module.css';
import { useAttemptContext } from '../attempt/context';

export function Completion({ lesson, children }: { lesson: LessonView; children: ReactNode }): ReactNode {
  const words = useWords().completion;
  const { view } = useAttemptContext().attempt;
  return (
    <>
      <header className={styles.completion}>
        <div>
          <p className="eyebrow">{words.eyebrow}</p>
          <h2>{words.title}</h2>
          <p>{words.stay}</p>
        </div>
        <Sprig name={lesson.slug} steps={lesson.stepCount} passed={lesson.stepCount} />
      </header>
      {children}
      <DebriefCard attemptId={view.id} />
      <div className={styles.recap}>
        <Recap lesson={lesson} />
        <NextLessons lessons={lesson.next} />
      </div>
    </>
  );
}
