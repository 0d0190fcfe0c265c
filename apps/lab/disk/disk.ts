import { statfs } from 'node:fs/promises';
import { type Message, msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import { noteRefusal } from '../operations/metrics';
import type { UpkeepStore } from '../store/upkeep-store';
import type { DiskLimits } from './limits';
import { type Holding, shareOf } from '../store/share-store';

const MB = 2 ** 20;
/** Of what the others leave of the quota. From there on a share begins nothing new. */
const NEW_UP_TO = 0.75;
/** The gap lets a class behind one address finish its lessons. */
const RESUME_UP_TO = 0.9;
/** However little room there is, a share under this can resume. */
const SMALL_SHARE_BYTES = 1024 * MB;

export interface DiskUsage {
  snapshots: number;
  storedBytes: number;
  /** 0 when there is none. */
  quotaBytes: number;
  /** On the fullest of the disks that are watched. */
  freeBytes: number;
  minFreeBytes: number;
  /** Why some starts are refused, if they are. */
  shortage?: 'low-disk' | 'over-quota' | 'over-share';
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
    const short = stored.storedBytes >= this.mostForNew;
    this.largest = short ? await this.store.shares.largest() : undefined;
    this.stored = stored;
    return this.usage();
  }

  private get quotaBytes(): number {
    return this.limits.storageMb * MB || Infinity;
  }

  private get leftByOthers(): number {
    return this.quotaBytes - (this.largest ? this.stored.storedBytes - this.largest.bytes : 0);
  }

  private get mostForResume(): number {
    return Math.max(this.leftByOthers * RESUME_UP_TO, SMALL_SHARE_BYTES);
  }

  /** No share takes more than it leaves of the disk, which may be smaller than the quota. */
  private get mostForOne(): number {
    const left = this.limits.minFreeMb > 0 ? this.freeBytes - this.limits.minFreeMb * MB : Infinity;
    return Math.min(this.mostForResume, Math.max(SMALL_SHARE_BYTES, left));
  }

  private get mostForNew(): number {
    return Math.min(this.leftByOthers * NEW_UP_TO, this.mostForOne);
  }

  usage(): DiskUsage {
    const { freeBytes, stored } = this;
    const quotaBytes = this.limits.storageMb * MB;
    const minFreeBytes = this.limits.minFreeMb * MB;
    let shortage: DiskUsage['shortage'];
    if (freeBytes < minFreeBytes) shortage = 'low-disk';
    else if (stored.storedBytes >= this.quotaBytes) shortage = 'over-quota';
    else if (this.largest && this.largest.bytes >= this.mostForNew) shortage = 'over-share';
    return { ...stored, quotaBytes, freeBytes, minFreeBytes, shortage };
  }

  /** A resumed attempt adds little, so a full quota keeps no learner from their own work. */
  assertRoom(start: 'new' | 'resume', address?: string): void {
    const { shortage, storedBytes } = this.usage();
    if (shortage === 'low-disk') refuse(shortage, msg('storage.low-disk'));
    this.assertShare(address, start === 'resume' ? this.mostForResume : this.mostForOne);
    const largest = this.largest?.bytes ?? 0;
    // Saves are never refused, so one visitor's could otherwise fill the quota and shut out every newcomer.
    const overrun = Math.max(0, largest - this.quotaBytes * RESUME_UP_TO);
    const overShare = this.isLargest(address) && largest >= this.mostForNew;
    if (start === 'new' && (overShare || storedBytes - overrun >= this.quotaBytes))
      refuse(shortage ?? 'over-quota', msg('storage.over-quota'));
  }

  /** For whatever adds snapshots at a visitor's wish. */
  assertShare(address: string | undefined, most: number = this.mostForOne): void {
    if (!this.isLargest(address) || (this.largest?.bytes ?? 0) < most) return;
    refuse('over-share', msg('storage.over-share'));
  }

  private isLargest(address: string | undefined): boolean {
    return address !== undefined && this.largest?.share === shareOf(address);
  }
}

function refuse(reason: Parameters<typeof noteRefusal>[0], message: Message): never {
  noteRefusal(reason);
  throw new Problem(message);
}
