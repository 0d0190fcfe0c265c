import pLimit from 'p-limit';
import type { Bundle } from '../../core/lesson/bundle';
import { messageOf, Problem } from '../../core/problem';
import { Attempt, type Surroundings } from './attempt';
import { adopt, start, stop } from './lifecycle';
import { revise } from './revision';
import { Rounds } from './rounds';

export interface Live {
  attempt: Attempt;
  rounds: Rounds;
}

/** An attempt with no sandbox and no page open is dropped from memory after this long. */
const KEEP_UNUSED_MS = 60_000;
const ATTEMPT_ID = /^[0-9a-f-]{36}$/;

/** The one way to an attempt, and so the one place where ownership is enforced. */
export class Attempts {
  private readonly live = new Map<string, Live & { usedAt: number }>();
  /** Loading and creating go one at a time, so that a double click finds the first click's attempt. */
  private readonly loading = pLimit(1);
  private readonly beginning = pLimit(1);
  private closing = false;

  constructor(readonly around: Surroundings) {
    around.catalog.on('change', () => {
      for (const attempt of this.all()) {
        // Problems show at once, while a new version waits for a sandbox that is starting.
        attempt.changed();
        this.inBackground(this.followCatalog(attempt));
      }
    });
  }

  private async followCatalog(attempt: Attempt): Promise<void> {
    const { catalog } = this.around;
    const { began, followed, record } = attempt;
    const latest = catalog.watching ? (catalog.get(began.slug) ?? followed) : undefined;
    // An earlier preview may have left it at a step that its own version does not have.
    const stranded = record.stepId !== null && began.lesson.steps.every(({ id }) => id !== record.stepId);
    if (latest ?? stranded) await revise(attempt, latest ?? began);
  }

  private async load(id: string): Promise<Live | undefined> {
    const found =
      this.live.get(id) ??
      (await this.loading(async () => {
        const record = this.live.has(id) ? undefined : await this.around.store.get(id);
        if (record) {
          const attempt = new Attempt(record, await this.around.store.bundle(record.lessonHash), this.around);
          await this.followCatalog(attempt);
          this.live.set(id, { attempt, rounds: new Rounds(attempt), usedAt: 0 });
        }
        return this.live.get(id);
      }));
    if (found) found.usedAt = performance.now();
    return found;
  }

  /** A stranger cannot tell someone else's attempt from one that does not exist. */
  async owned(learner: string | undefined, id: string): Promise<Live> {
    if (this.closing) throw new Problem('The server is shutting down. Your work is being saved.');
    const found = learner && ATTEMPT_ID.test(id) ? await this.load(id) : undefined;
    if (!found || found.attempt.record.learner !== learner)
      throw new Problem('There is no such attempt in this browser.', 'not-found');
    return found;
  }

  async begin(learner: string, bundle: Bundle, fresh: boolean): Promise<Live> {
    const { store } = this.around;
    const id = await this.beginning(async () => {
      const newest = (await store.progress(learner))[bundle.slug]?.attemptId;
      if (newest && !fresh) return newest;
      if (newest) this.inBackground(stop((await this.owned(learner, newest)).attempt, 'ended'));
      return store.create(learner, bundle);
    });
    const live = await this.owned(learner, id);
    await start(live.attempt);
    return live;
  }

  async adoptActive(): Promise<void> {
    for (const id of await this.around.store.activeIds()) {
      const found = await this.load(id);
      if (found) this.inBackground(adopt(found.attempt));
    }
  }

  inBackground(work: Promise<void>): void {
    work.catch((error) => this.around.log(messageOf(error)));
  }

  all(): Attempt[] {
    return [...this.live.values()].map(({ attempt }) => attempt);
  }

  forgetUnused(): void {
    for (const [id, { attempt, usedAt }] of this.live) {
      // One listener is the attempt's own rounds; any other is a page.
      const inUse =
        attempt.site ?? (attempt.exclusively.activeCount > 0 || attempt.listenerCount('change') > 1);
      if (!inUse && performance.now() - usedAt > KEEP_UNUSED_MS) this.live.delete(id);
    }
  }

  /** Saves every attempt and destroys its sandbox. */
  async close(): Promise<void> {
    this.closing = true;
    await Promise.all(
      this.all().map((attempt) =>
        stop(attempt, 'paused').catch((error) => this.around.log(messageOf(error))),
      ),
    );
  }
}
