import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { goneAttempt } from '../../core/attempt/decide';
import { ACTIVE, type StoredAttempt } from '../../core/attempt/stored';
import type { Bundle } from '../../core/lesson/bundle';
import { msg } from '../../core/messages/message';
import { messageOf, Problem } from '../../core/problem';
import { KeyedLimit } from '../shared/keyed-limit';
import type { Lease } from '../capacity/lease';
import type { Catalog } from '../lessons/catalog';
import { logFailure, logLine } from '../operations/log';
import type { Belonging } from '../store/assignment-store';
import type { NewAttempt } from '../store/start-store';
import { Attempt, type AttemptDependencies } from './attempt';

export interface AttemptsDependencies extends AttemptDependencies {
  catalog: Catalog;
  /** Only among replicas: whether this one looks after that learner or class. */
  isOurs?: (belonging: Belonging) => boolean;
}

/** Is given each attempt as it comes into memory, before its first event. It may refuse it. */
export type Feature = (attempt: Attempt, stored: StoredAttempt) => Promise<void> | void;

/** An attempt with no sandbox and no page open is dropped from memory after this long. */
const LAST_ADOPTION_MS = 60_000;
const KEEP_UNUSED_MS = 60_000;
const ATTEMPT_ID = /^[0-9a-f-]{36}$/;

/** The attempts in memory. It is the one way to an attempt, and so the one place where ownership is enforced. */
export class Attempts {
  private readonly loaded = new Map<string, { attempt: Attempt; usedAt: number }>();
  private readonly loading = new KeyedLimit(1);
  private readonly features: Feature[] = [];
  /** A class shares one copy of its lesson. */
  private readonly bundles = new LRUCache<string, Bundle>({
    max: 20,
    ignoreFetchAbort: true,
    fetchMethod: (hash) => this.dependencies.store.lessons.get(hash),
  });
  /** Ids of attempts just deleted. Work that was under way for them fails, and that is no fault. */
  private readonly erased = new LRUCache<string, true>({ max: 10_000 });
  private closing = false;

  constructor(private readonly dependencies: AttemptsDependencies) {
    dependencies.catalog.on('change', () => {
      for (const attempt of this.all()) {
        attempt.changed();
        this.followCatalog(attempt).catch((error) => attempt.log(messageOf(error)));
      }
    });
  }

  use(feature: Feature): void {
    this.features.push(feature);
  }

  all(): Attempt[] {
    return [...this.loaded.values()].map(({ attempt }) => attempt);
  }

  /** A stranger cannot tell someone else's attempt from one that does not exist. */
  async owned(learner: string | undefined, id: string): Promise<Attempt> {
    const attempt = await this.load(id, (found) => found.learner === learner);
    if (!attempt) throw goneAttempt('erased');
    attempt.presence.see();
    await attempt.adopted();
    return attempt;
  }

  /** For the class's instructor. Looking is no sign that the learner is still there. */
  async inClass(classId: string, id: string): Promise<Attempt> {
    const attempt = await this.load(id, (found) => found.classId === classId);
    if (!attempt) throw new Problem(msg('class.noAttempt'), 'not-found');
    return attempt;
  }

  /** It is made only if `acquire` does not refuse. */
  async create(
    whose: Omit<NewAttempt, 'id'>,
    bundle: Bundle,
    acquire: (id: string) => Promise<Lease>,
  ): Promise<Attempt> {
    const { store, capacity } = this.dependencies;
    const id = randomUUID();
    const lease = await acquire(id);
    try {
      return await this.loading.run(id, async () =>
        this.takeUp(await store.starts.create({ ...whose, id }, bundle), lease),
      );
    } catch (error) {
      capacity.release(lease);
      throw error;
    }
  }

  /** Loads attempts that another server left under way, which goes on with them. */
  async adopt(ids: string[]): Promise<void> {
    for (const id of ids) await this.load(id, () => true);
  }

  async adoptAll(): Promise<void> {
    const ids = await this.dependencies.store.attempts.activeIds();
    const message = `Taking over attempts that the last server left running: ${ids.length}`;
    if (ids.length > 0) logLine('info', 'server.adopting', message);
    await this.adopt(ids);
  }

  /** Those that `picks`, once all that were being loaded are there. */
  async where(picks: (attempt: Attempt) => boolean): Promise<Attempt[]> {
    await this.loading.settled();
    return this.all().filter(picks);
  }

