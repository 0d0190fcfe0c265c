import { delay } from 'es-toolkit';
import { CircleX, TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { Diagnostic } from '../../core/workbench/diagnostics';
import { shortPath } from '../../core/workbench/files';
import { read } from '../api/client';
import { useWords } from '../words/use-words';
import { busyRetryMs } from '../attempt/busy-retry';
import { useAttemptContext } from '../attempt/context';
import styles from './editor.module.css';

export interface Findings {
  diagnostics: Diagnostic[];
  /** `asking`: the files may have changed since these were made. */
  state: 'asking' | 'known' | 'failed';
}

const NONE: Diagnostic[] = [];

/** Of the root module that holds `folder`: another may be a later step's fault. */
export function useDiagnostics(live: boolean, folder: string): Findings {
  const { id, workRevision } = useAttemptContext().attempt.view;
  const [answer, setAnswer] = useState<{ to?: string; diagnostics?: Diagnostic[] }>();
  const lang = useWords().locale;
  const moment = `${workRevision} ${folder} ${lang}`;
  useEffect(() => {
    if (!live) return;
    const asking = new AbortController();
    const { signal } = asking;
    async function ask(tries: number): Promise<void> {
      const { diagnostics, busy } = await read('GET /attempts/:id/diagnostics', { id, folder }, signal);
      if (!signal.aborted) setAnswer({ to: busy ? undefined : moment, diagnostics });
      if (busy) await delay(busyRetryMs(tries), { signal }).then(() => ask(tries + 1));
    }
    ask(0).catch(() => {
      if (!signal.aborted) setAnswer({ to: moment });
    });
    return () => asking.abort();
  }, [id, moment, folder, live]);
  const settled = answer?.diagnostics ? 'known' : 'failed';
  return {
    diagnostics: answer?.diagnostics ?? NONE,
    state: answer?.to === moment ? settled : 'asking',
  };
}

export function Problems({ diagnostics }: { diagnostics: Diagnostic[] }): ReactNode {
  const words = useWords().editor;
  const { openFile } = useAttemptContext();
  return (
    <ul className={styles.problems} aria-label={words.problems} tabIndex={0}>
      {diagnostics.map(({ severity, summary, detail, range }, index) => (
        <li key={index} data-tone={severity === 'error' ? 'harm' : 'caution'}>
          {severity === 'error' ? (
            <CircleX role="img" aria-label={words.error} />
          ) : (
            <TriangleAlert role="img" aria-label={words.warning} />
          )}
          <p lang="en">
            {range && (
              <button type="button" onClick={() => openFile({ path: range.path, line: range.start.line })}>
                {shortPath(range.path)}:{range.start.line}
              </button>
            )}
            <strong>{summary}</strong> {detail}
          </p>
        </li>
      ))}
    </ul>
  );
}
