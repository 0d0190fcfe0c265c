import clsx from 'clsx';
import { delay, noop } from 'es-toolkit';
import { type ReactNode, useEffect, useState } from 'react';
import { PROJECT } from '../../../core/sandbox-paths';
import { isWithin, shortPath } from '../../../core/workbench/files';
import { read } from '../../api/client';
import { visibleRows } from '../../editor/tree-rows';
import form from '../../ui/form.module.css';
import { useWords } from '../../words/use-words';
import styles from './watch.module.css';
import type { AttemptParams } from '../paths';

/** An editor in the terminal saves without the server hearing of it. */
const READ_EVERY_MS = 3000;
const ATTEMPT = '/instructor/classes/:class/attempts/:attempt';

function firstChoice(paths: string[]): string | undefined {
  return (
    paths.find((path) => path === `${PROJECT}/main.tf`) ??
    paths.find((path) => isWithin(path, PROJECT)) ??
    paths[0]
  );
}

export function Files({ class: classId, attempt }: AttemptParams): ReactNode {
  const words = useWords().instructor.watch;
  const [chosen, setChosen] = useState<string>();
  const [shown, setShown] = useState<{ paths: string[]; file?: string; text: string }>({
    paths: [],
    text: words.reading,
  });
  useEffect(() => {
    const leaving = new AbortController();
    const { signal } = leaving;
    const params = { class: classId, attempt };
    async function poll(): Promise<void> {
      try {
        const { entries } = await read(`GET ${ATTEMPT}/tree`, params, signal);
        const paths = visibleRows(entries, () => true).flatMap((row) =>
          row.kind === 'file' ? row.path : [],
        );
        const file = paths.find((one) => one === chosen) ?? firstChoice(paths);
        const meanwhile = file ? words.reading : words.noFiles;
        setShown((last) => ({ paths, file, text: file && last.file === file ? last.text : meanwhile }));
        if (file) {
          const content = await read(`GET ${ATTEMPT}/file`, { ...params, path: file }, signal);
          const text = content.kind === 'text' ? content.text : words.unshown[content.kind];
          setShown({ paths, file, text });
        }
      } catch (error) {
        if (!signal.aborted) setShown((last) => ({ ...last, text: (error as Error).message }));
      }
      delay(READ_EVERY_MS, { signal }).then(poll, noop);
    }
    void poll();
    return () => leaving.abort();
  }, [classId, attempt, chosen, words]);
  return (
    <div className={clsx(styles.pane, styles.files)}>
      <select
        className={form.input}
        aria-label={words.file}
        value={chosen && shown.paths.includes(chosen) ? chosen : (shown.file ?? '')}
        onChange={(event) => setChosen(event.target.value)}
      >
        {shown.paths.map((file) => (
          <option key={file} value={file}>
            {shortPath(file)}
          </option>
        ))}
      </select>
      <pre tabIndex={0} data-testid="watched-file">
        {shown.text}
      </pre>
    </div>
  );
}
