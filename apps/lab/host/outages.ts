/** What this process cannot reach just now, and a clock that stands still meanwhile. */
import { EventEmitter, once } from 'node:events';
import { type Message, msg } from '../../core/messages/message';
import { messageOf, Problem } from '../../core/problem';

export type Part = 'database' | 'engine';

function messageFor(part: Part, engine: string): Message {
  return part === 'database' ? msg('outage.database') : msg('outage.engine', { engine });
}

const PING_EVERY_MS = 2000;
export const PING_TIMEOUT_MS = 10_000;

const BEAT_MS = 500;
/** A longer gap between two beats means that the process or its machine was suspended. */
const LONGEST_GAP_MS = 2000;

/** A failure that is nobody's fault, and that passes by itself. */
export class Outage extends Problem {
  constructor(readonly part: Part) {
    super(messageFor(part, outages.engineName), 'unavailable');
  }
}

export class Outages extends EventEmitter<{ change: [part: Part, failure?: string] }> {
  engineName: 'Docker' | 'Kubernetes' = 'Docker';
  /** Asks the engine at once, to learn whether a failure in a sandbox was the engine's. */
  checkEngine = (): Promise<void> => Promise.resolve();
  private readonly down = new Set<Part>();
  private readonly lastAnswered: Partial<Record<Part, number>> = {};
  private served = 0;
  private lastRead = performance.now();
  private longestGap = Infinity;

  /** In milliseconds, like `performance.now()`, but counting only the time in which learners could work. */
  now(): number {
    const time = performance.now();
    if (this.down.size === 0) this.served += Math.min(time - this.lastRead, this.longestGap);
    this.lastRead = time;
    return this.served;
  }

  /** Until the returned function is called, the clock also leaves out the time that the process is suspended. */
  watchForSuspension(): () => void {
    this.now();
    this.longestGap = LONGEST_GAP_MS;
    const timer = setInterval(() => this.now(), BEAT_MS).unref();
    return () => {
      clearInterval(timer);
      this.longestGap = Infinity;
    };
  }

  /** Reports on the engine by whether `ping` fails, until the returned function is called. */
  watchEngine(ping: () => Promise<unknown>): () => Promise<void> {
    let checking: Promise<void> | undefined;
    const check = (): Promise<void> =>
      (checking ??= ping()
        .then(
          () => this.answered('engine'),
          (error: unknown) => this.failed('engine', messageOf(error)),
        )
        .finally(() => (checking = undefined)));
    const timer = setInterval(() => void check(), PING_EVERY_MS).unref();
    this.checkEngine = check;
    return async () => {
      clearInterval(timer);
      this.checkEngine = () => Promise.resolve();
      await checking;
    };
  }

  isDown(part: Part): boolean {
    return this.down.has(part);
  }

  /** Fit to show, while anything is down. */
  get message(): Message | undefined {
    const [part] = this.down;
    return part && messageFor(part, this.engineName);
  }

  assertNone(): void {
    const [part] = this.down;
    if (part) throw new Outage(part);
  }

  /** Resolves once that part answers, or else every part. */
  async over(part?: Part): Promise<void> {
    while (part ? this.isDown(part) : this.down.size > 0) await once(this, 'change');
  }

  /** The outage behind a failure, if there is one. */
  async behind(error: unknown): Promise<Outage | undefined> {
    if (error instanceof Outage) return error;
    await this.checkEngine();
    return this.isDown('engine') ? new Outage('engine') : undefined;
  }

  answered(part: Part): void {
    this.lastAnswered[part] = this.now();
    if (this.down.delete(part)) this.emit('change', part);
  }

  failed(part: Part, failure: string): void {
    if (this.down.has(part)) return;
    // It may have begun just after the last answer, so the time that it took to notice is given back too.
    this.served = Math.min(this.now(), this.lastAnswered[part] ?? Infinity);
    this.down.add(part);
    this.emit('change', part, failure);
  }
}

export const outages = new Outages().setMaxListeners(0);
