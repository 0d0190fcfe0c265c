'use client';

import type { ReactNode } from 'react';
import type { LessonReport, PreviewView } from '../../core/views';
import { useWords } from '../words/use-words';
import { Note } from '../ui/note';
import { LiveReload } from './live-reload';
import styles from './reports.module.css';

/** More warnings than this, as of a translation under way, would crowd the lesson out. */
const MAX_UNFOLDED = 3;

export function Report({
  report: { slug, broken, playable, problems },
}: {
  report: LessonReport;
}): ReactNode {
  const words = useWords().preview;
  const errors = problems.filter(({ severity }) => severity !== 'warning');
  const warnings = problems.filter(({ severity }) => severity === 'warning');
  const erring = errors.length > 0;
  const whenBroken = playable ? words.lastGood({ slug }) : words.leftOut({ slug });
  const whenServed = erring ? words.partly({ slug }) : words.warned({ slug, warnings: warnings.length });
  return (
    <Note tone={erring ? 'harm' : 'caution'} role={erring ? 'alert' : 'status'}>
      <details key={String(erring)} open={erring || warnings.length <= MAX_UNFOLDED}>
        <summary className={styles.summary}>{broken ? whenBroken : whenServed}</summary>
        <ul className={styles.problems} tabIndex={0}>
          {[...errors, ...warnings].map(({ file, line, column, message, severity }, index) => (
            <li key={index}>
              <code>{`${file}:${line}:${column}`}</code> {erring && severity === 'warning' && words.warning}
              {message}
            </li>
          ))}
        </ul>
      </details>
    </Note>
  );
}

/** Nothing, unless the server is watching its lessons. */
export function Preview({ preview }: { preview?: PreviewView }): ReactNode {
  if (!preview) return null;
  return (
    <div className={styles.reports}>
      <LiveReload version={preview.version} />
      {preview.lessons.map((report) => (
        <Report key={report.slug} report={report} />
      ))}
    </div>
  );
}
