'use client';

import { ArrowUpRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LessonView } from '../../core/views';
import { InlineMarkdown, Markdown } from '../markdown/markdown';
import { Unbroken } from '../markdown/unbroken';
import { useWords } from '../words/use-words';
import styles from './recap.module.css';

function Glossary({ title, entries }: { title: string; entries: [ReactNode, string][] }): ReactNode {
  if (entries.length === 0) return null;
  return (
    <div>
      <h3 className="eyebrow">{title}</h3>
      <dl className={styles.glossary}>
        {entries.map(([term, meaning], index) => (
          <div key={index}>
            <dt>{term}</dt>
            <dd>
              <InlineMarkdown text={meaning} />
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

/** `folded`: the reader has not finished the lesson, and the recap would give its answers away. */
export function Recap({ lesson, folded }: { lesson: LessonView; folded?: boolean }): ReactNode {
  const words = useWords().lesson;
  const { recap, reading, language } = lesson;
  const { text, commands, concepts } = recap;
  const takeaways = (
    <div className={styles.takeaways}>
      {text && <Markdown text={text} />}
      <Glossary
        title={words.commands}
        entries={commands.map(({ command, purpose }) => [
          <code>
            <Unbroken text={command} />
          </code>,
          purpose,
        ])}
      />
      <Glossary
        title={words.concepts}
        entries={concepts.map(({ name, text }) => [<InlineMarkdown text={name} />, text])}
      />
    </div>
  );
  return (
    <>
      {(text || commands.length + concepts.length > 0) && (
        <section className={styles.recap}>
          <h2>{words.recap}</h2>
          {folded ? (
            <details className={styles.spoiler}>
              <summary>{words.spoiler}</summary>
              {takeaways}
            </details>
          ) : (
            takeaways
          )}
        </section>
      )}
      {reading.length > 0 && (
        <section className={styles.recap}>
          <h2>{words.reading}</h2>
          <ul className={styles.reading}>
            {reading.map(({ title, url }) => (
              <li key={url} lang={language}>
                <a href={url} target="_blank" rel="noreferrer">
                  {title}
                  <ArrowUpRight />
                </a>
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
