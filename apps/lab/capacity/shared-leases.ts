/** Makes one capacity and one queue of the leases of all replicas. Each decides for its own, in turn. */
import { isEqual } from 'es-toolkit';
import { outages } from '../host/outages';
import { batched } from '../shared/batched';
import type { LeaseBook, LeaseRecord, LeaseStore } from '../store/lease-store';
import type { Lease } from './lease';
import type { Leases } from './leases';

/** How soon a lease that another server frees is seen here. */
const LOOK_EVERY_MS = { waiting: 500, otherwise: 3000 };

interface Decision {
  address?: string;
  make(): void;
}

export interface Sharing {
  store: Pick<LeaseStore, 'inTurn'>;
  serverId: string;
  mask(address: string): string;
}

const keyOf = ({ holder }: Lease): string => holder.id;

export class SharedLeases {
  /** As of the last turn that is known to have been stored. Nothing, for a key whose row is in doubt. */
  private stored = new Map<string, LeaseRecord | undefined>();
  private readonly ceded = new Set<string>();
  private readonly grants = new WeakMap<Lease, number>();
  private readonly timer: NodeJS.Timeout;
  private lookedAt = -Infinity;

  /** `grant` fills the free leases. It is called when what `leases` knows of the others is certain. */
  constructor(
    private readonly leases: Leases,
    private readonly sharing: Sharing,
    private readonly grant: () => void,
  ) {
    this.timer = setInterval(() => {
      const waits = leases.queue.items.some(({ elsewhere }) => !elsewhere);
      if (waits || performance.now() - this.lookedAt > LOOK_EVERY_MS.otherwise) void this.flush();
    }, LOOK_EVERY_MS.waiting).unref();
  }

  /** A decision that was made stands even if the turn then fails. The next turn stores it. */
  decide<T>(address: string | undefined, decision: () => T): Promise<T> {
    return new Promise((resolve, reject) => {
      const make = (): void => resolve(new Promise((decided) => decided(decision())));
      this.turn({ address, make }).catch(reject);
    });
  }

  /** For a change that needed no decision. A turn that fails is made up for by the next. */
  async flush(): Promise<void> {
    this.lookedAt = performance.now();
    await this.turn(undefined).catch(() => undefined);
  }

  /** Leaves a lease's row to its holder's next server. */
  cede(lease: Lease): void {
    this.ceded.add(keyOf(lease));
    void this.flush();
  }

  stopLooking(): void {
    clearInterval(this.timer);
  }

  private readonly turn = batched<Decision | undefined, undefined>(async (asked) => {
    const { store, serverId, mask } = this.sharing;
    const decisions = asked.filter((decision) => decision !== undefined);
    const ceded = [...this.ceded];
    const written = new Map(this.stored);
    await store.inTurn(serverId, async (book) => {
      await this.write(book, written, ceded);
      const others = await book.others(decisions.flatMap(({ address }) => (address ? mask(address) : [])));
      this.leases.learn(others);
      this.grant();
      for (const { make } of decisions) make();
      await this.write(book, written, []);
    });
    this.stored = written;
    for (const key of ceded) this.ceded.delete(key);
    return [];
  });

  private write(book: LeaseBook, before: SharedLeases['stored'], ceded: string[]): Promise<void> {
    const now = new Map(this.leases.all.map((lease) => [keyOf(lease), this.leaseRecordOf(lease)]));
    for (const key of ceded) before.delete(key);
    const written = [...now.values()].filter((record) => !isEqual(record, before.get(record.key)));
    const removed = [...before.keys()].filter((key) => !now.has(key) && !this.ceded.has(key));
    for (const key of removed) before.delete(key);
    for (const record of written) before.set(record.key, record);
    for (const key of [...removed, ...written.map((record) => record.key)]) this.stored.set(key, undefined);
    return book.write({ written, removed, ceded });
  }

  private leaseRecordOf(lease: Lease): LeaseRecord {
    const { group = null, lap = null, joinedAt = null } = this.leases.queue.turnOf(lease) ?? {};
    const address =
      lease.address === undefined ? (lease.maskedAddress ?? null) : this.sharing.mask(lease.address);
    return { key: keyOf(lease), address, grantedAt: this.timeOfGrant(lease), group, lap, joinedAt };
  }

  /** By the calendar, which other servers share. Worked out once, so that the row does not change each turn. */
  private timeOfGrant(lease: Lease): number | null {
    if (lease.grantedAt === undefined) return null;
    const time = this.grants.get(lease) ?? Math.round(Date.now() - (outages.now() - lease.grantedAt));
    this.grants.set(lease, time);
    return time;
  }
}
