/** Keeps a server within its disk: measures it, expires old work and prunes what nothing needs. */
import { setTimeout as delay } from 'node:timers/promises';
import { messageOf } from '../../core/problem';
import type { Attempts } from '../attempts/attempts';
import { outages } from '../host/outages';
import type { Lab } from '../lab';
import { logEvent, logLine } from '../operations/log';
import type { Catalog } from '../lessons/catalog';
import type { Replica } from '../replicas/replica';
import type { Store } from '../store/store';
import { keyOf } from '../replicas/assignment-keys';
import type { Disk, DiskUsage } from '../disk/disk';

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;
const MEASURE_EVERY_MS = 5000;
const TIDY_EVERY_MS = 10 * MINUTE_MS;
/** Authors' commands share the prepared snapshots, with lessons that this server does not know. */
const PREPARED_GRACE_MS = 7 * DAY_MS;
const LESSON_GRACE_MS = 60 * MINUTE_MS;
const BATCH = 20;

export interface House {
  attempts: Pick<Attempts, 'all'>;
  store: Store;
  catalog: Catalog;
  lab: Promise<Lab>;
  replica?: Replica;
  disk: Disk;
  /** Whether the database leaves its vacuuming to us. */
  embedded: boolean;
  /** Returns how many tags it removed. */
  pruneImages(current: Lab['driver']['images']): Promise<number>;
}

const ago = (ms: number): Date => new Date(Date.now() - ms);
const megabytes = (bytes: number): number => Math.round(bytes / 2 ** 20);

function describe({ shortage, storedBytes, quotaBytes, freeBytes, minFreeBytes }: DiskUsage): string {
  if (!shortage) return 'There is room again, so starts are no longer refused.';
  if (shortage === 'over-share')
    return `One address holds too much of the snapshots’ ${megabytes(storedBytes)} MB, and starts no new attempt. Others still do. If it is a class or a proxy, raise --storage-mb or free some disk space.`;
  return shortage === 'low-disk'
    ? `Only ${megabytes(freeBytes)} MB of disk is free, under the ${megabytes(minFreeBytes)} MB of --min-free-mb. No sandbox starts until space is freed.`
    : `Snapshots take ${megabytes(storedBytes)} of the ${megabytes(quotaBytes)} MB of --storage-mb. New attempts are refused. Raise it, or lower --keep-days.`;
}

export class Housekeeper {
  private readonly stopping = new AbortController();
  private readonly failures = new Map<string, string | undefined>();
  private shortage: DiskUsage['shortage'];

  constructor(private readonly house: House) {}

  private get stopped(): boolean {
    return this.stopping.signal.aborted;
  }

  /** Returns the way to stop it. */
  start(): () => Promise<void> {
    const loops = [
      this.repeat(MEASURE_EVERY_MS, () => this.chore('measured', () => this.makeRoom())),
      this.repeat(TIDY_EVERY_MS, () => this.tidyDatabase()),
    ];
    // A lab that is still building its images is not waited for, and one that fails is reported by its opener.
    this.house.lab.then(
      (lab) => void loops.push(this.repeat(TIDY_EVERY_MS, () => this.tidyLab(lab))),
      () => undefined,
    );
    return async () => {
      this.stopping.abort();
      // Each chore is safe to cut short, so one that hangs on a dead database or engine is left behind.
      await Promise.race([Promise.all(loops), delay(MEASURE_EVERY_MS, undefined, { ref: false })]);
    };
  }

  private async repeat(everyMs: number, work: () => Promise<void>): Promise<void> {
    while (!this.stopped) {
      await work();
      await delay(everyMs, undefined, { signal: this.stopping.signal }).catch(() => undefined);
    }
  }

  /** One that fails holds up no other, and is logged once however long it goes on failing. */
  private async chore(done: string, work: () => Promise<unknown>): Promise<void> {
    if (this.stopped) return;
    const failure = await work().then(() => undefined, messageOf);
    // An outage has been reported already.
    if (outages.message) return;
    if (failure && failure !== this.failures.get(done) && !this.stopped)
      logLine('warn', 'disk.failed', `Storage cannot be ${done} just now: ${failure}`);
    this.failures.set(done, failure);
  }

  /** When short of room, gives up spares, and no more of them than it must. */
  async makeRoom(): Promise<void> {
    const { disk } = this.house;
    const { upkeep } = this.house.store;
    let usage = await disk.measure();
    while (usage.shortage && !this.stopped) {
      const whose = usage.shortage === 'over-share' ? disk.largest?.attemptIds : undefined;
      if ((await upkeep.dropSpares(BATCH, whose)) === 0) break;
      usage = await disk.measure();
    }
    if (usage.shortage === this.shortage) return;
    this.shortage = usage.shortage;
    logLine(usage.shortage ? 'warn' : 'info', `disk.${usage.shortage ?? 'recovered'}`, describe(usage));
  }

  /** One that is in memory, or in a replica's assignment, may have a page open whose learner is about to resume it. */
  private async expireUnlessOpen(id: string, usedBefore: Date): Promise<boolean> {
    if (this.house.attempts.all().some((attempt) => attempt.id === id)) return false;
    const { store, replica } = this.house;
    const belonging = replica && (await store.assignments.belonging(id));
    if (belonging && (await store.assignments.holder(keyOf(belonging)))) return false;
    return store.upkeep.expire(id, usedBefore);
  }

  async tidyDatabase(): Promise<void> {
    if (outages.message) return;
    const { store, catalog } = this.house;
    await this.chore('cleared of expired work', () => this.expire());
    await this.chore('cleared of old lessons', async () => {
      const lessons = await store.lessons.prune(catalog.all(), ago(LESSON_GRACE_MS));
      if (lessons) logEvent('disk.pruned', { lessons });
    });
    if (this.house.embedded) await this.chore('vacuumed', () => store.upkeep.vacuum());
  }

  private async expire(): Promise<void> {
    const { keepDays } = this.house.disk.limits;
    const { upkeep } = this.house.store;
    await upkeep.noteServedToday();
    const usedBefore = keepDays > 0 && (await upkeep.servedDaysAgo(keepDays));
    if (!usedBefore) return;
    let attempts = 0;
    for (const id of await upkeep.expirable(usedBefore)) {
      if (this.stopped) break;
      if (await this.expireUnlessOpen(id, usedBefore)) attempts += 1;
    }
    if (attempts) logEvent('disk.expired', { attempts });
  }

  async tidyLab({ driver, prepared }: Lab): Promise<void> {
    if (outages.message) return;
    await this.chore('cleared of old images', async () => {
      // In the middle of an update, another replica still makes sandboxes of the others.
      if (this.house.replica?.peers.agreeOnImages === false) return;
      const images = await this.house.pruneImages(driver.images);
      if (images) logEvent('disk.pruned', { images });
    });
    await this.chore('cleared of old setups', async () => {
      const setups = await prepared.prune(this.house.catalog.all(), ago(PREPARED_GRACE_MS));
      if (setups) logEvent('disk.pruned', { setups });
    });
  }
}
