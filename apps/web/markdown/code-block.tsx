'use client';

import { FileCode, Play } from 'lucide-react';
import { createContext, type ReactNode, use } from 'react';
import { useWords } from '../words/use-words';
import { Button } from '../ui/button';
import { CopyButton } from '../ui/copy-button';
import styles from './code-block.module.css';
import { useBrief } from '../ui/use-brief';
import { type ProjectFile, WriteButton } from './write-button';

/** Types a command into the terminal, or resolves with the reason why not. Only the workbench has one. */
export const RunContext = createContext<((command: string) => Promise<string | undefined>) | undefined>(
  undefined,
);

/** A refusal is about one moment, and soon stops being true. */
const REFUSAL_MS = 10_000;

interface Props {
  code: string;
  language: string;
  runnable: boolean;
  file?: ProjectFile;
  children: ReactNode;
}

export function CodeBlock({ code, language, runnable, file, children }: Props): ReactNode {
  const words = useWords().code;
  const run = use(RunContext);
  const [refusal, setRefusal] = useBrief<string>(REFUSAL_MS);
  const onTried = (done: boolean): void => setRefusal(done ? undefined : words.copyFailed);

  const actions = (
    <div className={styles.actions}>
      <CopyButton look="quiet" size="small" text={code} onTried={onTried} />
      {runnable && run && (
        <Button size="small" onClick={() => void run(code).then(setRefusal)}>
          <Play />
          {words.run}
        </Button>
      )}
      {file && <WriteButton file={file} onRefusal={setRefusal} />}
    </div>
  );
  const alert = refusal && (
    <p role="alert" className={styles.refusal}>
      {refusal}
    </p>
  );

  return (
    <div className={styles.block} data-language={language} lang={useWords().locale}>
      {file && (
        <div className={styles.file}>
          <FileCode />
          <span>{file.path}</span>
          {actions}
        </div>
      )}
      {file && alert}
      <div className={styles.row}>
        <pre tabIndex={0}>
          <code>{children}</code>
        </pre>
        {!file && actions}
      </div>
      {!file && alert}
    </div>
  );
}
