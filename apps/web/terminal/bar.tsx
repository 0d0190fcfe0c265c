import { Ear, EarOff, FileX, OctagonX, ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Place, ShellState } from '../../core/terminal/messages';
import { Button } from '../ui/button';
import { useWords } from '../words/use-words';
import styles from './bar.module.css';
import { LEAVE_TERMINAL_KEYS } from './keys';
import { placeName } from './place-name';

interface Props {
  /** The tabs. */
  children: ReactNode;
  /** That of the tab on show. */
  state?: ShellState;
  screenReader: boolean;
  onScreenReader: (on: boolean) => void;
  onOpenFile: (place: Place) => void;
  onTranscript: () => void;
  onInterrupt: () => void;
}

const QUIET = { look: 'quiet', size: 'small' } as const;

function named(name: string): { title: string; 'aria-label': string } {
  return { title: name, 'aria-label': name };
}

export function Bar({
  children,
  state,
  screenReader,
  onScreenReader,
  onOpenFile,
  onTranscript,
  onInterrupt,
}: Props): ReactNode {
  const words = useWords().terminalBar;
  const error = state?.lastError;
  return (
    <div className={styles.bar} data-testid="terminal-bar">
      <h2 className="visually-hidden">{words.terminal}</h2>
      {children}
      <p className={styles.leave}>
        <kbd>{LEAVE_TERMINAL_KEYS}</kbd> <span>{words.leave}</span>
      </p>
      {error && (
        <Button
          {...QUIET}
          {...named(words.openError({ place: placeName(error) }))}
          className={styles.error}
          onClick={() => onOpenFile(error)}
        >
          <FileX />
          <span className={styles.label}>{placeName(error).split('/').at(-1)}</span>
        </Button>
      )}
      <Button
        {...QUIET}
        {...named(words.screenReader)}
        aria-pressed={screenReader}
        onClick={() => onScreenReader(!screenReader)}
      >
        {screenReader ? <Ear /> : <EarOff />}
      </Button>
      <Button
        {...QUIET}
        {...named(words.transcript)}
        aria-haspopup="dialog"
        disabled={!state}
        onClick={onTranscript}
      >
        <ScrollText />
      </Button>
      <Button {...QUIET} aria-label={words.interrupt} title={words.interruptHelp} onClick={onInterrupt}>
        <OctagonX />
        <span className={styles.label}>{words.interrupt}</span>
      </Button>
    </div>
  );
}
