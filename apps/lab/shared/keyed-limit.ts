import pLimit, { type LimitFunction } from 'p-limit';

/** Runs so much work at once for each key, and keeps nothing for a key that has none. */
export class KeyedLimit {
  private readonly lines = new Map<string, { limit: LimitFunction; users: number }>();

  constructor(private readonly atOnce: number) {}

  /** Those that run and those that wait. */
  count(key: string): number {
    return this.lines.get(key)?.users ?? 0;
  }

  /** Resolves once all that runs or waits now is over. */
  async settled(): Promise<void> {
    await Promise.all([...this.lines.values()].map(({ limit }) => limit(() => undefined)));
  }

  async run<T>(key: string, work: () => Promise<T>): Promise<T> {
    const line = this.lines.get(key) ?? { limit: pLimit(this.atOnce), users: 0 };
    this.lines.set(key, line);
    line.users += 1;
    try {
      return await line.limit(work);
    } finally {
      line.users -= 1;
      if (line.users === 0) this.lines.delete(key);
    }
  }
}
