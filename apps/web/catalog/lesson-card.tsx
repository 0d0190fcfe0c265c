import type { ReactNode } from 'react';
import type { LessonMatch } from '../../core/lesson/search';
import { topicName } from '../../core/lesson/topics';
import type { LessonSummary, Progress } from '../../core/lesson/summary';
import { useClass } from '../site/in-class';
import { lessonPath } from '../site/paths';
import { LessonFacts } from '../lesson/lesson-facts';
import { Link } from '../ui/link';
import { Sprig } from '../ui/sprig';
import { useWords } from '../words/use-words';
import styles from './lesson-card.module.css';

interface Props {
  lesson: LessonSummary;
  progress?: Progress;
  match?: LessonMatch;
  /** On the path, from 1. */
  place: number;
  upNext: boolean;
  /** Its prerequisites that the learner has not finished. */
  waitsFor: LessonSummary[];
}

export function LessonCard({ lesson, progress, match, place, upNext, waitsFor }: Props): ReactNode {
  const { finder: words, topics: topicNames, locale, lesson: lessonText } = useWords();
  const passed = progress?.finished ? lesson.stepCount : (progress?.passedSteps ?? 0);
  const evident = match?.by === 'words' && `${lesson.title} ${lesson.summary}`.includes(match.line);
  const within = useClass();
  // Only the catalog's path has topics' headings above its cards.
  const Title = match || within ? 'h3' : 'h4';
  return (
    <li className={styles.card} data-lesson={lesson.slug} data-up-next={upNext || undefined}>
      <div className={styles.top}>
        <div lang={lesson.language}>
          <p className="eyebrow" lang={locale}>
            {place} · {upNext && !match ? words.upNext : topicName(lesson, topicNames)}
          </p>
          <Title>
            <Link href={lessonPath(lesson.slug, within?.id)}>{lesson.title}</Link>
          </Title>
        </div>
        <Sprig name={lesson.slug} steps={lesson.stepCount} passed={passed} />
      </div>
      {match && !evident && (
        <p className={styles.match} data-match={match.by}>
          <span>{words.matched[match.by]}</span>
          <span lang={match.language}>{match.line}</span>
        </p>
      )}
      <p className={styles.summary} lang={lesson.language}>
        {lesson.summary}
      </p>
      {waitsFor.length > 0 && (
        <p className={styles.after}>
          {lessonText.prerequisites}{' '}
          {waitsFor.map(({ slug, title, language: written }, at) => (
            <span key={slug} lang={written}>
              {at > 0 && ' · '}
              {title}
            </span>
          ))}
        </p>
      )}
      <LessonFacts lesson={lesson} progress={progress} />
    </li>
  );
}
