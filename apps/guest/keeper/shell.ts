import { accessSync, constants, readlinkSync, writeSync } from 'node:fs';
import { attempt } from 'es-toolkit';
import { spawn, type Pty } from 'node-pty';
import { messageOf } from '../../core/errors';
import { HOME } from '../../core/sandbox-paths';
import type { ShellSettings } from '../../core/terminal/keeper-files';
import { MAX_PASTE_BYTES } from '../../core/terminal/wire';

export interface ShellEvents {
  onOutput(chunk: Buffer): void;
  /** `note` tells the learner what happens next. */
  onExit(note: string): void;
}

/** A shell that ends this soon, with nothing typed, is broken. */
const STILLBORN_MS = 3000;
const MAX_QUEUED_INPUT = 2 * MAX_PASTE_BYTES;
const INPUT_RETRY_MS = 4;
const INTERRUPT = 0x03;

// node-pty sets iutf8, which lets Backspace erase a whole character, only if it also decodes the output.
const LAUNCH = 'stty iutf8; exec bash "$@"';
const WITHOUT_BASHRC = ['--rcfile', '/dev/null'];

function canEnter(folder: string): boolean {
  const [error] = attempt(() => accessSync(`${folder}/.`, constants.X_OK));
  return !error;
}

/** Bash on a pseudo-terminal, started again whenever it ends. */
export class Shell {
  private pty?: Pty;
  /** Only between `open` and `close`. */
  private settings?: ShellSettings;
  private size = { cols: 80, rows: 24 };
  private typedInto = false;
  private stillborn = 0;
  private queue: Uint8Array[] = [];
  private queued = 0;
  private retry?: NodeJS.Timeout;
  paused = false;

  constructor(private readonly events: ShellEvents) {}

  get pid(): number | undefined {
    return this.pty?.pid;
  }

  get folder(): string {
    return attempt(() => readlinkSync(`/proc/${this.pid}/cwd`))[1] ?? HOME;
  }

  open(settings: ShellSettings): void {
    this.settings = settings;
    this.start();
  }

  /** Hangs up, as closing a terminal's window does. */
  close(): void {
    this.pty?.destroy();
    this.pty = this.settings = undefined;
  }

  private start(): void {
    if (!this.settings) return;
    const startedAt = Date.now();
    this.typedInto = false;
    try {
      this.pty = spawn('/bin/sh', ['-c', LAUNCH, 'sh', ...(this.stillborn ? WITHOUT_BASHRC : [])], {
        ...this.size,
        name: 'xterm-256color',
        cwd: [this.settings.cwd, HOME].find(canEnter) ?? '/',
        env: { ...process.env, COLORTERM: 'truecolor', ...this.settings.env },
        encoding: null,
      });
    } catch (error) {
      return this.events.onExit(`No shell could start (${messageOf(error)}). Press a key to try again.`);
    }
    this.pty.onData(this.events.onOutput);
    this.pty.onExit(() => this.ended(!this.typedInto && Date.now() - startedAt < STILLBORN_MS));
    this.pause(this.paused);
  }

  type(keys: Uint8Array): void {
    if (!this.pty) return this.start();
    this.typedInto = true;
    // As in the kernel's own queue, Ctrl-C discards what has not been read.
    if (keys.length === 1 && keys[0] === INTERRUPT) this.dropInput();
    this.write(keys);
  }

  /** node-pty's own `write` queues without limit, and spins while the program does not read. */
  write(bytes: Uint8Array): void {
    if (this.queued + bytes.length > MAX_QUEUED_INPUT) return;
    this.queue.push(bytes);
    this.queued += bytes.length;
    if (!this.retry) this.drain();
  }

  resize(cols: number, rows: number): void {
    this.size = { cols, rows };
    // It fails if the shell has just ended, and the next one gets this size.
    attempt(() => this.pty?.resize(cols, rows));
  }

  pause(paused: boolean): void {
    this.paused = paused;
    if (paused) this.pty?.pause();
    else this.pty?.resume();
  }

  private drain(): void {
    this.retry = undefined;
    try {
      for (let bytes; this.pty && (bytes = this.queue[0]);) {
        const written = writeSync(this.pty.fd, bytes);
        this.queued -= written;
        if (written < bytes.length) this.queue[0] = bytes.subarray(written);
        else this.queue.shift();
      }
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') return this.dropInput();
      this.retry = setTimeout(() => this.drain(), INPUT_RETRY_MS);
    }
  }

  private dropInput(): void {
    this.queue = [];
    this.queued = 0;
  }

  private ended(stillborn: boolean): void {
    if (!this.settings) return;
    this.pty = undefined;
    this.dropInput();
    this.stillborn = stillborn ? this.stillborn + 1 : 0;
    if (this.stillborn > 1) return this.events.onExit('The shell keeps ending. Press a key to try again.');
    this.events.onExit(
      stillborn
        ? 'The shell ended as it started. This one skips ~/.bashrc.'
        : 'The shell ended. This is a new one.',
    );
    this.start();
  }
}
