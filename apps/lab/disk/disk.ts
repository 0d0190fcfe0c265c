import { statfs } from 'node:fs/promises';
import { Problem } from '../../core/problem';
import { noteRefusal } from '../operations/events';
import type { UpkeepStore } from '../store/upkeep-store';
import type { DiskLimits } from './limits';
import { type Holding, shareOf } from './shares';

const MB = 2 ** 20;
/** What one share may add to a full quota, so that a class behind one address can finish its lessons. */
const OVERRUN_BYTES = 1024 * MB;

export interface DiskUsage {
  snapshots: number;
  storedBytes: number;
  /** 0 when there is none. */
  quotaBytes: number;
  /** On the fullest of the disks that are watched. */
  freeBytes: number;
  minFreeBytes: number;
  /** Why some starts are refused, if they are. */
  shortage?: 'low-disk' | 'over-quota';
}

/** Knows how much room is left, as of the last measurement, so that asking costs a click nothing. */
export class Disk {
  private stored = { snapshots: 0, storedBytes: 0 };
  private freeBytes = Infinity;
  /** The largest share, known only while room is short. */
  largest?: Holding;

  constructor(
    private readonly store: Pick<UpkeepStore, 'usage' | 'shares'>,
    /** A folder on each disk to watch. */
    private readonly folders: string[],
    readonly limits: DiskLimits,
  ) {}

  /** The disks come first, so that they are still watched while the database is down. */
  async measure(): Promise<DiskUsage> {
    const disks = await Promise.all(this.folders.map((folder) => statfs(folder)));
    this.freeBytes = Math.min(...disks.map(({ bavail, bsize }) => bavail * bsize));
    const stored = await this.store.usage();
    const short = stored.storedBytes >= Math.min(this.quotaBytes, this.mostForOne);
    this.largest = short ? await this.store.shares.largest() : undefined;
    this.stored = stored;
    return this.usage();
  }

  private get quotaBytes(): number {
    return this.limits.storageMb * MB || Infinity;
  }

  /** No share takes more than it leaves of the disk, which may be smaller than the quota. */
  private get mostForOne(): number {
    const left = this.limits.minFreeMb > 0 ? this.freeBytes - this.limits.minFreeMb * MB : Infinity;
    return Math.min(this.quotaBytes + OVERRUN_BYTES, Math.max(OVERRUN_BYTES, left));
  }

  usage(): DiskUsage {
    const { freeBytes, stored } = this;
    const quotaBytes = this.limits.storageMb * MB;
    const minFreeBytes = this.limits.minFreeMb * MB;
    const overQuota = quotaBytes > 0 && stored.storedBytes >= quotaBytes;
    const shortage = freeBytes < minFreeBytes ? 'low-disk' : overQuota ? 'over-quota' : undefined;
    return { ...stored, quotaBytes, freeBytes, minFreeBytes, shortage };
  }

  /**
   * A resumed attempt adds little, so a full quota keeps no learner from their own work. Nor does the largest
   * share count against the others, or one visitor could shut out every newcomer.
   */
  assertRoom(start: 'new' | 'resume', address?: string): void {
    const { shortage, storedBytes } = this.usage();
    if (shortage === 'low-disk')
      refuse(
        shortage,
        'The server is low on disk space, so no sandbox can start just now. Your saved work is safe. Try again later.',
      );
    this.assertShare(address, start === 'resume' ? this.quotaBytes + OVERRUN_BYTES : this.mostForOne);
    const ofOthers = this.isLargest(address) ? 0 : (this.largest?.bytes ?? 0);
    if (start === 'new' && storedBytes - ofOthers >= this.quotaBytes)
      refuse(
        'over-quota',
        'The server’s storage is full, so no new attempt can start just now. You can still resume those that you have begun.',
      );
  }

  /** For whatever adds snapshots at a visitor's wish. */
  assertShare(address: string | undefined, most: number = this.mostForOne): void {
    if (!this.isLargest(address) || (this.largest?.bytes ?? 0) < most) return;
    refuse(
      'over-share',
      'Work from your network takes up too much of the server’s storage, so no sandbox can start for it just now. Your saved work is safe.',
    );
  }

  private isLargest(address: string | undefined): boolean {
    return address !== undefined && this.largest?.share === shareOf(address);
  }
}

function refuse(reason: Parameters<typeof noteRefusal>[0], message: string): never {
  noteRefusal(reason);
  throw new Problem(message);
}
