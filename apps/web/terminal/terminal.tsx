'use client';

import '@xterm/xterm/css/xterm.css';
import { useTheme } from 'next-themes';
import {
  type ReactNode,
  type Ref,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useRef,
  useState,
} from 'react';
import type { RunResult, ShellState, Transcript } from '../../core/terminal/messages';
import { MAX_PASTE_BYTES, type TabNumber } from '../../core/terminal/wire';
import { wordRefusal } from './refusals';
import { useWords } from '../words/use-words';
import { OFFLINE, type TerminalStatus } from './connection';
import { LEAVE_TERMINAL_KEYS } from './keys';
import type { Session } from './session';
import styles from './terminal.module.css';
import { useBrief } from '../ui/use-brief';
import { useAttemptContext } from '../attempt/context';

export interface TabHandle {
  /** Types the command and Enter, but only at a prompt. A reason is a clause, such as "vim is open". */
  run(command: string): Promise<RunResult>;
  interrupt(): void;
  focus(): void;
  recall(): Promise<Transcript | undefined>;
  setSecondTab(open: boolean): void;
}

interface Props {
  tab: TabNumber;
  shown: boolean;
  screenReader: boolean;
  ref?: Ref<TabHandle>;
  onState: (state: ShellState | undefined) => void;
}

const WARNING_MS = 6000;

export function Terminal({ tab, shown, screenReader, ref, onState }: Props): ReactNode {
  const { attempt, openFile: onOpenFile } = useAttemptContext();
  const attemptId = attempt.view.id;
  const theme = useTheme().resolvedTheme === 'dark' ? 'dark' : 'light';
  const { terminal: words, refusal: refusals } = useWords();
  const announcing = screenReader && shown;
  const label = words.label({ keys: LEAVE_TERMINAL_KEYS });
  const host = useRef<HTMLDivElement>(null);
  const session = useRef<Session>(undefined);
  const focusWanted = useRef(false);
  const [status, setStatus] = useState<TerminalStatus>('connecting');
  const [warning, setWarning] = useBrief<string>(WARNING_MS);
  const [broken, setBroken] = useState(false);
  const currentTheme = useEffectEvent(() => theme);
  const currentLabel = useEffectEvent(() => label);
  const warnOfPaste = useEffectEvent(() =>
    setWarning(words.pasteTooLong({ megabytes: MAX_PASTE_BYTES / 2 ** 20 })),
  );
  const isAnnouncing = useEffectEvent(() => announcing);
  const report = useEffectEvent(onState);
  const openFile = useEffectEvent(onOpenFile);

  useEffect(() => {
    const element = host.current;
    if (!element) return;
    let unmounted = false;
    // xterm.js needs a browser, and measures its cells once: the font has to be there first.
    const { fontSize, fontFamily } = getComputedStyle(element);
    const font = Promise.allSettled([document.fonts.load(`${fontSize} ${fontFamily}`, 'Wя')]);
    Promise.all([import('./session'), font]).then(
      ([{ Session }]) => {
        if (unmounted) return;
        session.current = new Session(element, {
          attemptId,
          theme: currentTheme(),
          tab,
          onStatus: setStatus,
          onState: (state) => report(state),
          onOpenFile: (place) => openFile(place),
          onPasteTooLong: () => warnOfPaste(),
        });
        session.current.setLabel(currentLabel());
        session.current.setScreenReader(isAnnouncing());
        if (focusWanted.current) session.current.focus();
      },
      () => setBroken(true),
    );
    return () => {
      unmounted = true;
      session.current?.dispose();
      session.current = undefined;
      report(undefined);
    };
  }, [attemptId, tab]);

  useEffect(() => session.current?.setTheme(theme), [theme]);
  useEffect(() => session.current?.setLabel(label), [label]);
  useEffect(() => session.current?.setScreenReader(announcing), [announcing]);

  useImperativeHandle(
    ref,
    () => ({
      run: async (command) => {
        const result = (await session.current?.run(command)) ?? OFFLINE;
        return result.typed ? result : { typed: false, reason: wordRefusal(result, refusals) };
      },
      recall: async () => session.current?.connection.recall(),
      setSecondTab: (open) => session.current?.connection.send({ type: 'second-tab', open }),
      interrupt: () => session.current?.interrupt(),
      focus: () => {
        focusWanted.current = !session.current;
        session.current?.focus();
      },
    }),
    [refusals],
  );

  const notice = broken ? words.broken : status === 'online' ? warning : words[status];
  return (
    <div
      className={styles.terminal}
      inert={!shown}
      data-testid={tab === 1 ? 'terminal' : 'terminal-2'}
      data-status={status}
    >
      <div className={styles.host} ref={host} translate="no" />
      <div role="status">{notice && <p className={styles.notice}>{notice}</p>}</div>
    </div>
  );
}
