import { msg } from '../../core/messages/message';
import { toStored } from '../../core/messages/stored';
import { ACTIVE } from '../../core/attempt/stored';
import type { Prisma, PrismaClient } from './generated/client';
import { ShareStore } from './share-store';

const NO_PROGRESS: Prisma.AttemptWhereInput = {
  finishedAt: null,
  steps: { none: { OR: [{ passedAt: { not: null } }, { skipped: true }] } },
};

/** A class's figures rest on its attempts and their journals, so those last as long as it does. */
const IN_NO_CLASS: Prisma.AttemptWhereInput = { memberId: null };

function unusedSince(time: Date): Prisma.AttemptWhereInput {
  return { status: { notIn: ACTIVE }, updatedAt: { lt: time }, keptFrom: { lt: time } };
}

/** What keeps the database small. No call holds it for long, since the embedded one has a single connection. */
export class UpkeepStore {
  readonly shares: ShareStore;

  constructor(private readonly db: PrismaClient) {
    this.shares = new ShareStore(db);
  }

  async usage(): Promise<{ snapshots: number; storedBytes: number }> {
    const { _count, _sum } = await this.db.snapshot.aggregate({ _count: true, _sum: { bytes: true } });
    const edits = await this.db.edit.aggregate({ _sum: { bytes: true } });
    return { snapshots: _count, storedBytes: (_sum.bytes ?? 0) + (edits._sum.bytes ?? 0) };
  }

  noteServedToday(): Promise<unknown> {
    return this.db.servedDay.createMany({ data: { day: new Date() }, skipDuplicates: true });
  }

  /** Counts back only the days on which a server ran, since nobody could come back on the others. */
  async servedDaysAgo(days: number): Promise<Date | undefined> {
    return (await this.db.servedDay.findFirst({ orderBy: { day: 'desc' }, skip: days }))?.day;
  }

  /** Ids of the attempts that `expire` would take something from. */
  async expirable(usedBefore: Date): Promise<string[]> {
    const rows = await this.db.attempt.findMany({
      where: {
        ...unusedSince(usedBefore),
        OR: [{ snapshots: { some: {} } }, { ...IN_NO_CLASS, OR: [{ journal: { some: {} } }, NO_PROGRESS] }],
      },
      select: { id: true },
    });
    return rows.map(({ id }) => id);
  }

  /** Leaves only its passes, or nothing if it has none. Returns false if it has been used after all. */
  expire(id: string, usedBefore: Date): Promise<boolean> {
    return this.db.$transaction(async (db) => {
      // This locks the row, so a start either comes first and keeps it all, or waits and finds no snapshot.
      const { count } = await db.attempt.updateMany({
        where: { id, ...unusedSince(usedBefore) },
        data: { clearedAt: new Date(), notice: toStored(msg('notice.filesExpired')) },
      });
      if (count === 0) return false;
      await db.snapshot.deleteMany({ where: { attemptId: id } });
      await db.edit.deleteMany({ where: { attemptId: id } });
      await db.journalEntry.deleteMany({ where: { attemptId: id, attempt: IN_NO_CLASS } });
      await db.attempt.deleteMany({ where: { id, ...IN_NO_CLASS, ...NO_PROGRESS } });
      return true;
    });
  }

  /** Drops the oldest few spares, of these attempts or of any, and returns how many. */
  async dropSpares(most: number, attemptIds?: string[]): Promise<number> {
    const spares = await this.db.snapshot.findMany({
      where: { spare: true, attemptId: attemptIds && { in: attemptIds } },
      orderBy: { id: 'asc' },
      take: most,
      select: { id: true },
    });
    return (await this.db.snapshot.deleteMany({ where: { id: { in: spares.map(({ id }) => id) } } })).count;
  }

  /** For the embedded database, which has no background process to free deleted rows or recycle its log. */
  async vacuum(): Promise<void> {
    await this.db.$executeRaw`VACUUM`;
    await this.db.$executeRaw`CHECKPOINT`;
  }
}
