import type { ReactNode } from 'react';
import type { Article } from '../../core/views';
import { LessonTexts } from '../markdown/lesson-text';
import { InlineMarkdown, Markdown } from '../markdown/markdown';
import { readerWords } from '../languages';
import { Trail } from '../site/trail';
import styles from './article-page.module.css';

export async function ArticlePage({ title, summary, body }: Article): Promise<ReactNode> {
  const words = (await readerWords()).catalog;
  return (
    <article className={styles.page}>
      <header>
        <Trail here={words.articles} />
        <h1 className="page-title" lang="en">
          <InlineMarkdown text={title} />
        </h1>
        <p lang="en">
          <InlineMarkdown text={summary} />
        </p>
      </header>
      <LessonTexts language="en">
        <Markdown text={body} className={styles.body} sections />
      </LessonTexts>
    </article>
  );
}
