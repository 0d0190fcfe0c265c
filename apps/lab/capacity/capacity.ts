/** Hands out leases, and tells each when it is granted, revoked or moved in the queue. It starts and stops nothing. */
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import type { QueueView } from '../../core/views';
import type { AdmissionLimits } from '../admission/limits';
import type { LeaseRecord } from '../store/lease-store';
import type { Holder, Lease } from './lease';
import { Leases } from './leases';
import { SharedLeases, type Sharing } from './shared-leases';

/** A class that clicks at once moves the queue forty times, and each page need hear only of the last. */
const ANNOUNCE_EVERY_MS = 500;

export class Capacity {
  private readonly leases: Leases;
  private readonly shared?: SharedLeases;
  private readonly timer = setInterval(() => this.announceMoves(), ANNOUNCE_EVERY_MS).unref();
  private announced: Lease[] = [];
  private closed = false;

  /** With `sharing`, the limits are those of all replicas together. */
  constructor(limits: AdmissionLimits, sharing?: Sharing) {
    this.leases = new Leases(limits, sharing?.mask);
    this.shared = sharing && new SharedLeases(this.leases, sharing, () => tell(this.leases.fill()));
    this.leases.capacity = limits.capacity ?? 0;
  }

  get status(): { capacity: number; used: number; waiting: number } {
    const { capacity, used, waiting } = this.leases;
    return { capacity, used, waiting };
  }

  /** How many holders have their sandbox. */
  get running(): number {
    return this.leases.all.filter(({ holder }) => holder.hasSandbox).length + this.leases.usedElsewhere;
  }

  resize(capacity: number): void {
    this.leases.capacity = capacity;
    this.advance();
  }

  placeOf(lease: Lease | undefined): QueueView | undefined {
    const { queue } = this.leases;
    const position = lease && queue.positionOf(lease);
    return position ? { position, length: queue.length } : undefined;
  }

  /** For a learner's request. It revokes `replaces`, and may revoke another of theirs. A refusal changes nothing. */
  async acquire(holder: Holder, address?: string, replaces?: Lease): Promise<Lease> {
    const issue = (): Lease => {
      if (this.closed) throw new Problem(msg('server.stoppingAndSaving'));
      const { lease, displaced } = this.leases.issue(holder, address, replaces);
      if (replaces) revoke(replaces, 'replaced');
      lease.madeRoom = Boolean(displaced?.isGranted && !displaced.leaving);
      if (displaced) revoke(displaced, 'displaced');
      return lease;
    };
    return this.shared ? this.shared.decide(address, issue) : issue();
  }

  /** For what no request began, as after a restart. It is never refused, and displaces nothing. */
  adopt(holder: Holder, address?: string, had?: LeaseRecord): Lease {
    const lease = this.leases.adopt(holder, address, had);
    this.advance();
    return lease;
  }

  release(lease: Lease): void {
    const successor = this.leases.remove(lease);
    if (successor) tell([successor]);
    this.advance();
  }

  /** For a holder that goes to another replica, with its lease. */
  cede(lease: Lease): void {
    this.shared?.cede(lease);
    this.leases.withdrawPromise(lease);
    this.release(lease);
  }

  /** For a holder that cannot stop after all, since its work could not be saved. */
  keep(lease: Lease): void {
    this.leases.withdrawPromise(lease);
    lease.revoked = undefined;
    lease.leaving = false;
    this.advance();
  }

  /** Nothing is granted any more. */
  close(): void {
    this.closed = true;
    this.leases.capacity = 0;
    clearInterval(this.timer);
    this.shared?.stopLooking();
  }

  /** Resolves once the other replicas can know of every change so far, unless the database is away. */
  async flush(): Promise<void> {
    await this.shared?.flush();
  }

  private advance(): void {
    // Among replicas, free capacity can be known only in this server's turn.
    if (this.shared) void this.shared.flush();
    else tell(this.leases.fill());
  }

  private announceMoves(): void {
    const { items } = this.leases.queue;
    tell(items.filter((lease, index) => this.announced[index] !== lease));
    this.announced = items;
  }
}

function tell(leases: Lease[]): void {
  for (const lease of leases) lease.emit('change');
}

function revoke(lease: Lease, why: Lease['revoked']): void {
  lease.revoked ??= why;
  lease.leaving = true;
  tell([lease]);
}
