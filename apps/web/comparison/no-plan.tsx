import { CloudOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Diagnostic } from '../../core/workbench/diagnostics';
import { Note } from '../ui/note';
import { useWords } from '../words/use-words';
import styles from './comparison.module.css';
import { SourceLink } from './source-link';

/** More would push the rows out of sight. The editor has them all. */
const SHOWN = 2;

export function NoPlan({ diagnostics }: { diagnostics: Diagnostic[] }): ReactNode {
  const words = useWords().comparison;
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  return (
    <Note tone="caution" icon={<CloudOff />} className={styles.note}>
      <strong>{words.noPlan}</strong>
      {errors.slice(0, SHOWN).map(({ summary, detail, range }, at) => (
        <div key={at} className={styles.diagnostic}>
          <samp lang="en">Error: {summary}</samp>
          {'\u2002'}
          {range && <SourceLink path={range.path} line={range.start.line} />}
          {detail && <p lang="en">{detail}</p>}
        </div>
      ))}
      {errors.length > SHOWN && <p>{words.moreErrors({ count: errors.length - SHOWN })}</p>}
    </Note>
  );
}
