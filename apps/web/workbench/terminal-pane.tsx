import { OctagonX, SquareTerminal } from 'lucide-react';
import { useTheme } from 'next-themes';
import type { ReactNode, RefObject } from 'react';
import { strings } from '../strings';
import { LEAVE_TERMINAL_KEYS } from '../terminal/keys';
import { Terminal, type TerminalHandle } from '../terminal/terminal';
import { Button } from '../ui/button';
import styles from './terminal-pane.module.css';

interface Props {
  attemptId: string;
  terminal: RefObject<TerminalHandle | null>;
}

const words = strings.workbench;

export function TerminalPane({ attemptId, terminal }: Props): ReactNode {
  const { resolvedTheme } = useTheme();
  return (
    <section className={styles.pane} aria-label={words.terminal}>
      <div className={styles.bar}>
        <h2>
          <SquareTerminal />
          {words.terminal}
        </h2>
        <p>
          <kbd>{LEAVE_TERMINAL_KEYS}</kbd> {words.leaveTerminal}
        </p>
        <Button
          look="quiet"
          size="small"
          title={words.interruptHelp}
          onClick={() => {
            terminal.current?.interrupt();
            terminal.current?.focus();
          }}
        >
          <OctagonX />
          {words.interrupt}
        </Button>
      </div>
      <div className={styles.screen}>
        <Terminal ref={terminal} attemptId={attemptId} theme={resolvedTheme === 'dark' ? 'dark' : 'light'} />
      </div>
    </section>
  );
}
