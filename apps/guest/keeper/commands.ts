import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { unescape } from 'node:querystring';
import type { IMarker } from '@xterm/headless';
import { attempt } from 'es-toolkit';
import type { CommandEnd, Place, Transcript } from '../../core/terminal/messages';
import { mentionsIn } from '../../core/terminal/mentions';
import {
  COMMAND_OUTPUT_BYTES,
  MAX_PATH_LENGTH,
  MAX_PLACES,
  MAX_REPORTED_COMMAND,
  TRANSCRIPT_BYTES,
} from '../../core/terminal/wire';
import { commandFolders } from './command-folders';
import { lastBytes, type Screen } from './screen';

interface Command {
  text: string;
  folder?: string;
  exitCode?: number;
  startedAt: number;
  /** Its rows on the screen. A marker goes when its row is cleared or scrolls away. */
  start?: IMarker;
  end?: IMarker;
}

const MAX_REMEMBERED = 200;

function rowOf(marker?: IMarker): number | undefined {
  return marker && !marker.isDisposed ? marker.line : undefined;
}

function isFile(path: string): boolean {
  return path.length <= MAX_PATH_LENGTH && attempt(() => statSync(path).isFile())[1] === true;
}

/** What one shell has run: each command's text, its folder, and its part of the screen. */
export class Commands {
  lastError?: Place;
  private current?: Command;
  private readonly past: Command[] = [];
  private lastOutput = '';

  constructor(
    private readonly screen: Screen,
    /** Stands in for the folder of a shell that has no marks. */
    private readonly shellFolder: () => string,
  ) {}

  /** With `skipLine`, the cursor is still on the command's own line. */
  start(skipLine: boolean): void {
    this.screen.startOutput(skipLine);
    this.current?.start?.dispose();
    this.current = { text: '', startedAt: performance.now(), start: this.screen.terminal.registerMarker() };
  }

  /** `data` is what follows `OSC 133 ;`. Commands that were pasted together add up to one. */
  mark(data: string): void {
    const { current } = this;
    if (!current) return;
    const [kind, first = '', second = ''] = data.split(';', 3);
    if (kind === 'D' && /^\d{1,3}$/.test(first)) current.exitCode = Number(first);
    if (kind !== 'E') return;
    current.folder ??= unescape(first.slice(0, MAX_PATH_LENGTH));
    const text = `${current.text}\n${unescape(second)}`.trim();
    current.text =
      text.length > MAX_REPORTED_COMMAND
        ? `${text.slice(0, MAX_REPORTED_COMMAND - 1).replace(/\p{Surrogate}$/u, '')}…`
        : text;
  }

  /** With `skipLine`, the cursor is on the next prompt. */
  end(skipLine: boolean): CommandEnd {
    const command = this.current ?? { text: '', startedAt: performance.now() };
    this.current = undefined;
    command.folder ??= this.shellFolder();
    command.end = this.screen.terminal.registerMarker();
    this.past.push(command);
    for (const { start, end } of this.past.splice(0, this.past.length - MAX_REMEMBERED)) {
      start?.dispose();
      end?.dispose();
    }
    this.lastOutput = this.screen.output(skipLine, TRANSCRIPT_BYTES);
    this.noteError(command);
    const { text, exitCode, startedAt } = command;
    return {
      type: 'command-end',
      output: lastBytes(this.lastOutput, COMMAND_OUTPUT_BYTES),
      ran: text
        ? { command: text, exitCode, durationMs: Math.round(performance.now() - startedAt) }
        : undefined,
    };
  }

  /** The running command's output so far, such as a plan that waits for "yes"; or else the last one's. */
  transcript(): Transcript {
    const command = this.current ?? this.past.at(-1);
    const output = this.current ? this.screen.output(false, TRANSCRIPT_BYTES) : this.lastOutput;
    return {
      command: command?.text ?? '',
      exitCode: command?.exitCode,
      running: Boolean(this.current),
      output,
      // The cut may have taken part of a character with it.
      cut: Buffer.byteLength(output) > TRANSCRIPT_BYTES - 4,
      places: this.placesIn(output, command),
    };
  }

  /** The absolute path of each file that was named this many rows above the cursor, if it exists. */
  locate(files: string[], rowsUp: number): (string | null)[] {
    const { baseY, cursorY, type } = this.screen.terminal.buffer.active;
    const command = type === 'alternate' ? this.current : this.commandAt(baseY + cursorY - rowsUp);
    return files.map((file) => this.pathOf(file, command) ?? null);
  }

  private commandAt(row: number): Command | undefined {
    const holds = (command: Command): boolean =>
      (rowOf(command.start) ?? 0) <= row && (command === this.current || row < (rowOf(command.end) ?? 0));
    const all = this.current ? [...this.past, this.current] : this.past;
    return all.find(holds) ?? all.findLast(({ start }) => (rowOf(start) ?? Infinity) <= row);
  }

  private pathOf(file: string, command?: Command): string | undefined {
    return commandFolders(command?.text ?? '', command?.folder ?? this.shellFolder())
      .map((folder) => resolve(folder, file))
      .find(isFile);
  }

  private placesIn(text: string, command?: Command): Place[] {
    const distinct = new Map(mentionsIn(text).map((found) => [`${found.file}:${found.line}`, found]));
    return [...distinct.values()].slice(0, MAX_PLACES).flatMap(({ file, line }) => {
      const path = this.pathOf(file, command);
      return path ? [{ path, line }] : [];
    });
  }

  /** An error's place stands until there is another error, or Terraform has run without one. */
  private noteError(command: Command): void {
    const at = this.lastOutput.search(/^[│ ]*Error: /m);
    if (at >= 0) this.lastError = this.placesIn(this.lastOutput.slice(at), command)[0];
    else if (command.exitCode === 0 && /\b(terraform|tofu)\s.*\b(validate|plan|apply)\b/.test(command.text))
      this.lastError = undefined;
  }
}
