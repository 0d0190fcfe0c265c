'use client';

import { FileDiff as FileChanged, FileMinus, FilePlus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FileChange, Hunk } from '../../core/workbench/solution';
import { useWords } from '../words/use-words';
import styles from './file-diff.module.css';
import { shortPath } from '../../core/workbench/files';

const ICONS = { added: FilePlus, removed: FileMinus, changed: FileChanged };
const TONES = { added: 'good', removed: 'harm' };

function HunkLines({ oldStart, newStart, lines }: Hunk): ReactNode {
  const words = useWords().fileDiff;
  const numberOf = (index: number, removed: boolean): number =>
    (removed ? oldStart : newStart) +
    lines.slice(0, index).filter((line) => !line.startsWith(removed ? '+' : '-')).length;
  return (
    <div className={styles.hunk}>
      {lines.map((line, index) => {
        const kind = line.startsWith('+') ? 'added' : line.startsWith('-') ? 'removed' : undefined;
        return (
          <div key={index} className={styles.line} data-line={kind} data-tone={kind && TONES[kind]}>
            <span className={styles.number} aria-hidden>
              {numberOf(index, kind === 'removed')}
            </span>
            <span className={styles.sign} aria-hidden>
              {kind && (kind === 'added' ? '+' : '−')}
            </span>
            {kind && <span className="visually-hidden">{words.line[kind]} </span>}
            <code translate="no">{line.slice(1)}</code>
          </div>
        );
      })}
    </div>
  );
}

/** `more` counts the files that differ but are not listed. With no changes it draws nothing. */
export function FileDiff({ changes, more = 0 }: { changes: FileChange[]; more?: number }): ReactNode {
  const words = useWords().fileDiff;
  if (changes.length === 0) return null;
  return (
    <div className={styles.files}>
      {changes.map(({ path, kind, hunks, unshown, mode }) => {
        const Icon = ICONS[kind];
        return (
          <figure key={path} className={styles.file}>
            <figcaption>
              <Icon />
              <code translate="no">{shortPath(path) || './'}</code>
              <span>{words.file[kind]}</span>
            </figcaption>
            {mode && <p>{words.mode({ before: mode.before, after: mode.after })}</p>}
            {unshown && <p>{words.unshown[unshown]}</p>}
            {hunks.map((hunk) => (
              <HunkLines key={hunk.oldStart} {...hunk} />
            ))}
          </figure>
        );
      })}
      {more > 0 && <p>{words.more({ count: more })}</p>}
    </div>
  );
}
