'use client';

import type { ReactNode } from 'react';
import type { LessonView } from '../../core/views';
import { Recap } from '../lesson/recap';
import { NextLessons } from '../lesson/related-lessons';
import { LessonTexts } from '../markdown/lesson-text';
import { ButtonLink } from '../ui/button';
import { Note } from '../ui/note';
import { Trail } from '../site/trail';
import { useWords } from '../words/use-words';
import { DownloadButton } from '../your-data/download-button';
import { Awaited } from '../ui/awaited';
import styles from './debrief.module.css';
import { ExportButton } from './export-button';
import { Figures } from './figures';
import { StepReview } from './step-review';
import { useReply } from '../ui/use-reply';
import { clockOf, figuresOf, periodOf } from './wording';
import { Row } from '../ui/form';

export function DebriefPage({ attemptId, lesson }: { attemptId: string; lesson: LessonView }): ReactNode {
  const allWords = useWords();
  const words = allWords.debrief;
  const params = { id: attemptId };
  const story = useReply('GET /attempts/:id/debrief', { ...params, lang: lesson.language });
  const { value: debrief } = story;
  const yours = useReply('GET /attempts/:id/debrief/changes', debrief && params);
  const compared = debrief && !debrief.solutionsHidden;
  const reference = useReply('GET /attempts/:id/debrief/reference', compared ? params : undefined);
  return (
    <LessonTexts language={lesson.language} pictures={lesson.pictures}>
      <article className={styles.page}>
        <header className={styles.heading}>
          <Trail here={words.debrief} />
          <h1 className="page-title" lang={lesson.language}>
            {lesson.title}
          </h1>
          <Awaited reply={story} />
          {debrief && (
            <>
              <p className={styles.remark}>{periodOf(debrief, allWords)}</p>
              <Figures figures={figuresOf(debrief, allWords)} />
              {debrief.journal !== 'whole' && <Note tone="neutral">{words.journal[debrief.journal]}</Note>}
            </>
          )}
          <Row>
            {debrief && (
              <ExportButton
                content={{ lesson, debrief, words: allWords, yours: yours.value, reference: reference.value }}
                settled={(compared ? [yours, reference] : [yours]).every(
                  ({ value, error }) => value ?? error,
                )}
              />
            )}
            <DownloadButton attemptId={attemptId} />
            <ButtonLink href={`/attempts/${attemptId}`} look="quiet">
              {words.back}
            </ButtonLink>
          </Row>
        </header>
        {debrief?.steps.map((step, index) => (
          <StepReview
            key={step.id}
            step={step}
            number={index + 1}
            clock={clockOf(debrief, allWords.locale)}
            yours={yours}
            reference={compared ? reference : undefined}
          />
        ))}
        <div className={styles.closing}>
          <Recap lesson={lesson} />
          <NextLessons lessons={lesson.next} />
        </div>
      </article>
    </LessonTexts>
  );
}
