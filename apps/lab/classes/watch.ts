import { EventEmitter } from 'node:events';
import type { WatchView } from '../../core/classes/board';
import { FrameReader } from '../../core/terminal/frames';
import {
  COPY_EVERY_MS,
  MAX_COPIES_BYTES,
  screenCopies,
  type ScreenCopy,
} from '../../core/terminal/screen-copies';
import type { Attempt } from '../attempts/attempt';
import type { Running } from '../running/running';
import type { Channel } from '../sandboxes/driver';
import { watchShell } from '../sandboxes/shell';

const RETRY_MS = 5000;
/** A sound keeper is a little slower than this. The learner can replace it with one that is not. */
const REST_MS = COPY_EVERY_MS * 0.8;

/** An instructor's look at one attempt, through any number of sandboxes. The learner is told while it lasts. */
export class Watch extends EventEmitter<{ change: [] }> {
  private screens: ScreenCopy[] = [];
  private trouble?: string;
  private running?: Running;
  private relay = new AbortController();

  constructor(private readonly attempt: Attempt) {
    super();
    attempt.presence.watchers += 1;
    attempt.on('change', this.follow);
    attempt.changed();
  }

  get view(): WatchView {
    const { screens, trouble, attempt } = this;
    const expiresInMs = attempt.running && attempt.expiresInMs;
    return { screens, trouble, expiresInMs };
  }

  close(): void {
    this.relay.abort();
    this.attempt.off('change', this.follow);
    this.attempt.presence.watchers -= 1;
    this.attempt.changed();
  }

  private readonly follow = (): void => {
    if (this.attempt.running !== this.running) {
      this.running = this.attempt.running;
      this.screens = [];
      this.trouble = undefined;
      this.connect();
    }
    this.emit('change');
  };

  private connect(): void {
    this.relay.abort();
    if (!this.running) return;
    const { signal } = (this.relay = new AbortController());
    const lost = (): void => {
      if (signal.aborted) return;
      this.relay.abort();
      const { signal: waiting } = (this.relay = new AbortController());
      setTimeout(() => waiting.aborted || this.connect(), RETRY_MS).unref();
      this.screens = [];
      this.trouble = 'The terminal does not answer. Trying again.';
      this.emit('change');
    };
    watchShell(this.running.sandbox).then((channel) => this.read(channel, signal, lost), lost);
  }

  private read(channel: Channel, signal: AbortSignal, lost: () => void): void {
    const { stdin, stdout, stderr } = channel;
    for (const stream of [stdin, stdout, stderr]) stream.on('error', lost);
    if (signal.aborted) return channel.close();
    signal.addEventListener('abort', () => channel.close());
    stderr.on('data', lost);
    const frames = new FrameReader(MAX_COPIES_BYTES);
    stdout.on('close', lost).on('end', lost);
    stdout.on('data', (chunk: Buffer) => {
      if (signal.aborted) return;
      try {
        const latest = [...frames.read(chunk)].at(-1);
        if (!latest) return;
        this.screens = screenCopies.parse(JSON.parse(new TextDecoder().decode(latest)));
      } catch {
        return lost();
      }
      this.trouble = undefined;
      stdout.pause();
      setTimeout(() => stdout.resume(), REST_MS).unref();
      this.emit('change');
    });
  }
}
