import { LRUCache } from 'lru-cache';
import { shareOf } from './share-store';
import type { UndoPoint } from '../../core/attempt/events';
import type { Manifest, Snapshot } from '../../core/snapshot';
import type { Prisma, PrismaClient } from './generated/client';
import { DamagedSnapshot, pack, type Packed, unpack } from './snapshot-packing';

/** An undo is stored as the start of a step with this before its id, which no real step can have. So saves leave it be. */
export const UNDO = 'undo:';

/** For the caller's transaction. They do nothing outside one. */
export type Writes = Prisma.PrismaPromise<unknown>[];

const NEWEST = { orderBy: { id: 'desc' } } as const;

/**
 * An attempt keeps the start of each step reached, and the latest two saves since the last of those.
 * The older of the two is the spare.
 */
export class SnapshotStore {
  private readonly shares = new LRUCache<string, number>({ max: 100_000 });

  constructor(private readonly db: PrismaClient) {}

  /** Before a start, which may store the attempt's oldest snapshot. `ShareStore` reads it from there. */
  countTowards(attemptId: string, address: string | undefined): void {
    if (address !== undefined) this.shares.set(attemptId, shareOf(address));
  }

  add(attemptId: string, stepId: string | null, stepStart: boolean, packed: Packed): Writes {
    const { snapshot } = this.db;
    const makeWay = stepStart
      ? [snapshot.deleteMany({ where: { attemptId, OR: [{ stepStart: false }, { stepId }] } })]
      : [
          snapshot.deleteMany({ where: { attemptId, spare: true } }),
          snapshot.updateMany({ where: { attemptId, stepStart: false }, data: { spare: true } }),
        ];
    const manifest = { ...packed.manifest, share: this.shares.get(attemptId) };
    return [...makeWay, snapshot.createMany({ data: { attemptId, stepId, stepStart, ...packed, manifest } })];
  }

  async latest(attemptId: string): Promise<Snapshot | undefined> {
    return (await this.latestWhole(attemptId))?.snapshot;
  }

  async latestManifest(attemptId: string): Promise<Manifest | undefined> {
    const row = await this.db.snapshot.findFirst({
      where: { attemptId },
      select: { manifest: true },
      ...NEWEST,
    });
    return row?.manifest as Manifest | undefined;
  }

  /** A damaged save gives way to the one before it in the same step. */
  private async latestWhole(attemptId: string): Promise<{ id: number; snapshot: Snapshot } | undefined> {
    const newest = await this.db.snapshot.findFirst({ where: { attemptId }, ...NEWEST });
    if (!newest) return undefined;
    for (let row = newest; ;) {
      try {
        const snapshot = await unpack(row);
        return { id: row.id, snapshot: row === newest ? snapshot : { ...snapshot, standsIn: true } };
      } catch (error) {
        if (!(error instanceof DamagedSnapshot)) throw error;
        const where = { attemptId, stepId: row.stepId, id: { lt: row.id } };
        const before = await this.db.snapshot.findFirst({ where, ...NEWEST });
        if (!before) throw error;
        row = before;
      }
    }
  }

  /** The work as a step began, before the step's own setup. With `null`, the work that finished the lesson. */
  async startOf(attemptId: string, stepId: string | null): Promise<Snapshot | undefined> {
    const row = await this.db.snapshot.findFirst({
      where: { attemptId, stepId, stepStart: true },
      ...NEWEST,
    });
    return row ? unpack(row) : undefined;
  }

  async setAside(attemptId: string, earlierFiles: Uint8Array): Promise<Writes> {
    const latest = await this.latestWhole(attemptId);
    if (!latest) throw new Error('The attempt has no snapshot to keep these files beside.');
    const data = await pack({ ...latest.snapshot, earlierFiles });
    return [this.db.snapshot.updateMany({ where: { id: latest.id }, data })];
  }

  move(attemptId: string, from: string | null, to: string | null): Prisma.PrismaPromise<unknown> {
    return this.db.snapshot.updateMany({ where: { attemptId, stepId: from }, data: { stepId: to } });
  }

  /** The rest of the point rides in the snapshot's manifest. */
  async keepUndo(attemptId: string, stepId: string, snapshot: Snapshot, point: UndoPoint): Promise<Writes> {
    const { replies, finishedAt } = point;
    const manifest = { ...snapshot.manifest, replies, finishedAt: finishedAt && finishedAt.toISOString() };
    return this.add(attemptId, UNDO + stepId, true, await pack({ ...snapshot, manifest }));
  }

  async undoPoint(attemptId: string, stepId: string): Promise<UndoPoint | undefined> {
    const where = { attemptId, stepId: UNDO + stepId };
    const row = await this.db.snapshot.findFirst({ where, select: { manifest: true } });
    if (!row) return undefined;
    const { replies, finishedAt } = row.manifest as Pick<UndoPoint, 'replies'> & {
      finishedAt: string | null;
    };
    return { replies, finishedAt: finishedAt ? new Date(finishedAt) : null };
  }

  /** The writes that make a step's undo the latest snapshot. */
  async backToUndo(attemptId: string, stepId: string): Promise<Writes> {
    const where = { attemptId, stepId: UNDO + stepId };
    const { id } = await this.db.snapshot.findFirstOrThrow({ where, select: { id: true } });
    return [
      this.db.snapshot.deleteMany({ where: { attemptId, id: { gt: id } } }),
      this.db.snapshot.updateMany({ where: { id }, data: { stepId, stepStart: false } }),
    ];
  }

  /** The writes that make the start of a step the latest snapshot. */
  async backToStart(attemptId: string, stepId: string, laterSteps: string[]): Promise<Writes> {
    const { attempt, snapshot } = this.db;
    const startOf = (wanted: Prisma.SnapshotWhereInput[]): Promise<{ id: number } | null> =>
      snapshot.findFirst({
        where: { attemptId, stepStart: true, OR: wanted },
        orderBy: { id: 'asc' },
        select: { id: true },
      });
    const own = await startOf([{ stepId }]);
    // Its start has expired. With no snapshot left, the step is built again.
    if (!own && (await attempt.count({ where: { id: attemptId, clearedAt: { not: null } } })))
      return [snapshot.deleteMany({ where: { attemptId } })];
    // A step that a live preview put among the passed ones starts where the next one did.
    const start = own ?? (await startOf([{ stepId: { in: laterSteps } }, { stepId: null }]));
    const undos = [stepId, ...laterSteps].map((id) => UNDO + id);
    return [
      snapshot.deleteMany({
        where: { attemptId, ...(start ? { id: { gt: start.id } } : { stepStart: false }) },
      }),
      ...(start ? [snapshot.updateMany({ where: start, data: { stepId } })] : []),
      snapshot.deleteMany({ where: { attemptId, stepId: { in: undos } } }),
    ];
  }
}