  /** `remove` deletes the rows of the attempts that `goes` picks. Their sandboxes are then destroyed unsaved. */
  async erase(goes: (attempt: Attempt) => boolean, remove: () => Promise<void>): Promise<void> {
    const known = this.all().filter(goes);
    for (const { id } of known) this.erased.set(id, true);
    await remove().catch((error: unknown) => {
      for (const { id } of known) this.erased.delete(id);
      throw error;
    });
    const erase = async (attempt: Attempt): Promise<void> => {
      this.erased.set(attempt.id, true);
      const { running } = attempt;
      await attempt.send({ type: 'erased' });
      // A start that is under way may take minutes, and removes its own sandbox.
      if (running) await attempt.idle();
    };
    await Promise.allSettled((await this.where(goes)).map(erase));
  }

  /** Whether a failure's true cause is that this attempt was deleted under it. */
  wasErased(id: string): boolean {
    return this.erased.has(id);
  }

  /** Drops these from memory for another replica to take over, with their sandboxes as they are. */
  async handOver(goes: (attempt: Attempt) => boolean): Promise<void> {
    await Promise.all((await this.where(goes)).map((attempt) => attempt.handOver()));
    await this.dependencies.capacity.flush();
  }

  forgetUnused(): void {
    for (const { attempt, usedAt } of this.loaded.values()) {
      const { sockets, watchers, calls } = attempt.presence;
      const isUsed = attempt.lease || sockets + watchers + calls > 0;
      if (!isUsed && performance.now() - usedAt > KEEP_UNUSED_MS) attempt.handOver().catch(() => undefined);
    }
  }

  /** Saves every attempt. Its sandbox is destroyed, or kept for the next server. */
  async close(onStop: 'save' | 'keep' = 'save'): Promise<void> {
    this.closing = true;
    this.dependencies.capacity.close();
    const close = async (attempt: Attempt): Promise<void> => {
      if (onStop === 'save') return attempt.stop({ status: 'paused' }).then(() => attempt.idle());
      // One that another stopping server has just handed over has not been saved either.
      await attempt.adopted(LAST_ADOPTION_MS);
      await attempt.running?.quiet().then(() => attempt.running?.autosave.saveNow());
      await attempt.handOver().then(() => attempt.idle());
    };
    const all = await this.where(() => true);
    await Promise.all(all.map((attempt) => close(attempt).catch((error) => attempt.log(messageOf(error)))));
  }

  private async load(id: string, isWanted: (found: Belonging) => boolean): Promise<Attempt | undefined> {
    if (this.closing) throw new Problem(msg('server.stoppingAndSaving'));
    if (!this.loaded.has(id) && ATTEMPT_ID.test(id))
      await this.loading.run(id, async () => {
        const stored = this.loaded.has(id) ? undefined : await this.dependencies.store.attempts.get(id);
        if (stored && isWanted(stored)) await this.takeUp(stored);
      });
    const found = this.loaded.get(id);
    if (!found || !isWanted(found.attempt)) return undefined;
    found.usedAt = performance.now();
    return found.attempt;
  }

  private async takeUp(stored: StoredAttempt, lease?: Lease): Promise<Attempt> {
    const { id } = stored;
    const { store, isOurs } = this.dependencies;
    if (isOurs?.(stored) === false) throw goneAttempt('moved');
    const log = (message: string): void => void (this.erased.has(id) || logFailure(message, id));
    const attempt = new Attempt(
      stored,
      await this.bundles.forceFetch(stored.lessonHash),
      this.dependencies,
      log,
    );
    const [had] = isOurs && !lease && ACTIVE.includes(stored.status) ? await store.leases.of([id]) : [];
    for (const feature of this.features) await feature(attempt, stored);
    attempt.on('transition', ({ state: { phase } }) => {
      if (phase.is === 'gone' && this.loaded.get(id)?.attempt === attempt) this.loaded.delete(id);
    });
    attempt.begin({ lease, had });
    await this.followCatalog(attempt).catch((error) => log(messageOf(error)));
    this.loaded.set(id, { attempt, usedAt: performance.now() });
    return attempt;
  }

  /** In a live preview, an attempt takes on each new version of its lesson. */
  private async followCatalog(attempt: Attempt): Promise<void> {
    const { catalog } = this.dependencies;
    const { began, followed } = attempt.lessonVersion;
    const { stepId } = attempt.state;
    // An earlier preview may have left it at a step that its own version does not have.
    const isStranded = stepId !== null && began.lesson.steps.every(({ id }) => id !== stepId);
    const latest = catalog.watching ? (catalog.get(began.slug) ?? followed) : undefined;
    const bundle = latest ?? (isStranded ? began : undefined);
    if (bundle && bundle !== followed) await attempt.send({ type: 'revised', bundle });
  }
}
