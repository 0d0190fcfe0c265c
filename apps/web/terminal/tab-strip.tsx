import { Plus, SquareTerminal, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ShellState } from '../../core/terminal/messages';
import type { TabNumber } from '../../core/terminal/wire';
import { IconButton } from '../ui/button';
import { ConfirmDialog } from '../ui/confirm-button';
import { useWords } from '../words/use-words';
import styles from './bar.module.css';

interface Props {
  shown: TabNumber;
  first?: ShellState;
  second?: ShellState;
  onShow: (tab: TabNumber) => void;
  onSecondTab: (open: boolean) => void;
}

/** Asks first, if a command would be stopped. */
function CloseTab({ running, onClose }: { running?: boolean; onClose: () => void }): ReactNode {
  const words = useWords().terminalBar;
  const [asking, setAsking] = useState(false);
  return (
    <>
      <IconButton icon={X} label={words.closeTab} onClick={running ? () => setAsking(true) : onClose} />
      {asking && (
        <ConfirmDialog ask={words.askToClose} onConfirm={onClose} onClose={() => setAsking(false)} />
      )}
    </>
  );
}

export function TabStrip({ shown, first, second, onShow, onSecondTab }: Props): ReactNode {
  const words = useWords().terminalBar;

  if (!first?.secondTab)
    return (
      <div className={styles.tabs}>
        <span className={styles.tab} data-shown aria-hidden>
          <SquareTerminal />
          <span className={styles.name}>{words.terminal}</span>
        </span>
        {first && <IconButton icon={Plus} label={words.openTab} onClick={() => onSecondTab(true)} />}
      </div>
    );

  return (
    <div className={styles.tabs}>
      {([1, 2] as const).map((tab) => {
        const running = (tab === 1 ? first : second)?.running;
        return (
          <button
            key={tab}
            type="button"
            className={styles.tab}
            aria-label={words.tab({ number: tab })}
            aria-pressed={tab === shown}
            title={running ? words.busy : undefined}
            data-shown={tab === shown || undefined}
            data-running={running}
            onClick={() => onShow(tab)}
          >
            <SquareTerminal />
            <span className={styles.name}>{words.terminal}</span> {tab}
          </button>
        );
      })}
      <CloseTab running={second?.running} onClose={() => onSecondTab(false)} />
    </div>
  );
}
