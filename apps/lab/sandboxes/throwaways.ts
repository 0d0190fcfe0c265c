import { join } from 'node:path';
import { once } from 'es-toolkit';
import pLimit from 'p-limit';
import { stackOf } from '../../core/stacks/stacks';
import { holdersOf, takeHold } from '../host/holds';
import type { Sandbox, SandboxDriver, SandboxListing, Software } from './driver';
import type { HostQueue } from './host-queue';
import { jobOwner } from './owners';
import type { Pool } from './pool';

type Create = (owner: string) => Promise<Sandbox>;
type Turn = (job: () => Promise<void>) => Promise<void>;
type Work<T> = (sandbox: Sandbox) => Promise<T>;

/** Sandboxes that belong to a process rather than an attempt: for a setup, a solution, a test or a shell. */
export class Throwaways {
  private readonly holds: string;
  private readonly endHold: () => void;
  private readonly alive = new Set<() => Promise<void>>();
  private readonly jobs = pLimit(Infinity);
  private closed = false;

  constructor(
    private readonly driver: SandboxDriver,
    private readonly pool: Pool,
    dataDir: string,
    private readonly replica?: string,
  ) {
    this.holds = join(dataDir, 'leases', 'sandboxes');
    this.endHold = takeHold(this.holds);
  }

  get isClosed(): boolean {
    return this.closed;
  }

  get count(): number {
    return this.alive.size;
  }

  /** From now on, so many of `useAsJob` run at once. The rest wait. */
  limitTo(atOnce: number): void {
    this.jobs.concurrency = atOnce;
  }

  /** Not limited: for a command, or for a setup, which uses the room of the attempt that waits for it. */
  use<T>(work: Work<T>, software?: Software): Promise<T> {
    return this.run(work, (owner) => this.pool.claim(owner, software));
  }

  /** Takes a place in the host's queue only once it has room, so that its waiting holds up no round. */
  async useAsJob<T>(queue: HostQueue, work: Work<T>, software: Software = {}): Promise<T> {
    await this.driver.provide(stackOf(software));
    return this.run(
      work,
      (owner) => this.pool.claim(owner, software),
      (job) => this.jobs(() => queue.run('round', job)),
    );
  }

  /** As `use`, but it leaves the pool's spares to learners. */
  useNew<T>(work: Work<T>, software?: Software): Promise<T> {
    return this.run(work, (owner) => this.driver.create(owner, software));
  }

  /** The caller has its result at once, while the turn lasts until the sandbox is gone. */
  private run<T>(work: Work<T>, create: Create, inTurn: Turn = (job) => job()): Promise<T> {
    return new Promise((resolve, reject) => {
      inTurn(async () => {
        if (this.closed) throw new Error('Shutting down.');
        const creation = create(this.replica ? jobOwner(this.replica) : `process:${process.pid}`);
        const discard = once(async () => {
          // If this fails, the sandbox is swept up once this process has gone.
          await creation.then((sandbox) => sandbox.destroy()).catch(() => undefined);
          this.alive.delete(discard);
        });
        this.alive.add(discard);
        await creation.then(work).then(resolve, reject);
        await discard();
      }).catch(reject);
    });
  }

  /** Removes those whose process was killed before it could. */
  async sweep(listed: SandboxListing[]): Promise<void> {
    // They may be those of a command that runs on another replica's data folder.
    if (this.replica) return;
    // A server in a container gets the pid of the one before it, and a removal can fail while Docker is down.
    const owners = holdersOf(this.holds)
      .filter((pid) => pid !== process.pid || this.alive.size > 0)
      .map((pid) => `process:${pid}`);
    const orphans = listed.filter(({ owner }) => owner.startsWith('process:') && !owners.includes(owner));
    await Promise.all(orphans.map(({ id }) => this.driver.get(id).destroy()));
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.alive].map((discard) => discard()));
    this.endHold();
  }
}
