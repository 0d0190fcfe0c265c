/** Bounds how much of the server one visitor's requests take at once. It sets no rate, so a crowd is only made to wait. */
import { LRUCache } from 'lru-cache';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import { KeyedLimit } from '../shared/keyed-limit';

/** Each kind has lanes of its own. A page is drawn on the event loop, so more at once would be no faster. */
export const AT_ONCE = { page: 2, asset: 8, api: 32, socket: 16 };
export const AT_ONCE_FOR_LEARNER = 4;
export const MOST_WAITING = { strangers: 2000, learner: 200 };
const REGULAR_MS = 24 * 60 * 60_000;
const RETRY_SECONDS = 5;

export type Kind = keyof typeof AT_ONCE;

export interface Visitor {
  address: string;
  learner?: string;
}

export class Lanes {
  /** A new cookie is free, so only one that has begun an attempt or is in a class gets a lane of its own. */
  private readonly regulars = new LRUCache<string, true>({ max: 100_000, ttl: REGULAR_MS });
  private readonly ofLearners = new KeyedLimit(AT_ONCE_FOR_LEARNER);
  private readonly ofAddresses: Record<Kind, KeyedLimit> = {
    page: new KeyedLimit(AT_ONCE.page),
    asset: new KeyedLimit(AT_ONCE.asset),
    api: new KeyedLimit(AT_ONCE.api),
    socket: new KeyedLimit(AT_ONCE.socket),
  };

  recognise(learner: string): void {
    this.regulars.set(learner, true);
  }

  /** Runs `work` in the visitor's turn. Rejects with a refusal if their own line is full. */
  async run(kind: Kind, { address, learner }: Visitor, work: () => Promise<void>): Promise<void> {
    const shared = this.ofAddresses[kind];
    if (!learner || !this.regulars.has(learner)) {
      assertRoom(shared.count(address), MOST_WAITING.strangers);
      return shared.run(address, work);
    }
    const own = `${kind} ${learner}`;
    assertRoom(this.ofLearners.count(own), MOST_WAITING.learner);
    // Each brings only a few to the address's lane, so neighbours take turns, and many cookies gain no more of the server.
    return this.ofLearners.run(own, () => shared.run(`regulars at ${address}`, work));
  }
}

function assertRoom(waiting: number, most: number): void {
  if (waiting < most) return;
  throw new Problem(msg('limit.requests'), 'too-many', RETRY_SECONDS);
}
