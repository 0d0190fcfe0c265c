/** Which of this server's leases are granted, and which wait. It decides at once, and tells nobody. */
import { minBy } from 'es-toolkit';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import { type AdmissionLimits, isMemberAddress, MAX_WAITING } from '../admission/limits';
import { outages } from '../host/outages';
import type { OtherLeases, LeaseRecord } from '../store/lease-store';
import { FairQueue, type Turn } from './fair-queue';
import { type Holder, Lease } from './lease';

const RETRY_SECONDS = 60;

function turnIn({ group, lap, joinedAt }: LeaseRecord): Turn | undefined {
  return group === null || lap === null || joinedAt === null ? undefined : { group, lap, joinedAt };
}

/** One that is being given up anyway, then the one least recently used, then one that still waits. */
function leastMissed(own: Lease[]): Lease | undefined {
  const unpromised = own.filter(({ isGranted, successor }) => isGranted && !successor);
  return (
    unpromised.find(({ leaving }) => leaving) ??
    minBy(unpromised, ({ holder }) => holder.activeAt ?? Infinity) ??
    own.find(({ isGranted }) => !isGranted)
  );
}

export class Leases {
  capacity = 0;
  readonly queue = new FairQueue<Lease>();
  private readonly own = new Set<Lease>();
  private others: OtherLeases = { granted: 0, records: [] };

  /** `mask` gives an address as other replicas know it. */
  constructor(
    private readonly limits: AdmissionLimits,
    private readonly mask: (address: string) => string = (address) => address,
  ) {}

  get all(): Lease[] {
    return [...this.own];
  }

  get used(): number {
    return this.all.filter(({ isGranted }) => isGranted).length + this.usedElsewhere;
  }

  get usedElsewhere(): number {
    return this.others.granted;
  }

  /** Those in the queue, and successors. */
  get waiting(): number {
    const own = this.all.filter(({ isGranted }) => !isGranted);
    return own.length + this.queue.items.filter(({ elsewhere }) => elsewhere).length;
  }

  /** Takes on what the other replicas hold. */
  learn(others: OtherLeases): void {
    this.others = others;
    const waiting = others.records.flatMap((record) => {
      const turn = turnIn(record);
      const item = Object.assign(this.make({ id: record.key, learner: '' }), { elsewhere: true });
      return turn ? { ...turn, item } : [];
    });
    this.queue.merge(waiting, ({ elsewhere }) => elsewhere);
  }

  /** `replaces` is for the attempt that this one starts over. Throws a refusal. */
  issue(holder: Holder, address?: string, replaces?: Lease): { lease: Lease; displaced?: Lease } {
    const { sandboxesPerLearner, sandboxesPerAddress } = this.limits;
    const lease = this.make(holder, address);
    const own = this.all.filter((other) => other.holder.learner === holder.learner);
    const inClass = isMemberAddress(address);
    const addressFull = this.countAt(address) >= (inClass ? 1 : sandboxesPerAddress);
    const hasRoom = this.queue.length === 0 && this.used < this.capacity;
    const cramped = addressFull || !hasRoom || own.length >= sandboxesPerLearner;
    // A lease in a class must not be traded for one more at a full address.
    const tradable = addressFull
      ? own.filter((other) => (inClass ? other.address === address : !isMemberAddress(other.address)))
      : own;
    const isUsable = replaces && own.includes(replaces) && !replaces.leaving;
    const displaced = cramped ? (isUsable ? replaces : leastMissed(tradable)) : undefined;
    if (displaced) this.succeed(displaced, lease);
    else if (addressFull)
      throw new Problem(msg('limit.sandboxes', { count: sandboxesPerAddress }), 'too-many', RETRY_SECONDS);
    else if (this.queue.length >= MAX_WAITING)
      throw new Problem(msg('limit.queue', { count: MAX_WAITING }), 'too-many', RETRY_SECONDS);
    else if (hasRoom) lease.grantedAt = outages.now();
    else this.enqueue(lease);
    this.own.add(lease);
    return { lease, displaced };
  }

  /** Past every limit. One that has a sandbox is granted at once. `had` is what its last replica stored. */
  adopt(holder: Holder, address?: string, had?: LeaseRecord): Lease {
    const lease = this.make(holder, address);
    lease.maskedAddress = had?.address ?? undefined;
    this.own.add(lease);
    const turn = had && turnIn(had);
    if (holder.hasSandbox || had?.grantedAt) {
      // A learner can cause a move, by opening a private link, so it must not give a new life. A class's
      // member cannot, and must not lose their shell for the instructor's extension that a move forgets.
      const livedMs = had?.grantedAt && !isMemberAddress(address) ? Date.now() - had.grantedAt : 0;
      lease.grantedAt = outages.now() - Math.max(0, livedMs);
    } else if (turn) this.queue.merge([{ ...turn, item: lease }], (other) => other.holder.id === holder.id);
    else this.enqueue(lease);
    return lease;
  }

  /** Sends its successor to the queue, since it will not be released here. */
  withdrawPromise(lease: Lease): void {
    if (lease.successor) this.enqueue(lease.successor);
    lease.successor = undefined;
  }

  /** Returns the successor that it grants. */
  remove(lease: Lease): Lease | undefined {
    if (!this.own.delete(lease)) return undefined;
    this.queue.remove(lease);
    for (const other of this.own) if (other.successor === lease) other.successor = undefined;
    const { successor, grantedAt, extendedTo } = lease;
    // While others wait, going from lesson to lesson must not hold a lease for ever.
    const since = this.queue.length > 0 ? grantedAt : outages.now();
    return successor && Object.assign(successor, { grantedAt: since, extendedTo });
  }

  /** Returns those that it grants. */
  fill(): Lease[] {
    const granted = this.queue.serve(this.capacity - this.used, ({ elsewhere }) => !elsewhere);
    for (const lease of granted) lease.grantedAt = outages.now();
    return granted;
  }

  private make(holder: Holder, address?: string): Lease {
    return Object.assign(new Lease(holder, this.limits.lifeMinutes), { address });
  }

  private enqueue(lease: Lease): void {
    this.queue.add(lease, this.mask(lease.address ?? lease.holder.learner));
  }

  private countAt(address: string | undefined): number {
    if (address === undefined) return 0;
    const masked = this.mask(address);
    const elsewhere = this.others.records.filter((record) => record.address === masked);
    const own = this.all.filter((lease) =>
      lease.address === undefined ? lease.maskedAddress === masked : lease.address === address,
    );
    return own.length + elsewhere.length;
  }

  private succeed(old: Lease, lease: Lease): void {
    if (old.isGranted) return void (old.successor = lease);
    this.queue.replace(old, lease);
    for (const other of this.own) if (other.successor === old) other.successor = lease;
    this.own.delete(old);
  }
}
