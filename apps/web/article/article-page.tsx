import type { ReactNode } from 'react';
import type { Article } from '../../core/views';
import { LessonTexts } from '../markdown/lesson-text';
import { InlineMarkdown, Markdown } from '../markdown/markdown';
import { readerWords } from '../languages';
import { Trail } from '../site/trail';
import styles from './article-page.module.css';

export async function ArticlePage({
  article: { title, summary, body },
}: {
  article: Article;
}): Promise<ReactNode> {
  const words = (await readerWords()).catalog;
  return (
    <article className={styles.page}>
      <header>
        <Trail>
          <span className="eyebrow">{words.articles}</span>
        </Trail>
        <h1 lang="en">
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
