'use client';

import { uniqBy } from 'es-toolkit';
import { CircleCheck, Search, X } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { MAX_SEARCH_CHARACTERS } from '../../core/lesson/search';
import { topicKeyOf, topicName } from '../../core/lesson/topics';
import type { LessonSummary, Progress } from '../../core/lesson/summary';
import { IconButton } from '../ui/button';
import { Link } from '../ui/link';
import { useWords } from '../words/use-words';
import styles from './lesson-finder.module.css';
import { LessonPath } from './lesson-path';
import { useSearch } from './use-search';

const MAX_ROWS = 6;

interface Props {
  lessons: LessonSummary[];
  progress: Record<string, Progress>;
}

/** The lessons, narrowed by a search or by a topic. Choosing one lets go of the other, so that neither hides a result. */
export function LessonFinder({ lessons, progress }: Props): ReactNode {
  const { finder: words, topics: topicNames } = useWords();
  const id = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useState('');
  const [topic, setTopic] = useState<string>();
  const { matches, failure } = useSearch(text.trim());
  const answer = useRef<HTMLParagraphElement>(null);
  // On a laptop the box is at the bottom of the first screen, and its results below that.
  useEffect(() => {
    if (matches) answer.current?.scrollIntoView({ block: 'nearest' });
  }, [matches]);

  const within = (key?: string): LessonSummary[] =>
    lessons.filter((lesson) => key === undefined || topicKeyOf(lesson) === key);
  const found = matches?.flatMap(({ slug }) => lessons.filter((lesson) => lesson.slug === slug));
  const topics = [
    { key: undefined, name: words.all },
    ...uniqBy(lessons, topicKeyOf).map((lesson) => ({
      key: topicKeyOf(lesson),
      name: topicName(lesson, topicNames),
    })),
  ];

  return (
    <>
      <div className={styles.finder}>
        <div className={styles.search} role="search">
          <label htmlFor={id}>{words.label}</label>
          <div className={styles.box}>
            <Search />
            {/* It has no name and no form, so nothing can put its text in an address. */}
            <textarea
              id={id}
              ref={box}
              value={text}
              rows={Math.min(text.split('\n').length, MAX_ROWS)}
              wrap="off"
              placeholder="Error: Cycle: aws_security_group.web, …"
              aria-describedby={`${id}-privacy`}
              autoComplete="off"
              autoCapitalize="off"
              spellCheck={false}
              onChange={({ target }) => {
                setText(target.value);
                setTopic(undefined);
              }}
              onKeyDown={(event) => {
                if (event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing)
                  event.preventDefault();
              }}
            />
            {text && (
              <IconButton
                icon={X}
                label={words.clear}
                onClick={() => {
                  setText('');
                  box.current?.focus();
                }}
              />
            )}
          </div>
          <p id={`${id}-privacy`}>{words.privacy}</p>
        </div>
        <div className={styles.topics} role="group" aria-label={words.topics}>
          {topics.map(({ key, name }) => {
            const { length } = within(key);
            const finished = within(key).filter(({ slug }) => progress[slug]?.finished).length;
            return (
              <button
                key={key ?? ''}
                type="button"
                aria-pressed={!found && key === topic}
                onClick={() => {
                  setTopic(key);
                  setText('');
                }}
              >
                {finished === length && <CircleCheck />}
                {name}
                <small aria-hidden>
                  {finished}/{length}
                </small>
                <span className="visually-hidden">{words.finished({ done: finished, all: length })}</span>
              </button>
            );
          })}
        </div>
        <p ref={answer} className={styles.status} role="status">
          {failure ?? (found && (found.length ? words.found({ count: found.length }) : words.nothing))}
          {found && text.trim().length > MAX_SEARCH_CHARACTERS && ` ${words.cut}`}{' '}
          {found?.length === 0 && <Link href="/articles/common-errors">{words.commonErrors}</Link>}
        </p>
      </div>
      <LessonPath lessons={lessons} progress={progress} topic={topic} matches={matches} />
    </>
  );
}
