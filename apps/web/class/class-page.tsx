'use client';

import type { ReactNode } from 'react';
import type { ClassMessage, MembershipView } from '../../core/classes/member-views';
import { call } from '../api/client';
import { LessonCard } from '../catalog/lesson-card';
import cards from '../catalog/lesson-path.module.css';
import { ConfirmButton } from '../ui/confirm-button';
import { Row } from '../ui/form';
import { LocalTime } from '../ui/local-time';
import { Note } from '../ui/note';
import styles from '../ui/page.module.css';
import { useAction } from '../ui/use-action';
import { useWords } from '../words/use-words';
import { ClassDates } from './class-dates';
import { InClass } from '../site/in-class';
import { WhatIsSeen } from './join-page';
import { leaveFor } from '../api/forget';
import { MemberBar } from './member-bar';

function Messages({ messages }: { messages: ClassMessage[] }): ReactNode {
  const words = useWords().class;
  if (messages.length === 0) return null;
  return (
    <section>
      <h2>{words.messages}</h2>
      <ul className={styles.list}>
        {messages.toReversed().map(({ id, text, sentAt, toAll }) => (
          <li key={id}>
            <span dir="auto">{text}</span>
            <span className={styles.soft}>
              {toAll ? words.toAll : words.toYou} · <LocalTime at={sentAt} />
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function ClassPage({ membership }: { membership: MembershipView }): ReactNode {
  const { class: words, catalog } = useWords();
  const { run, busy, failure } = useAction();
  const { id, name, state, memberName, lessons, progress, messages } = membership;
  const upNext = state === 'open' && lessons.find(({ slug }) => !progress[slug]?.finished);
  const leave = (): Promise<void> => call('DELETE /classes/:class', { class: id }).then(() => leaveFor('/'));
  return (
    <div className={styles.page}>
      <header>
        <p className="eyebrow">{words.eyebrow}</p>
        <h1 dir="auto">{name}</h1>
        <p>{words.joinedAs({ name: memberName })}</p>
        <ClassDates {...membership} />
        {state !== 'open' && (
          <Note tone="neutral" role="status">
            {words[state]}
          </Note>
        )}
        <MemberBar classId={id} handOnly leaving={busy} />
      </header>
      <Messages messages={messages} />
      {lessons.length > 0 && (
        <section>
          <h2>{catalog.lessons}</h2>
          <ol className={cards.cards}>
            <InClass of={membership}>
              {lessons.map((lesson, index) => (
                <LessonCard
                  key={lesson.slug}
                  lesson={lesson}
                  progress={progress[lesson.slug]}
                  place={index + 1}
                  upNext={lesson === upNext}
                  waitsFor={[]}
                />
              ))}
            </InClass>
          </ol>
        </section>
      )}
      <WhatIsSeen />
      {failure}
      <Row>
        <ConfirmButton ask={{ ...words.leave, confirm: words.leave.button }} onConfirm={() => run(leave)}>
          {words.leave.button}
        </ConfirmButton>
      </Row>
    </div>
  );
}
