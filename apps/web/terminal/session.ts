import { FitAddon } from '@xterm/addon-fit';
import { Unicode11Addon } from '@xterm/addon-unicode11';
import { Terminal } from '@xterm/xterm';
import { clamp, throttle } from 'es-toolkit';
import type { Place, RunResult, ShellState, View } from '../../core/terminal/messages';
import {
  MAX_PASTE_BYTES,
  MAX_SIZE,
  MIN_SIZE,
  SCROLLBACK_LINES,
  type TabNumber,
} from '../../core/terminal/wire';
import { Connection, type TerminalStatus } from './connection';
import { keyTarget } from './keys';
import { linkFiles } from './links';
import { PALETTES, type ThemeName } from './palettes';
import { ignoreQueries } from './queries';
import { socketAddress } from '../api/client';

const FOCUS_IN = '\x1b[I';
const FOCUS_OUT = '\x1b[O';
const RESIZE_MS = 60;
const encoder = new TextEncoder();

export interface SessionOptions {
  attemptId: string;
  tab: TabNumber;
  theme: ThemeName;
  onStatus(status: TerminalStatus): void;
  onState(state: ShellState): void;
  onOpenFile(place: Place): void;
  onPasteTooLong(): void;
}

/** An xterm.js terminal in `host`, joined to an attempt's shell. It takes its font from `host`. */
export class Session {
  readonly connection: Connection;
  private readonly terminal: Terminal;
  private readonly fit = new FitAddon();
  private readonly disposal = new AbortController();
  private theme: ThemeName;

  constructor(
    private readonly host: HTMLElement,
    private readonly options: SessionOptions,
  ) {
    const { fontFamily, fontSize } = getComputedStyle(host);
    this.theme = options.theme;
    const terminal = (this.terminal = new Terminal({
      allowProposedApi: true,
      fontFamily,
      fontSize: parseFloat(fontSize),
      lineHeight: 1.15,
      minimumContrastRatio: 4.5,
      scrollback: SCROLLBACK_LINES,
      theme: PALETTES[this.theme],
    }));
    terminal.loadAddon(this.fit);
    terminal.loadAddon(new Unicode11Addon());
    terminal.unicode.activeVersion = '11';
    ignoreQueries(terminal);
    terminal.open(host);

    this.connection = new Connection(
      socketAddress('SOCKET /attempts/:id/terminal', {
        id: options.attemptId,
        tab: options.tab === 1 ? undefined : '2',
      }),
      {
        view: () => this.view(),
        draw: (bytes, done) => terminal.write(bytes, done),
        // In step with the output, so that lines wrap here as they do in the keeper.
        resize: (cols, rows) => terminal.write('', () => terminal.resize(cols, rows)),
        onStatus: options.onStatus,
        onState: options.onState,
      },
    );
    linkFiles(terminal, {
      locate: (files, rowsUp) => this.connection.locate(files, rowsUp),
      open: options.onOpenFile,
    });
    this.listen();
  }

  run(command: string): Promise<RunResult> {
    this.terminal.scrollToBottom();
    return this.connection.run(command.replaceAll('\r\n', '\n'));
  }

  setScreenReader(on: boolean): void {
    this.terminal.options.screenReaderMode = on;
  }

  interrupt(): void {
    this.terminal.input('\x03');
  }

  focus(): void {
    this.terminal.focus();
  }

  setTheme(theme: ThemeName): void {
    this.theme = theme;
    this.terminal.options.theme = PALETTES[theme];
    this.connection.send(this.view());
  }

  /** What a screen reader calls the terminal. */
  setLabel(label: string): void {
    this.terminal.textarea?.setAttribute('aria-label', label);
  }

  dispose(): void {
    this.disposal.abort();
    this.connection.close();
    this.terminal.dispose();
  }

  private listen(): void {
    const { terminal, connection } = this;
    const { signal } = this.disposal;
    terminal.onData((text) => this.input(text));
    terminal.onBinary((text) => connection.type(Uint8Array.from(text, (byte) => byte.charCodeAt(0))));
    terminal.attachCustomKeyEventHandler((event) => this.isForShell(event));

    const sendView = throttle(() => connection.send(this.view()), RESIZE_MS, { signal });
    const observer = new ResizeObserver(() => sendView());
    observer.observe(this.host);
    signal.addEventListener('abort', () => observer.disconnect());
    // Of two pages, the one in use sets the size.
    terminal.textarea?.addEventListener('focus', () => sendView(), { signal });
    window.addEventListener('online', () => connection.retryNow(), { signal });
  }

  private input(text: string): void {
    if (text === FOCUS_IN || text === FOCUS_OUT) {
      return this.connection.send({ type: 'focus', focused: text === FOCUS_IN });
    }
    const bytes = encoder.encode(text);
    if (bytes.length <= MAX_PASTE_BYTES) this.connection.type(bytes);
    else this.options.onPasteTooLong();
  }

  private isForShell(event: KeyboardEvent): boolean {
    const { terminal } = this;
    const target = keyTarget(event, {
      mac: navigator.userAgent.includes('Mac'),
      hasSelection: terminal.hasSelection(),
      fullScreen: terminal.buffer.active.type === 'alternate',
    });
    if (target === 'copy' && event.type === 'keydown') {
      event.preventDefault();
      // xterm.js fills the copy event. Unlike the Clipboard API, this works over plain HTTP.
      document.execCommand('copy');
      terminal.clearSelection();
    }
    return target === 'shell';
  }

  private view(): View {
    // A hidden or collapsed pane keeps the size that it had.
    const fitted = this.host.offsetWidth && this.host.offsetHeight ? this.fit.proposeDimensions() : undefined;
    const { foreground, background } = PALETTES[this.theme];
    return {
      type: 'view',
      state: true,
      cols: clamp(fitted?.cols || this.terminal.cols, MIN_SIZE.cols, MAX_SIZE.cols),
      rows: clamp(fitted?.rows || this.terminal.rows, MIN_SIZE.rows, MAX_SIZE.rows),
      colours: { foreground, background },
    };
  }
}
