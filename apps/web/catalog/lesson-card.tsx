import Link from 'next/link';
import type { ReactNode } from 'react';
import type { LessonSummary, Progress } from '../../core/views';
import { LessonFacts } from '../lesson/lesson-facts';
import { Sprig } from '../ui/sprig';
import styles from './lesson-card.module.css';

export function LessonCard({ lesson, progress }: { lesson: LessonSummary; progress?: Progress }): ReactNode {
  const passed = progress?.finished ? lesson.stepCount : (progress?.passedSteps ?? 0);
  return (
    <li className={styles.card}>
      <div className={styles.top}>
        <div lang={lesson.language}>
          <p className="eyebrow">{lesson.topic}</p>
          <h3>
            <Link href={`/lessons/${lesson.slug}`}>{lesson.title}</Link>
          </h3>
        </div>
        <Sprig name={lesson.slug} steps={lesson.stepCount} passed={passed} />
      </div>
      <p className={styles.summary} lang={lesson.language}>
        {lesson.summary}
      </p>
      <LessonFacts lesson={lesson} progress={progress} />
    </li>
  );
}
