import { SerializeAddon } from '@xterm/addon-serialize';
import { Unicode11Addon } from '@xterm/addon-unicode11';
import headless, { type IMarker, type Terminal } from '@xterm/headless';
import type { View } from '../../core/terminal/messages';
import { MAX_COPY_CHARACTERS, type ScreenCopy } from '../../core/terminal/screen-copies';
import { COMMAND_OUTPUT_BYTES, MAX_SCREEN_BYTES, SCROLLBACK_LINES } from '../../core/terminal/wire';

/** What xterm.js has no public API for. Its version is pinned, and screen.test.ts covers each. */
interface Internals {
  writeSync(data: Uint8Array | string): void;
  buffer: { scrollTop: number; scrollBottom: number };
  coreService: { isCursorHidden: boolean };
  coreMouseService: { activeEncoding: string };
  _inputHandler: { _parser: { currentState: number }; _utf8Decoder: { interim: Uint8Array } };
}

export interface ScreenEvents {
  onMark(data: string): void;
  /** The answer to a program's question, such as where the cursor is. */
  onReply(text: string): void;
}

const ESC = 0x1b;
const CANCEL_AND_RESET = '\x18\x1bc';
const ENTER_ALTERNATE = '\x1b[?1049h';
const LEAVE_ALTERNATE = '\x1b[?1049l';
const MAX_UNFINISHED_BYTES = 4096;
const COPIED_SCROLLBACK_LINES = 200;

/** The end of a text, in whole characters. */
export function lastBytes(text: string, maxBytes: number): string {
  const bytes = Buffer.from(text).subarray(-maxBytes);
  const firstWholeCharacter = bytes.findIndex((byte) => byte >> 6 !== 0b10);
  return bytes.toString('utf8', firstWholeCharacter);
}

/** The terminal that is always there: viewers come and go, and copy their screen from it. */
export class Screen {
  readonly terminal: Terminal = new headless.Terminal({
    allowProposedApi: true,
    logLevel: 'off',
    scrollback: SCROLLBACK_LINES,
  });
  colours: View['colours'];
  private readonly internals = (this.terminal as unknown as { _core: Internals })._core;
  private readonly serializer = new SerializeAddon();
  private unfinishedSequence = Buffer.alloc(0);
  private outputStart?: { marker?: IMarker; skipLine: boolean };

  constructor({ onMark, onReply }: ScreenEvents) {
    const { terminal } = this;
    terminal.loadAddon(this.serializer);
    terminal.loadAddon(new Unicode11Addon());
    terminal.unicode.activeVersion = '11';
    terminal.onData(onReply);
    terminal.parser.registerOscHandler(133, (data) => {
      onMark(data);
      return true;
    });
    // vim asks, to choose colours that suit a light or a dark theme.
    for (const [command, name] of [
      [10, 'foreground'],
      [11, 'background'],
    ] as const) {
      terminal.parser.registerOscHandler(command, (data) => {
        const channels = data === '?' && this.colours?.[name].match(/\w\w/g);
        if (channels) onReply(`\x1b]${command};rgb:${channels.map((hex) => hex + hex).join('/')}\x1b\\`);
        return true;
      });
    }
  }

  /** Parses at once, so that the screen is never behind what viewers were sent. */
  write(bytes: Buffer): void {
    this.internals.writeSync(bytes);
    if (this.internals._inputHandler._parser.currentState === 0) {
      this.unfinishedSequence = Buffer.alloc(0);
    } else {
      const recent = Buffer.concat([this.unfinishedSequence, bytes]);
      this.unfinishedSequence = recent
        .subarray(Math.max(0, recent.lastIndexOf(ESC)))
        .subarray(0, MAX_UNFINISHED_BYTES);
    }
  }

