'use client';

import { useParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { Awaited } from '../../ui/awaited';
import styles from '../../debrief/debrief.module.css';
import { Figures } from '../../debrief/figures';
import { StepReview } from '../../debrief/step-review';
import { clockOf, figuresOf, periodOf } from '../../debrief/wording';
import { LessonTexts } from '../../markdown/lesson-text';
import { useReply } from '../../ui/use-reply';
import { useWords } from '../../words/use-words';
import { useTaught } from '../class-frame';
import { numberedMembers, useHideNames } from '../hidden-names';
import type { AttemptParams } from '../paths';

/** Stands for the name of the attempt's learner. It is empty until their number is known. */
function LearnerNumber({ class: id, attempt }: AttemptParams): ReactNode {
  const { hiddenName } = useWords().instructor.board;
  const board = useReply('GET /instructor/classes/:class', { class: id }).value;
  // Two learners may share a name, and the board lacks their earlier attempts.
  const report = useReply('GET /instructor/classes/:class/report', { class: id }).value;
  const owner = report?.members.find(({ grades }) =>
    grades.some(({ attempts }) => attempts.includes(attempt)),
  );
  return numberedMembers(board, hiddenName).find((member) => member.id === owner?.id)?.name;
}

export function MemberDebrief(): ReactNode {
  const words = useWords();
  const params = { class: useTaught().id, attempt: useParams<{ attempt: string }>().attempt };
  const [hideNames] = useHideNames();
  const story = useReply('GET /instructor/classes/:class/attempts/:attempt/debrief', params);
  const { value: debrief } = story;
  const changes = useReply(
    'GET /instructor/classes/:class/attempts/:attempt/debrief/changes',
    debrief?.finished ? params : undefined,
  );
  if (!debrief) return <Awaited reply={story} />;
  const { name, title, language, finished } = debrief;
  const current = debrief.steps.find(({ outcome }) => outcome === 'open');
  const steps = debrief.steps.filter(
    (step) => step.outcome !== 'open' || step === current || step.moments.length > 0,
  );
  return (
    <LessonTexts language={language}>
      <article className={styles.page}>
        <header className={styles.heading}>
          <h2>
            <bdi>{hideNames ? <LearnerNumber {...params} /> : name}</bdi> · {title}
          </h2>
          <p className={styles.remark}>
            {finished ? periodOf(debrief, words) : words.instructor.report.unfinished}
          </p>
          <Figures figures={figuresOf(debrief, words)} />
        </header>
        {steps.map((step, index) => (
          <StepReview
            key={step.id}
            step={step}
            number={index + 1}
            clock={clockOf(debrief, words.locale)}
            yours={finished ? changes : undefined}
            yoursTitle={words.instructor.report.changes}
          />
        ))}
      </article>
    </LessonTexts>
  );
}
