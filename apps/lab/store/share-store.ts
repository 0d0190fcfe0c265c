import { createHash } from 'node:crypto';
import { networkOf } from '../shared/network';
import { chunk, maxBy } from 'es-toolkit';
import type { PrismaClient } from './generated/client';

const BATCH = 100;

/** So few that a share names nobody: each stands for a million IPv4 addresses. */
const SHARES = 4096;

/** The share of the storage that an address's attempts count towards. It needs no key, so it outlasts a restart. */
export function shareOf(address: string): number {
  return createHash('sha256').update(networkOf(address)).digest().readUInt16BE() % SHARES;
}

export interface Holding {
  share: number;
  bytes: number;
  attemptIds: string[];
}

/** Who holds the snapshots. An attempt counts towards the share in the manifest of its oldest one. */
export class ShareStore {
  /** By snapshot, since a manifest is costly to read. Those of earlier releases have no share. */
  private shares = new Map<number, number | undefined>();

  constructor(private readonly db: PrismaClient) {}

  async largest(): Promise<Holding | undefined> {
    const attempts = await this.db.snapshot.groupBy({
      by: ['attemptId'],
      _min: { id: true },
      _sum: { bytes: true },
    });
    const shares = await this.sharesOf(attempts.flatMap(({ _min }) => _min.id ?? []));
    const edits = await this.db.edit.groupBy({ by: ['attemptId'], _sum: { bytes: true } });
    const edited = new Map(edits.map(({ attemptId, _sum }) => [attemptId, _sum.bytes ?? 0]));
    const holdings = new Map<number, Holding>();
    for (const { attemptId, _min, _sum } of attempts) {
      const share = shares.get(_min.id ?? 0);
      if (share === undefined) continue;
      const holding = holdings.get(share) ?? { share, bytes: 0, attemptIds: [] };
      holding.bytes += (_sum.bytes ?? 0) + (edited.get(attemptId) ?? 0);
      holding.attemptIds.push(attemptId);
      holdings.set(share, holding);
    }
    return maxBy([...holdings.values()], ({ bytes }) => bytes);
  }

  private async sharesOf(ids: number[]): Promise<Map<number, number | undefined>> {
    const shares = new Map(ids.map((id) => [id, this.shares.get(id)]));
    const unread = ids.filter((id) => !this.shares.has(id));
    for (const some of chunk(unread, BATCH)) {
      const select = { id: true, manifest: true } as const;
      for (const { id, manifest } of await this.db.snapshot.findMany({ where: { id: { in: some } }, select }))
        shares.set(id, (manifest as { share?: number }).share);
    }
    this.shares = shares;
    return shares;
  }
}
