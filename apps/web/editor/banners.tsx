import type { ReactNode } from 'react';
import { Button } from '../ui/button';
import { useWords } from '../words/use-words';
import styles from './editor.module.css';
import type { OpenFiles, Outcome } from './open-files';
import { inConflict, swapped, type Tab } from './tab';
import { Dismiss } from '../ui/dismiss';
import { Retry } from '../ui/retry';

export function Failure({ outcome, files }: { outcome?: Outcome; files: OpenFiles }): ReactNode {
  const notices = useWords().editorNotice;
  if (outcome?.kind !== 'failed' && outcome?.kind !== 'unparsed') return null;
  const failed = outcome.kind === 'failed';
  return (
    <div className={styles.banner} data-tone="harm">
      <p role="alert">
        <strong>{notices.failed[failed ? outcome.doing : 'format']}</strong>{' '}
        {failed
          ? outcome.code
            ? notices.refused[outcome.code]
            : outcome.message
          : `${outcome.line ? notices.atLine({ line: outcome.line }) : ''}${outcome.complaint}`}
      </p>
      {failed && outcome.doing === 'read' && <Retry onClick={() => void files.refresh()} />}
      <Dismiss size="tiny" onClick={() => files.dismiss()} />
    </div>
  );
}

/** The side that lost a conflict stays within reach until the learner lets it go. */
export function SetAside({ tab, files }: { tab: Tab; files: OpenFiles }): ReactNode {
  const words = useWords().editor;
  if (tab.setAside.length === 0 || inConflict(tab)) return null;
  const change = (how: (tab: Tab) => Tab): void => {
    files.update(tab.id, how);
    files.focus(tab.id);
  };
  return (
    <div className={styles.banner} data-tone="neutral">
      <p role="status">{words.setAside}</p>
      <Button size="small" onClick={() => change(swapped)}>
        {words.swap}
      </Button>
      <Button size="small" onClick={() => change((old) => ({ ...old, setAside: old.setAside.slice(0, -1) }))}>
        {words.forget}
      </Button>
    </div>
  );
}
