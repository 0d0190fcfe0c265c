import type { ReactNode } from 'react';
import { topicKeyOf, topicName } from '../../core/lesson/topics';
import type { LessonView } from '../../core/views';
import type { Progress } from '../../core/lesson/summary';
import { LessonTexts } from '../markdown/lesson-text';
import { Markdown } from '../markdown/markdown';
import { readerWords } from '../languages';
import { PreparingNote } from '../ui/preparing-note';
import { Trail } from '../site/trail';
import { LanguageNote } from './language-note';
import { LessonFacts } from './lesson-facts';
import styles from './lesson-page.module.css';
import { Recap } from './recap';
import { NextLessons, Prerequisites } from './related-lessons';
import { SandboxContents } from './sandbox-contents';
import { StartButtons } from './start-buttons';

interface Props {
  lesson: LessonView;
  /** By slug. */
  progress: Record<string, Progress>;
  preparing?: string;
  /** Stands under the heading. */
  children?: ReactNode;
}

export async function LessonPage({ lesson, progress, preparing, children }: Props): Promise<ReactNode> {
  const { lesson: words, topics, locale } = await readerWords();
  const own = progress[lesson.slug];
  const topicLanguage = Object.hasOwn(topics, topicKeyOf(lesson)) ? locale : lesson.language;
  return (
    <article className={styles.page}>
      <header className={styles.heading}>
        <Trail here={topicName(lesson, topics)} lang={topicLanguage} />
        <h1 className="page-title" lang={lesson.language}>
          {lesson.title}
        </h1>
        <p className={styles.summary} lang={lesson.language}>
          {lesson.summary}
        </p>
        <LessonFacts lesson={lesson} progress={own} />
        <Prerequisites lessons={lesson.prerequisites} progress={progress} />
        <LanguageNote lesson={{ language: lesson.language, languages: lesson.languages }} />
        {children}
      </header>

      <div className={styles.launch}>
        <StartButtons slug={lesson.slug} underWay={own !== undefined} />
        <PreparingNote preparing={preparing} />
        <SandboxContents sandbox={lesson.sandbox} />
      </div>

      <LessonTexts language={lesson.language} pictures={lesson.pictures}>
        <div className={styles.text}>
          {lesson.story && (
            <section>
              <h2>{words.story}</h2>
              <Markdown text={lesson.story} />
            </section>
          )}
          <section>
            <h2>{words.stepsHeading}</h2>
            <ol className={styles.steps}>
              {lesson.steps.map(({ id, title, body }) => (
                <li key={id} id={`step-${id}`}>
                  <h3 lang={lesson.language}>{title}</h3>
                  <Markdown text={body} />
                </li>
              ))}
            </ol>
          </section>
          <Recap lesson={lesson} folded={!own?.finished} />
          <NextLessons lessons={lesson.next} />
        </div>
      </LessonTexts>
    </article>
  );
}
