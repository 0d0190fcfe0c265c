/** Which server looks after a learner, a class or a setup. The first to need one takes it. */
import { setMaxListeners } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { once } from 'es-toolkit';
import { LRUCache } from 'lru-cache';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import { KeyedLimit } from '../shared/keyed-limit';
import { Outage } from '../host/outages';
import type { AssignmentStore } from '../store/assignment-store';
import type { Peer } from '../store/roster';
import type { Peers } from './peers';

/** How long a release waits for the requests that are under way. */
const DRAIN_MS = 5000;
const DRAIN_POLL_MS = 50;

interface Holding {
  requests: number;
  sockets: number;
  usedAt: number;
  /** Whether `onTaken` has run to its end. */
  settled: boolean;
  release: AbortController;
  /** What is in memory of it is being dropped. */
  isLettingGo?: boolean;
}

/** It is this server's, at least until `done` is called, or else it is that peer's to serve. */
export type Whereabouts = { done: () => void; released: AbortSignal; peer?: undefined } | { peer: Peer };

export class Assignments {
  /** Takes over what an assignment has running. Its first request waits for that. */
  onTaken: (key: string) => Promise<void> = () => Promise.resolve();
  private readonly held = new Map<string, Holding>();
  /** Not held, though the database may say so, since a write's answer was lost. */
  private readonly doubtful = new Set<string>();
  private readonly lastHolders = new LRUCache<string, string>({ max: 50_000 });
  private readonly turns = new KeyedLimit(1);

  constructor(
    private readonly store: AssignmentStore,
    private readonly peers: Peers,
  ) {}

  get keys(): string[] {
    return [...this.held.keys()];
  }

  holds(key: string): boolean {
    return this.held.has(key) && !this.held.get(key)?.isLettingGo;
  }

  /** 0 while it is in use. */
  unusedMs(key: string): number {
    const holding = this.held.get(key);
    return !holding || holding.requests + holding.sockets > 0 ? 0 : performance.now() - holding.usedAt;
  }

  /** For an assignment that may have gained attempts. */
  lookAgain(key: string): Promise<void> {
    return this.turns.run(key, async () => {
      const holding = this.held.get(key);
      if (holding) holding.settled = false;
    });
  }

  /** A server that is starting or stopping leaves a free assignment to another, unless it `insists`. */
  locate(key: string, use: 'requests' | 'sockets' = 'requests', insists = false): Promise<Whereabouts> {
    return this.turns.run(key, async () => {
      const peer = this.held.has(key) ? undefined : await this.takeOrFind(key, insists);
      if (peer) return { peer };
      const holding = this.held.get(key) as Holding;
      if (!holding.settled) await this.onTaken(key);
      holding.settled = true;
      holding[use] += 1;
      const done = (): void => {
        holding[use] -= 1;
        holding.usedAt = performance.now();
      };
      return { done: once(done), released: holding.release.signal };
    });
  }

  /** `letGo` drops all that is in memory of it, or returns false to keep it. New requests wait meanwhile. */
  release(key: string, letGo: () => Promise<boolean> | boolean = () => true): Promise<void> {
    return this.turns.run(key, async () => {
      const holding = this.held.get(key);
      if (!holding) return;
      const deadline = performance.now() + DRAIN_MS;
      while (holding.requests > 0 && performance.now() < deadline) await delay(DRAIN_POLL_MS);
      holding.isLettingGo = true;
      if (!(await Promise.resolve(letGo()).finally(() => (holding.isLettingGo = false)))) return;
      this.held.delete(key);
      holding.release.abort();
      this.doubtful.add(key);
      await this.disown(key);
    });
  }

  async settleDoubts(): Promise<void> {
    for (const key of [...this.doubtful]) await this.turns.run(key, () => this.disown(key));
  }

  private async disown(key: string): Promise<void> {
    if (!this.doubtful.has(key)) return;
    await this.store.release(key, this.peers.id);
    this.doubtful.delete(key);
  }

  /** While the database is away no assignment moves, and shells must stay within reach. */
  private async holderOf(key: string): Promise<string | undefined> {
    try {
      const holder = await this.store.holder(key);
      this.lastHolders.set(key, holder);
      return holder;
    } catch (error) {
      const last = this.peers.all.find(({ id }) => id === this.lastHolders.get(key));
      if (error instanceof Outage && last) return last.id;
      throw error;
    }
  }

  private async takeOrFind(key: string, insists: boolean): Promise<Peer | undefined> {
    const { peers, store } = this;
    for (;;) {
      const holder = await this.holderOf(key);
      if (holder === peers.id) break;
      if (holder) {
        if (!peers.all.some(({ id }) => id === holder)) await peers.refresh();
        const peer = peers.all.find(({ id }) => id === holder);
        if (peer) return peer;
        continue;
      }
      const taker = peers.taking || insists ? undefined : peers.taker();
      if (taker) return taker;
      if (peers.retired && !insists) throw new Problem(msg('server.stoppingAndSaving'));
      this.doubtful.add(key);
      if (await store.claim(key, peers.id)) break;
    }
    const release = new AbortController();
    setMaxListeners(0, release.signal);
    this.doubtful.delete(key);
    this.held.set(key, { requests: 0, sockets: 0, usedAt: performance.now(), settled: false, release });
    return undefined;
  }
}
