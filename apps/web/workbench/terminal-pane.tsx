import { type ReactNode, type RefObject, useEffect, useImperativeHandle, useRef, useState } from 'react';
import type { ShellState, Transcript } from '../../core/terminal/messages';
import type { TabNumber } from '../../core/terminal/wire';
import { Bar } from '../terminal/bar';
import { OFFLINE } from '../terminal/connection';
import { TabStrip } from '../terminal/tab-strip';
import { type TabHandle, Terminal } from '../terminal/terminal';
import { TranscriptDialog } from '../terminal/transcript-dialog';
import { useLeaveGuard } from '../terminal/use-leave-guard';
import { useRemembered } from '../ui/use-remembered';
import { useWords } from '../words/use-words';
import { useAttemptContext } from '../attempt/context';
import styles from './terminal-pane.module.css';

/** Types a command into the tab on show, which then takes the focus. */
export type Run = TabHandle['run'];

const SIDE_BY_SIDE = '(width >= 48rem)';

export function TerminalPane({ run }: { run: RefObject<Run | null> }): ReactNode {
  const words = useWords().terminalBar;
  const attemptId = useAttemptContext().attempt.view.id;
  const firstTab = useRef<TabHandle>(null);
  const secondTab = useRef<TabHandle>(null);
  const [first, setFirst] = useState<ShellState>();
  const [second, setSecond] = useState<ShellState>();
  const [transcript, setTranscript] = useState<Transcript>();
  const [screenReader, setScreenReader] = useRemembered('localStorage', 'tfgarden-screen-reader');
  const [wantsSecond, setWantsSecond] = useRemembered('sessionStorage', `tfgarden-second-tab-${attemptId}`);
  const hasSecond = Boolean(first?.secondTab);
  const shown = hasSecond && wantsSecond ? 2 : 1;
  const onShow = shown === 1 ? firstTab : secondTab;
  const screen = useRef<HTMLDivElement>(null);
  const focusAsked = useRef(false);

  useLeaveGuard(first?.running || (hasSecond && second?.running) ? words.leavePage : undefined);

  useImperativeHandle(run, () => async (command) => {
    const result = (await onShow.current?.run(command)) ?? OFFLINE;
    if (result.typed) onShow.current?.focus();
    return result;
  });

  // Ready to type, unless the learner is busy elsewhere or a phone would scroll away from the text.
  useEffect(() => {
    const { activeElement, body } = document;
    const idle = activeElement === body && matchMedia(SIDE_BY_SIDE).matches;
    if (idle || focusAsked.current || screen.current?.contains(activeElement)) onShow.current?.focus();
    focusAsked.current = false;
  }, [onShow]);

  const show = (tab: TabNumber): void => {
    setWantsSecond(tab === 2);
    if (tab === shown) onShow.current?.focus();
    else focusAsked.current = true;
  };

  return (
    <section className={styles.pane} aria-label={words.terminal}>
      <Bar
        state={shown === 1 ? first : second}
        screenReader={screenReader}
        onScreenReader={setScreenReader}
        onTranscript={() => void onShow.current?.recall().then(setTranscript)}
        onInterrupt={() => {
          onShow.current?.interrupt();
          onShow.current?.focus();
        }}
      >
        <TabStrip
          shown={shown}
          first={first}
          second={second}
          onShow={show}
          onSecondTab={(open) => {
            firstTab.current?.setSecondTab(open);
            show(open ? 2 : 1);
          }}
        />
      </Bar>
      <div className={styles.screen} ref={screen}>
        <Terminal screenReader={screenReader} ref={firstTab} tab={1} shown={shown === 1} onState={setFirst} />
        {hasSecond && (
          <Terminal
            screenReader={screenReader}
            ref={secondTab}
            tab={2}
            shown={shown === 2}
            onState={setSecond}
          />
        )}
      </div>
      {transcript && <TranscriptDialog transcript={transcript} onClose={() => setTranscript(undefined)} />}
    </section>
  );
}
