import { GONE_MS } from '../admission/limits';
import { outages } from '../host/outages';

/** Whether an attempt's learner is there. It is never stored: the server's downtime is not their idle time. */
export class Presence {
  /** How many are open. */
  sockets = 0;
  /** How many of an instructor's are. */
  watchers = 0;
  /** How many of its API's calls are under way, theirs or an instructor's. */
  calls = 0;
  /** When they last did something, by `outages.now`. */
  activeAt = outages.now();
  /** On the same clock. An instructor has put off the idle end until then, at least. */
  extendedTo = -Infinity;
  private seenAt = performance.now();
  private sandboxLostAt = -Infinity;

  constructor(private readonly idleMinutes: number) {}

  get idleMs(): number {
    return outages.now() - this.activeAt;
  }

  get leftMs(): number {
    return Math.max(this.idleMinutes * 60_000 - this.idleMs, this.extendedTo - outages.now());
  }

  get isGone(): boolean {
    return this.sockets === 0 && performance.now() - this.seenAt > GONE_MS;
  }

  /** They have asked for the attempt, or closed a socket. That is no activity. */
  see(): void {
    this.seenAt = performance.now();
  }

  /** The countdown stands still without a sandbox. A replacement does not restart it, since a loop can cause one. */
  noteSandbox(isRunning: boolean): void {
    const now = outages.now();
    if (isRunning) this.activeAt = now - Math.max(0, this.sandboxLostAt - this.activeAt);
    else this.sandboxLostAt = now;
  }
}