  /** Output that makes any terminal of this size like this one, and asks it nothing. */
  snapshot(): Buffer {
    let content = this.serializer.serialize();
    for (let lines = SCROLLBACK_LINES; Buffer.byteLength(content) > MAX_SCREEN_BYTES && lines > 0;) {
      lines = Math.floor(lines / 4);
      content = this.serializer.serialize({ scrollback: lines });
    }
    // The serializer draws the alternate screen as if no colour were set.
    content = content.replace(ENTER_ALTERNATE, `\x1b[m${ENTER_ALTERNATE}`);
    return Buffer.concat([
      Buffer.from(CANCEL_AND_RESET + content).subarray(0, MAX_SCREEN_BYTES),
      Buffer.from(this.stateThatSerializerOmits()),
      this.unfinishedSequence,
      this.internals._inputHandler._utf8Decoder.interim.filter(Boolean),
    ]);
  }

  /** A picture for a watcher. It leaves out the modes, since a watcher sends no keys. */
  copy(): ScreenCopy {
    const draw = (scrollback: number): string =>
      this.serializer.serialize({ scrollback, excludeModes: true }).replace(ENTER_ALTERNATE, `\x1b[m$&`);
    const whole = draw(COPIED_SCROLLBACK_LINES);
    const text = whole.length <= MAX_COPY_CHARACTERS ? whole : draw(0).slice(0, MAX_COPY_CHARACTERS);
    return { cols: this.terminal.cols, rows: this.terminal.rows, text };
  }

  /** Output that undoes what a program left set when it died, and keeps the text. */
  tidyUp(): string {
    const leave = this.terminal.buffer.active.type === 'alternate' ? LEAVE_ALTERNATE : '';
    return `\x18${leave}\x1b[!p\x1b[?1000;1006l`;
  }

  /** With `skipLine`, the cursor is still on the command's own line. */
  startOutput(skipLine: boolean): void {
    this.outputStart?.marker?.dispose();
    this.outputStart = { marker: this.terminal.registerMarker(), skipLine };
  }

  /** The end of the text shown since `startOutput`. With `skipLine`, the cursor is on the next prompt. */
  output(skipLine: boolean, maxBytes = COMMAND_OUTPUT_BYTES): string {
    const buffer = this.terminal.buffer.active;
    const { marker, skipLine: skipFirst } = this.outputStart ?? {};
    // A marker goes when its line is cleared or scrolls away; all that is left is then the command's.
    let first =
      marker && !marker.isDisposed && buffer.type === 'normal' ? marker.line + Number(skipFirst) : 0;
    while (skipFirst && first > 0 && buffer.getLine(first)?.isWrapped) first++;
    let last = buffer.type === 'normal' ? buffer.baseY + buffer.cursorY : buffer.length - 1;
    if (skipLine) while (buffer.getLine(last--)?.isWrapped);

    let text = '';
    for (let row = last; row >= first && text.length < maxBytes; row--) {
      const line = buffer.getLine(row);
      text = `${line?.isWrapped || row === first ? '' : '\n'}${line?.translateToString(true) ?? ''}${text}`;
    }
    return lastBytes(text.trimEnd(), maxBytes);
  }

  private stateThatSerializerOmits(): string {
    const { buffer, coreService, coreMouseService } = this.internals;
    const { cursorX, cursorY } = this.terminal.buffer.active;
    const { cols, rows, modes } = this.terminal;
    const hasRegion = buffer.scrollTop > 0 || buffer.scrollBottom < rows - 1;
    const row = cursorY - (modes.originMode ? buffer.scrollTop : 0);
    return [
      hasRegion ? `\x1b[${buffer.scrollTop + 1};${buffer.scrollBottom + 1}r` : '',
      // Past the last column, a move would cancel the pending wrap.
      hasRegion || cursorX < cols ? `\x1b[${row + 1};${cursorX + 1}H` : '',
      coreService.isCursorHidden ? '\x1b[?25l' : '\x1b[?25h',
      coreMouseService.activeEncoding === 'SGR' ? '\x1b[?1006h' : '',
    ].join('');
  }
}
