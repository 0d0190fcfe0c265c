'use client';

import copy from 'copy-to-clipboard';
import { Check, Copy, Play } from 'lucide-react';
import { createContext, type ReactNode, use, useEffect, useState } from 'react';
import { strings } from '../strings';
import { Button } from '../ui/button';
import styles from './code-block.module.css';

/** Types a command into the terminal, or resolves with the reason why not. Only the workbench has one. */
export const RunContext = createContext<((command: string) => Promise<string | undefined>) | undefined>(
  undefined,
);

const COPIED_MS = 2000;
/** A refusal is about one moment, and soon stops being true. */
const REFUSAL_MS = 10_000;

interface Props {
  code: string;
  language: string;
  runnable: boolean;
  children: ReactNode;
}

export function CodeBlock({ code, language, runnable, children }: Props): ReactNode {
  const run = use(RunContext);
  const [copied, setCopied] = useState(false);
  const [refusal, setRefusal] = useState<string>();

  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), COPIED_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  useEffect(() => {
    if (!refusal) return;
    const timer = setTimeout(() => setRefusal(undefined), REFUSAL_MS);
    return () => clearTimeout(timer);
  }, [refusal]);

  async function copyCode(): Promise<void> {
    const done = await copy(code, { format: 'text/plain' });
    setCopied(done);
    setRefusal(done ? undefined : strings.code.copyFailed);
  }

  return (
    <div className={styles.block} data-language={language}>
      <div className={styles.row}>
        <pre tabIndex={0}>
          <code>{children}</code>
        </pre>
        <div className={styles.actions}>
          <Button look="quiet" size="small" title={strings.code.copy} onClick={() => void copyCode()}>
            {copied ? <Check /> : <Copy />}
            <span className="visually-hidden" aria-live="polite">
              {copied ? strings.code.copied : strings.code.copy}
            </span>
          </Button>
          {runnable && run && (
            <Button size="small" onClick={() => void run(code).then(setRefusal)}>
              <Play />
              {strings.code.run}
            </Button>
          )}
        </div>
      </div>
      {refusal && (
        <p role="alert" className={styles.refusal}>
          {refusal}
        </p>
      )}
    </div>
  );
}
