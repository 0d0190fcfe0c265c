import '@xterm/xterm/css/xterm.css';
import { Unicode11Addon } from '@xterm/addon-unicode11';
import { Terminal } from '@xterm/xterm';
import { useTheme } from 'next-themes';
import { type ReactNode, useEffect, useRef } from 'react';
import type { ScreenCopy } from '../../../core/terminal/screen-copies';
import { PALETTES } from '../../terminal/palettes';
import styles from './watch.module.css';

const RESET = '\x1bc';

/** Draws copies of a screen. Nothing leads from it to the sandbox. */
export default function Screen({ cols, rows, text }: ScreenCopy): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const terminal = useRef<Terminal>(undefined);
  const cursorLine = useRef(0);
  const theme = useTheme().resolvedTheme === 'dark' ? 'dark' : 'light';
  useEffect(() => {
    if (!host.current) return;
    const { fontFamily, fontSize } = getComputedStyle(host.current);
    const made = new Terminal({
      allowProposedApi: true,
      disableStdin: true,
      fontFamily,
      fontSize: parseFloat(fontSize),
      minimumContrastRatio: 4.5,
      scrollback: 0,
      // A learner chooses where a link in their terminal leads.
      linkHandler: { activate: () => undefined },
    });
    made.loadAddon(new Unicode11Addon());
    made.unicode.activeVersion = '11';
    made.attachCustomKeyEventHandler(() => false);
    made.attachCustomWheelEventHandler(() => false);
    made.open(host.current);
    terminal.current = made;
    return () => made.dispose();
  }, []);
  useEffect(() => {
    if (!terminal.current) return;
    terminal.current.options.theme = PALETTES[theme];
    terminal.current.resize(cols, rows);
    const { buffer } = terminal.current;
    // The learner's screen may be taller than its place here, and what matters is where they are typing.
    terminal.current.write(RESET + text, () => {
      const line = buffer.active.cursorY;
      if (line !== cursorLine.current)
        host.current?.querySelector('.xterm-rows')?.children[line]?.scrollIntoView({ block: 'nearest' });
      cursorLine.current = line;
    });
  }, [cols, rows, text, theme]);
  return <div ref={host} className={styles.screen} data-testid="watched-terminal" />;
}
