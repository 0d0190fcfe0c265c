import { Ear, EarOff, FileX, OctagonX, ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ShellState } from '../../core/terminal/messages';
import { Button, IconButton } from '../ui/button';
import { useWords } from '../words/use-words';
import styles from './bar.module.css';
import { LEAVE_TERMINAL_KEYS } from './keys';
import { placeName } from '../attempt/place-link';
import { useAttemptContext } from '../attempt/context';

interface Props {
  /** The tabs. */
  children: ReactNode;
  /** That of the tab on show. */
  state?: ShellState;
  screenReader: boolean;
  onScreenReader: (on: boolean) => void;
  onTranscript: () => void;
  onInterrupt: () => void;
}

export function Bar({
  children,
  state,
  screenReader,
  onScreenReader,
  onTranscript,
  onInterrupt,
}: Props): ReactNode {
  const words = useWords().terminalBar;
  const { openFile } = useAttemptContext();
  const error = state?.lastError;
  const openError = error && words.openError({ place: placeName(error) });
  return (
    <div className={styles.bar} data-testid="terminal-bar">
      <h2 className="visually-hidden">{words.terminal}</h2>
      {children}
      <p className={styles.leave}>
        <kbd>{LEAVE_TERMINAL_KEYS}</kbd> <span>{words.leave}</span>
      </p>
      {error && (
        <Button
          look="quiet"
          size="small"
          title={openError}
          aria-label={openError}
          className={styles.error}
          onClick={() => openFile(error)}
        >
          <FileX />
          <span className={styles.label}>{placeName(error).split('/').at(-1)}</span>
        </Button>
      )}
      <IconButton
        icon={screenReader ? Ear : EarOff}
        label={words.screenReader}
        aria-pressed={screenReader}
        onClick={() => onScreenReader(!screenReader)}
      />
      <IconButton
        icon={ScrollText}
        label={words.transcript}
        aria-haspopup="dialog"
        disabled={!state}
        onClick={onTranscript}
      />
      <Button
        look="quiet"
        size="small"
        aria-label={words.interrupt}
        title={words.interruptHelp}
        onClick={onInterrupt}
      >
        <OctagonX />
        <span className={styles.label}>{words.interrupt}</span>
      </Button>
    </div>
  );
}
