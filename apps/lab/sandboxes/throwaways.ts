import { join } from 'node:path';
import { once } from 'es-toolkit';
import { leaseHolders, takeLease } from '../host/leases';
import type { Sandbox, SandboxDriver, SandboxListing } from './driver';
import type { Pool } from './pool';

/** Sandboxes that belong to a process rather than an attempt: for a setup, a trial, a test or a shell. */
export class Throwaways {
  private readonly leases: string;
  private readonly endLease: () => void;
  private readonly alive = new Set<() => Promise<void>>();
  private closed = false;

  constructor(
    private readonly driver: SandboxDriver,
    private readonly pool: Pool,
    dataDir: string,
  ) {
    this.leases = join(dataDir, 'leases', 'sandboxes');
    this.endLease = takeLease(this.leases);
  }

  async use<T>(work: (sandbox: Sandbox) => Promise<T>, image?: string): Promise<T> {
    if (this.closed) throw new Error('Shutting down.');
    const creation = this.pool.claim(`process:${process.pid}`, image);
    const discard = once(async () => {
      // If this fails, the sandbox is swept up once this process has gone.
      await creation.then((sandbox) => sandbox.destroy()).catch(() => undefined);
      this.alive.delete(discard);
    });
    this.alive.add(discard);
    try {
      return await work(await creation);
    } finally {
      // A verdict need not wait for it; `close` does.
      void discard();
    }
  }

  /** Removes those whose process was killed before it could. */
  async sweep(listed: SandboxListing[]): Promise<void> {
    const owners = leaseHolders(this.leases).map((pid) => `process:${pid}`);
    const orphans = listed.filter(({ owner }) => owner.startsWith('process:') && !owners.includes(owner));
    await Promise.all(orphans.map(({ id }) => this.driver.get(id).destroy()));
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.alive].map((discard) => discard()));
    this.endLease();
  }
}
