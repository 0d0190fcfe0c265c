import { now, pause } from './waiting';

const TICK_SECONDS = 0.02;
/** Long enough for the round that a command sets off to show. */
const GRACE_SECONDS = 0.5;

/**
 * Times a class's pauses. Given `isIdle`, it skips the stretches in which every learner pauses and
 * nothing runs, which changes no overlap between them.
 */
export class ClassClock {
  private skipped = 0;
  private activeAt = now();
  private readonly sleepers = new Set<{ wakeAt: number }>();

  constructor(private readonly isIdle?: (sleepers: number) => boolean) {}

  /** With the skipped stretches. */
  now(): number {
    return now() + this.skipped;
  }

  async pause(seconds: number): Promise<void> {
    if (!this.isIdle) return pause(seconds);
    const sleeper = { wakeAt: this.now() + seconds };
    this.sleepers.add(sleeper);
    this.activeAt = now();
    while (this.now() < sleeper.wakeAt) {
      await pause(TICK_SECONDS);
      if (!this.isIdle(this.sleepers.size)) this.activeAt = now();
      if (now() - this.activeAt < GRACE_SECONDS) continue;
      this.skipped += Math.max(0, Math.min(...[...this.sleepers].map(({ wakeAt }) => wakeAt)) - this.now());
    }
    this.sleepers.delete(sleeper);
  }
}
