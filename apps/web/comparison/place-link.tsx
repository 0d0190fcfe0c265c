import type { ReactNode } from 'react';
import { PROJECT } from '../../core/sandbox-paths';
import { useWords } from '../words/use-words';
import { useAttemptContext } from '../attempt/context';
import styles from './comparison.module.css';

export function PlaceLink({ path, line }: { path: string; line: number }): ReactNode {
  const { openFile } = useAttemptContext();
  const words = useWords().comparison;
  const place = `${path.replace(`${PROJECT}/`, '')}:${line}`;
  return (
    <button
      type="button"
      className={styles.place}
      aria-label={words.open({ place })}
      onClick={() => openFile({ path, line })}
    >
      {place}
    </button>
  );
}
