import { type RateLimiterAbstract, RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import { Problem } from '../../core/problem';

/** Where replicas count together. */
export interface SharedCounts {
  /** `own` counts while the database is away. */
  limiter(own: RateLimiterMemory): RateLimiterAbstract;
  mask(key: string): string;
}

export const networkRefusal = (limit: number, what: string): string =>
  `Your network has reached the limit of ${limit} ${what} a minute. Try again shortly.`;

/** So many a minute for each key. `refusal` names the limit. */
export class Rate {
  /** This server's own count comes first, so that a flood is refused without a query. */
  private readonly limiters: RateLimiterAbstract[];

  constructor(
    perMinute: number,
    private readonly refusal: string,
    private readonly shared?: SharedCounts,
  ) {
    const inMemory = (): RateLimiterMemory => new RateLimiterMemory({ points: perMinute, duration: 60 });
    this.limiters = shared ? [inMemory(), shared.limiter(inMemory())] : [inMemory()];
  }

  private keyOf(key: string): string {
    return this.shared?.mask(`${this.refusal} ${key}`) ?? key;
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
    return new Problem(this.refusal, 'too-many', Math.max(1, Math.ceil(msBeforeNext / 1000)));
  }
}
