import { Plus, SquareTerminal, X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import type { ShellState } from '../../core/terminal/messages';
import type { TabNumber } from '../../core/terminal/wire';
import { Button } from '../ui/button';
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

export function TabStrip({ shown, first, second, onShow, onSecondTab }: Props): ReactNode {
  const words = useWords().terminalBar;
  const closing = useRef<HTMLDialogElement>(null);

  if (!first?.secondTab)
    return (
      <div className={styles.tabs}>
        <span className={styles.tab} data-shown aria-hidden>
          <SquareTerminal />
          <span className={styles.name}>{words.terminal}</span>
        </span>
        {first && (
          <Button
            look="quiet"
            size="small"
            title={words.openTab}
            aria-label={words.openTab}
            onClick={() => onSecondTab(true)}
          >
            <Plus />
          </Button>
        )}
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
      <Button
        look="quiet"
        size="small"
        title={words.closeTab}
        aria-label={words.closeTab}
        onClick={() => (second?.running ? closing.current?.showModal() : onSecondTab(false))}
      >
        <X />
      </Button>
      <ConfirmDialog
        ref={closing}
        title={words.closeTitle}
        text={words.closeText}
        confirm={words.closeConfirm}
        onConfirm={() => onSecondTab(false)}
      />
    </div>
  );
}
