import { ArrowLeft } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { LessonView, Progress } from '../../core/views';
import { Markdown } from '../markdown/markdown';
import { strings } from '../strings';
import { PreparingNote } from '../ui/preparing-note';
import { LessonFacts } from './lesson-facts';
import styles from './lesson-page.module.css';
import { Recap } from './recap';
import { SandboxContents } from './sandbox-contents';
import { StartButtons } from './start-buttons';

interface Props {
  lesson: LessonView;
  progress?: Progress;
  preparing?: string;
}

const words = strings.lesson;

export function LessonPage({ lesson, progress, preparing }: Props): ReactNode {
  return (
    <article className={styles.page}>
      <header className={styles.heading}>
        <p className={styles.trail}>
          <Link href="/">
            <ArrowLeft />
            {strings.site.lessons}
          </Link>
          <span className="eyebrow" lang={lesson.language}>
            {lesson.topic}
          </span>
        </p>
        <h1 lang={lesson.language}>{lesson.title}</h1>
        <p className={styles.summary} lang={lesson.language}>
          {lesson.summary}
        </p>
        <LessonFacts lesson={lesson} progress={progress} />
      </header>

      <div className={styles.launch}>
        <StartButtons slug={lesson.slug} underWay={progress !== undefined} />
        <PreparingNote preparing={preparing} />
        <SandboxContents sandbox={lesson.sandbox} />
      </div>

      <div className={styles.text} lang={lesson.language}>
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
                <h3>{title}</h3>
                <Markdown text={body} />
              </li>
            ))}
          </ol>
        </section>
        <Recap lesson={lesson} />
      </div>
    </article>
  );
}
