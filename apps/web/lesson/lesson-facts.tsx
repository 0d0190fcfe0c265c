'use client';

import { CircleCheck, Clock, ListOrdered } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LessonSummary, Progress } from '../../core/lesson/summary';
import { useWords } from '../words/use-words';
import styles from './lesson-facts.module.css';

export function LessonFacts({ lesson, progress }: { lesson: LessonSummary; progress?: Progress }): ReactNode {
  const words = useWords().lesson;
  return (
    <p className={styles.facts}>
      <span>
        <Clock />
        {words.minutes({ minutes: lesson.minutes })}
      </span>
      <span>
        <ListOrdered />
        {words.steps({ count: lesson.stepCount })}
      </span>
      {progress?.finished && (
        <span data-tone="good">
          <CircleCheck />
          {progress.skippedSteps ? words.finishedWithSkips({ count: progress.skippedSteps }) : words.finished}
        </span>
      )}
      {progress && !progress.finished && (
        <span data-tone="caution">
          {words.inProgress({
            passed: Math.min(progress.passedSteps, lesson.stepCount),
            total: lesson.stepCount,
          })}
        </span>
      )}
    </p>
  );
}
