import type { ReactNode } from 'react';
import type { Article } from '../../core/views';
import { InlineMarkdown, Markdown } from '../markdown/markdown';
import { strings } from '../strings';
import { Trail } from '../ui/trail';
import styles from './article-page.module.css';

export function ArticlePage({ article: { title, summary, body } }: { article: Article }): ReactNode {
  return (
    <article className={styles.page}>
      <header>
        <Trail>
          <span className="eyebrow">{strings.catalog.articles}</span>
        </Trail>
        <h1>
          <InlineMarkdown text={title} />
        </h1>
        <p>
          <InlineMarkdown text={summary} />
        </p>
      </header>
      <Markdown text={body} className={styles.body} sections />
    </article>
  );
}
