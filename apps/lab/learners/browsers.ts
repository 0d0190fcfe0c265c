/** Whose each cookie is, and the connections that are open under it. */
import { LRUCache } from 'lru-cache';
import { batched } from '../shared/batched';
import type { LearnerStore, BrowserStatus } from '../store/learner-store';
import { browserOf, isToken } from './tokens';

const REMEMBERED = 100_000;
/** Replicas tell each other of every change. This catches one that was not heard. */
const READ_AGAIN_MS = 30_000;

export interface Visit {
  browser: string;
  learner: string;
  hangUp(): void;
}

export class Browsers {
  /** What is remembered also outlasts an outage of the database, in which terminals must reconnect. */
  private readonly known = new LRUCache<string, { standing: BrowserStatus; readAt: number }>({
    max: REMEMBERED,
  });
  private readonly withData = new LRUCache<string, true>({ max: REMEMBERED });
  private readonly visits = new Set<Visit>();
  private changes = 0;
  // Batched, since anyone can make up cookies.
  private readonly readStanding = batched((browsers: string[]) => this.store.standings(browsers));
  private readonly readHasData = batched((browsers: string[]) => this.store.haveData(browsers));

  constructor(private readonly store: LearnerStore) {}

  async standing(browser: string): Promise<BrowserStatus> {
    const known = this.known.get(browser);
    if (!known) return this.read(browser);
    if (performance.now() - known.readAt > READ_AGAIN_MS) {
      known.readAt = performance.now();
      this.read(browser).catch(() => undefined);
    }
    return known.standing;
  }

  async learnerOf(token: string | undefined): Promise<string | undefined> {
    return isToken(token) ? (await this.standing(browserOf(token))).learner : undefined;
  }

  /** Whether the database knows this browser at all. */
  async hasData(browser: string): Promise<boolean> {
    if (!this.withData.get(browser) && (await this.readHasData(browser))) this.withData.set(browser, true);
    return this.withData.has(browser);
  }

  /** For a cookie that has just been made, and so needs no reading. */
  noteNew(browser: string): void {
    this.known.set(browser, { standing: { learner: browser }, readAt: performance.now() });
  }

  /** Until the returned function is called, `shutOut` can end it. */
  follow(visit: Visit): () => void {
    this.visits.add(visit);
    return () => this.visits.delete(visit);
  }

  /** Call once a change to a learner's browsers is stored. */
  forget(learner: string): void {
    this.changes += 1;
    const theirs = [...this.known.entries()].filter(([, { standing }]) => standing.learner === learner);
    for (const [browser] of theirs) this.known.delete(browser);
  }

  /** As `forget`, and ends what the learner's other browsers have open. */
  shutOut(learner: string, staying: string[] = []): void {
    this.forget(learner);
    for (const visit of this.visits)
      if (visit.learner === learner && !staying.includes(visit.browser)) visit.hangUp();
  }

  private async read(browser: string): Promise<BrowserStatus> {
    for (;;) {
      const before = this.changes;
      const standing = await this.readStanding(browser);
      // It may be older than a change that came meanwhile.
      if (before !== this.changes) continue;
      this.known.set(browser, { standing, readAt: performance.now() });
      return standing;
    }
  }
}
