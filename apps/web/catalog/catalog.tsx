import { ArrowDown } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ArticleSummary } from '../../core/views';
import type { LessonSummary, Progress } from '../../core/lesson/summary';
import { InlineMarkdown } from '../markdown/markdown';
import { readerWords } from '../languages';
import { Link } from '../ui/link';
import { ButtonLink } from '../ui/button';
import { Row } from '../ui/form';
import { PreparingNote } from '../ui/preparing-note';
import styles from './catalog.module.css';
import { GardenBed } from './garden-bed';
import { LessonFinder } from './lesson-finder';

interface Props {
  lessons: LessonSummary[];
  progress: Record<string, Progress>;
  articles: ArticleSummary[];
  preparing?: string;
  /** The folder of a live preview. */
  watched?: string;
}

export async function Catalog({
  lessons,
  progress,
  articles,
  preparing,
  watched,
}: Props): Promise<ReactNode> {
  const { catalog: words, preview, join } = await readerWords();
  const finished = lessons.filter(({ slug }) => progress[slug]?.finished).length;
  return (
    <>
      <div className={styles.hero}>
        <div>
          <p className="eyebrow">{words.eyebrow}</p>
          <h1>
            {words.headline}
            <em>{words.headlineEnd}</em>
          </h1>
          <p className={styles.intro}>{words.intro}</p>
          <Row>
            <ButtonLink href="#lessons" look="primary" size="large">
              {words.browse}
              <ArrowDown />
            </ButtonLink>
            <ButtonLink href="/join" size="large">
              {join.title}
            </ButtonLink>
          </Row>
        </div>
        <GardenBed />
      </div>

      <section className={styles.section} aria-labelledby="lessons">
        <header>
          <h2 id="lessons">{words.lessons}</h2>
          <p>{words.tally[finished > 0 ? 'finished' : 'lessons']({ finished, total: lessons.length })}</p>
        </header>
        <PreparingNote preparing={preparing} />
        {lessons.length === 0 && <p>{watched ? preview.empty({ folder: watched }) : words.empty}</p>}
        {lessons.length > 0 && <LessonFinder lessons={lessons} progress={progress} />}
      </section>

      <section className={styles.section} aria-labelledby="articles">
        <h2 id="articles">{words.articles}</h2>
        <ul className={styles.principles}>
          {articles.map(({ name, title, summary }) => (
            <li key={name} lang="en">
              <h3>
                <Link href={`/articles/${name}`}>
                  <InlineMarkdown text={title} />
                </Link>
              </h3>
              <p>
                <InlineMarkdown text={summary} />
              </p>
            </li>
          ))}
        </ul>
      </section>

      <section className={styles.section} aria-labelledby="how">
        <h2 id="how">{words.how}</h2>
        <ul className={styles.principles}>
          {Object.values(words.principles).map(({ title, text }) => (
            <li key={title}>
              <h3>{title}</h3>
              <p>{text}</p>
            </li>
          ))}
        </ul>
      </section>
    </>
  );
}
