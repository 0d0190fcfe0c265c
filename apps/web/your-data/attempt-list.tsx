import type { ReactNode } from 'react';
import type { AttemptListing } from '../../core/your-data';
import { dateAndTime } from '../words/time';
import { ButtonLink } from '../ui/button';
import { Link } from '../ui/link';
import { useWords } from '../words/use-words';
import { DownloadButton } from './download-button';
import page from '../ui/page.module.css';
import styles from './your-data.module.css';

export function AttemptList({ attempts }: { attempts: AttemptListing[] }): ReactNode {
  const { yourData, debrief, locale } = useWords();
  const words = yourData.attempts;
  if (attempts.length === 0) return <p>{words.none}</p>;
  return (
    <>
      <ul className={page.list}>
        {attempts.map(({ id, title, language, startedAt, finished, hasFiles, filesExpired }) => (
          <li key={id}>
            <div id={id} className={styles.attempt}>
              <Link href={`/attempts/${id}`} lang={language}>
                {title}
              </Link>
              <span>
                {dateAndTime(startedAt, locale)} · {finished ? words.finished : words.unfinished}
                {filesExpired && ` · ${words.filesExpired}`}
              </span>
            </div>
            {finished && (
              <ButtonLink href={`/attempts/${id}/debrief`} size="small" aria-describedby={id}>
                {debrief.debrief}
              </ButtonLink>
            )}
            {hasFiles && <DownloadButton attemptId={id} size="small" aria-describedby={id} />}
          </li>
        ))}
      </ul>
      <p className={styles.small}>{words.archive}</p>
    </>
  );
}
