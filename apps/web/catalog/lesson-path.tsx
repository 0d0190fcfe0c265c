import { groupBy, sumBy } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { LessonMatch } from '../../core/lesson/search';
import { topicKeyOf, topicName } from '../../core/lesson/topics';
import type { LessonSummary, Progress } from '../../core/lesson/summary';
import { useWords } from '../words/use-words';
import { LessonCard } from './lesson-card';
import styles from './lesson-path.module.css';

interface Props {
  /** All of them, in the order of the path. */
  lessons: LessonSummary[];
  progress: Record<string, Progress>;
  topic?: string;
  matches?: LessonMatch[];
}

/** The lessons under their topics, or else those that a search found, the closest first. */
export function LessonPath({ lessons, progress, topic, matches }: Props): ReactNode {
  const { lesson: words, topics: topicNames } = useWords();
  // The slash keeps a topic named like a number, or like a property of every object, in its place.
  const topics = Object.values(groupBy(lessons, (lesson) => `/${topicKeyOf(lesson)}`));
  const path = topics.flat();
  const toDo = path.filter(({ slug }) => !progress[slug]?.finished);
  const card = (lesson: LessonSummary, match?: LessonMatch): ReactNode => (
    <LessonCard
      key={lesson.slug}
      lesson={lesson}
      progress={progress[lesson.slug]}
      match={match}
      place={path.indexOf(lesson) + 1}
      upNext={path.length > 1 && lesson === toDo[0]}
      waitsFor={toDo.includes(lesson) ? toDo.filter(({ slug }) => lesson.after?.includes(slug)) : []}
    />
  );

  if (matches) {
    return (
      <ul className={styles.cards}>
        {matches.flatMap((match) =>
          path.filter(({ slug }) => slug === match.slug).map((lesson) => card(lesson, match)),
        )}
      </ul>
    );
  }
  return topics.map(
    ([first, ...rest]) =>
      first &&
      (topic === undefined || topic === topicKeyOf(first)) && (
        <div key={topicKeyOf(first)} className={styles.topic}>
          <h3>
            {topicName(first, topicNames)}
            <small>{words.minutes({ minutes: sumBy([first, ...rest], ({ minutes }) => minutes) })}</small>
          </h3>
          <ol className={styles.cards}>{[first, ...rest].map((lesson) => card(lesson))}</ol>
        </div>
      ),
  );
}
