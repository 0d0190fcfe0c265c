import type { Lease, Prisma, PrismaClient } from './generated/client';

export type LeaseRecord = Omit<Lease, 'serverId'>;

export interface LeaseChanges {
  written: LeaseRecord[];
  removed: string[];
  /** Left as they are, for another server. */
  ceded: string[];
}

/** What the other servers hold, and what a lost one held. */
export interface OtherLeases {
  granted: number;
  /** All that wait, and all of the addresses that were asked about. */
  records: LeaseRecord[];
}

export interface LeaseBook {
  write(changes: LeaseChanges): Promise<void>;
  others(addresses: string[]): Promise<OtherLeases>;
}

/** Any number that no other advisory lock in the database has. */
const LEASES_LOCK = 72707370;

function bookOf({ lease }: Prisma.TransactionClient, serverId: string): LeaseBook {
  const others = { OR: [{ serverId: null }, { serverId: { not: serverId } }] };
  return {
    async write({ written, removed, ceded }) {
      if (ceded.length > 0)
        await lease.updateMany({ where: { key: { in: ceded }, serverId }, data: { serverId: null } });
      if (written.length + removed.length === 0) return;
      const replaced = { key: { in: written.map(({ key }) => key) } };
      await lease.deleteMany({ where: { OR: [replaced, { key: { in: removed }, serverId }] } });
      await lease.createMany({ data: written.map((record) => ({ ...record, serverId })) });
    },
    others: async (addresses) => ({
      granted: await lease.count({ where: { ...others, grantedAt: { not: null } } }),
      records: await lease.findMany({
        where: { AND: [others, { OR: [{ lap: { not: null } }, { address: { in: addresses } }] }] },
      }),
    }),
  };
}

export class LeaseStore {
  constructor(private readonly db: PrismaClient) {}

  /** No other server reads or writes leases meanwhile. */
  inTurn(serverId: string, work: (book: LeaseBook) => Promise<void>): Promise<void> {
    return this.db.$transaction(async (db) => {
      await db.$executeRaw`SELECT pg_advisory_xact_lock(${LEASES_LOCK})`;
      await work(bookOf(db, serverId));
    });
  }

  of(attemptIds: string[]): Promise<LeaseRecord[]> {
    return this.db.lease.findMany({ where: { key: { in: attemptIds } } });
  }

  /** Keys of those that no server holds. */
  async unheld(): Promise<string[]> {
    return (await this.db.lease.findMany({ where: { serverId: null } })).map(({ key }) => key);
  }

  async removeUnheld(keys: string[]): Promise<void> {
    if (keys.length > 0) await this.db.lease.deleteMany({ where: { key: { in: keys }, serverId: null } });
  }
}
