import { type RateLimiterAbstract, RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import { type Key, msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';

/** Where replicas count together. */
export interface SharedCounts {
  /** `own` counts while the database is away. */
  limiter(own: RateLimiterMemory): RateLimiterAbstract;
  mask(key: string): string;
}

type After<Prefix extends string, K> = K extends `${Prefix}${infer Name}` ? Name : never;
/** Its refusal is the message `rate.NAME`. */
export type RateName = After<'rate.', Key>;

/** So many a minute for each key. */
export class Rate {
  /** This server's own count comes first, so that a flood is refused without a query. */
  private readonly limiters: RateLimiterAbstract[];

  constructor(
    private readonly perMinute: number,
    private readonly name: RateName,
    private readonly shared?: SharedCounts,
  ) {
    const inMemory = (): RateLimiterMemory => new RateLimiterMemory({ points: perMinute, duration: 60 });
    this.limiters = shared ? [inMemory(), shared.limiter(inMemory())] : [inMemory()];
  }

  private keyOf(key: string): string {
    return this.shared?.mask(`${this.name} ${this.perMinute} ${key}`) ?? key;
  }

  async take(key: string): Promise<void> {
    for (const limiter of this.limiters)
      await limiter.consume(this.keyOf(key)).catch((over: unknown) => {
        throw over instanceof RateLimiterRes ? this.refusalFor(over) : over;
      });
  }

  /** Throws the refusal if nothing is left, and takes nothing. With `take`, it limits failures alone. */
  async assertLeft(key: string): Promise<void> {
    for (const limiter of this.limiters) {
      const count = await limiter.get(this.keyOf(key));
      if (count?.remainingPoints === 0 && count.msBeforeNext > 0) throw this.refusalFor(count);
    }
  }

  private refusalFor({ msBeforeNext }: RateLimiterRes): Problem {
    const refusal = msg(`rate.${this.name}`, { count: this.perMinute });
    return new Problem(refusal, 'too-many', Math.max(1, Math.ceil(msBeforeNext / 1000)));
  }
}
