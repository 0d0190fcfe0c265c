/** Keeps this server on the roster, knows who else is, and gives up those who fall silent. */
import { EventEmitter, setMaxListeners } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { sample } from 'es-toolkit';
import { Problem } from '../../core/problem';
import { logLine } from '../operations/log';
import { coalesced } from '../shared/batched';
import type { Peer, Roster, Terms } from '../store/roster';

const BEAT_MS = 1000;
export const SILENCE_MS = 10_000;

export class Peers extends EventEmitter<{ departure: []; evicted: []; unheard: [] }> {
  all: Peer[] = [];
  /** Once it is, it takes no assignment again. */
  retired = false;
  private own: Pick<Peer, 'taking' | 'images'> = { taking: false, images: null };
  private readonly lives = new Map<string, AbortController>();
  private readonly stopping = new AbortController();
  private beating?: Promise<void>;
  /** When this server's own beats last began to come without a break, and when the last one came. */
  private heard = { since: 0, last: -Infinity };

  constructor(
    private readonly roster: Roster,
    readonly url: string,
  ) {
    super();
  }

  get id(): string {
    return this.roster.id;
  }

  get taking(): boolean {
    return this.own.taking;
  }

  /** False in the middle of an update that changes the images. */
  get agreeOnImages(): boolean {
    return this.all.every(({ images }) => images === this.own.images);
  }

  /** Any other that takes new assignments. */
  taker(): Peer | undefined {
    return sample(this.all.filter(({ taking, silentMs }) => taking && silentMs < SILENCE_MS / 2));
  }

  /** Aborted once that server is off the roster. */
  lifeOf({ id }: Peer): AbortSignal {
    return this.lives.get(id)?.signal ?? AbortSignal.abort();
  }

  /** Joins before it compares, so that of two that start together at least one sees the other. */
  async join(terms: Terms): Promise<void> {
    await this.roster.join(this.url, terms);
    this.beating = this.keepBeating();
    await this.refresh();
    for (const peer of this.all.filter(({ silentMs }) => silentMs < SILENCE_MS)) {
      const differing = Object.keys(terms).find((name) => (peer.terms[name] ?? terms[name]) !== terms[name]);
      if (differing)
        throw new Problem(
          `The replica at ${peer.url} has another ${differing}. All replicas of a site need the same.`,
          'conflict',
        );
    }
  }

  async open(images: string): Promise<void> {
    this.own = { taking: !this.retired, images };
    await this.beat();
  }

  async retire(): Promise<void> {
    this.retired = true;
    this.own.taking = false;
    await this.beat();
  }

  async leave(): Promise<void> {
    this.stopping.abort();
    await this.beating;
    await this.roster.leave();
  }

  /** Resolves once `all` is no older than this call. */
  readonly refresh = coalesced(async () => {
    this.all = await this.roster.peers();
    for (const { id } of this.all.filter(({ id }) => !this.lives.has(id))) {
      const life = new AbortController();
      setMaxListeners(0, life.signal);
      this.lives.set(id, life);
    }
    for (const [id, life] of this.lives) {
      if (this.all.some((peer) => peer.id === id)) continue;
      this.lives.delete(id);
      life.abort();
      this.emit('departure');
    }
  });

  private async beat(): Promise<void> {
    if (!(await this.roster.beat(this.own))) return void this.emit('evicted');
    const now = performance.now();
    const unbroken = now - this.heard.last < SILENCE_MS / 2;
    this.heard = { since: unbroken ? this.heard.since : now, last: now };
    await this.refresh();
  }

  private async evictSilent(): Promise<void> {
    // After an outage of the database all have been silent, and each gets the full time to speak again.
    if (this.heard.last - this.heard.since < SILENCE_MS) return;
    for (const { id, url } of this.all.filter(({ silentMs }) => silentMs > SILENCE_MS)) {
      if (await this.roster.evict(id, SILENCE_MS))
        logLine('warn', 'replica.lost', `The replica at ${url} is silent, so the others take its learners.`);
      await this.refresh();
    }
  }

  private async keepBeating(): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      // The database's own watch reports an outage.
      await this.beat()
        .then(() => this.evictSilent())
        .catch(() => this.emit('unheard'));
      await delay(BEAT_MS, undefined, { signal }).catch(() => undefined);
    }
  }
}
