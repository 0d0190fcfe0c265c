/** Who has a place on the host and who waits for one. It decides at once, and starts and stops nothing itself. */
import { randomUUID } from 'node:crypto';
import { minBy } from 'es-toolkit';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import type { Attempt } from '../attempts/attempt';
import { outages } from '../host/outages';
import type { OtherPlaces, PlaceRecord } from '../store/place-store';
import { FairQueue, type Turn } from './fair-queue';
import { type AdmissionLimits, isMemberAddress, MAX_WAITING } from '../admission/limits';

const RETRY_SECONDS = 60;

export interface Ticket {
  readonly id: string;
  /** Absent while the attempt is being made. */
  attempt?: Attempt;
  readonly asker: string;
  /** Addresses are never stored, so after a restart there is none until the learner is heard from. */
  address?: string;
  /** Its address as another replica stored it, which stands in until then. */
  maskedAddress?: string;
  /** When it got its place, by `outages.now`. */
  seatedAt?: number;
  /** It is giving up its place. */
  leaving?: boolean;
  /** The same learner's ticket that gets this place next. */
  heir?: Ticket;
  /** It only stands in the queue, for a learner of another replica. */
  elsewhere?: boolean;
}

export interface Issued {
  ticket: Ticket;
  /** The learner's own ticket that made way, and whose attempt must be stopped. */
  displaced?: Ticket;
}

/** A private link can hand an attempt to another learner. */
const learnerOf = ({ attempt, asker }: Ticket): string => attempt?.record.learner ?? asker;
const isSeated = ({ seatedAt }: Ticket): boolean => seatedAt !== undefined;

function ticketFor(attempt: Attempt, had?: PlaceRecord): Ticket {
  const { record, enrolment } = attempt;
  const maskedAddress = had?.address ?? undefined;
  return { id: randomUUID(), attempt, asker: record.learner, address: enrolment?.address, maskedAddress };
}

function turnIn({ group, lap, joinedAt }: PlaceRecord): Turn | undefined {
  return group === null || lap === null || joinedAt === null ? undefined : { group, lap, joinedAt };
}

export class Places {
  capacity = 0;
  readonly queue = new FairQueue<Ticket>();
  private readonly tickets = new Set<Ticket>();

  private others: OtherPlaces = { seated: 0, records: [] };

  /** `mask` gives an address as other replicas know it. */
  constructor(
    private readonly limits: AdmissionLimits,
    private readonly mask: (address: string) => string = (address) => address,
  ) {}

  /** This server's own. */
  get all(): Ticket[] {
    return [...this.tickets];
  }

  get used(): number {
    return this.all.filter(isSeated).length + this.usedElsewhere;
  }

  get usedElsewhere(): number {
    return this.others.seated;
  }

  /** Those who wait for a place of their own, or for one that they are heir to. */
  get waiting(): number {
    const own = this.all.filter((ticket) => !isSeated(ticket));
    return own.length + this.queue.items.filter(({ elsewhere }) => elsewhere).length;
  }

  /** Takes on what the other replicas hold. */
  learn(others: OtherPlaces): void {
    this.others = others;
    const waiting = others.records.flatMap((record) => {
      const turn = turnIn(record);
      return turn ? { ...turn, item: { id: record.key, asker: '', elsewhere: true } } : [];
    });
    this.queue.merge(waiting, ({ elsewhere = false }) => elsewhere);
  }

  private countAt(address: string | undefined): number {
    if (address === undefined) return 0;
    const masked = this.mask(address);
    const elsewhere = this.others.records.filter((record) => record.address === masked);
    const own = this.all.filter((ticket) =>
      ticket.address === undefined ? ticket.maskedAddress === masked : ticket.address === address,
    );
    return own.length + elsewhere.length;
  }

  private get hasRoom(): boolean {
    return this.queue.length === 0 && this.used < this.capacity;
  }

  /** `replaces` is the learner's ticket for the attempt that this one starts over. Throws a refusal. */
  issue(asker: string, address: string | undefined, replaces?: Ticket): Issued {
    const { sandboxesPerLearner, sandboxesPerAddress } = this.limits;
    const ticket: Ticket = { id: randomUUID(), asker, address };
    const own = this.all.filter((other) => learnerOf(other) === asker);
    const inClass = isMemberAddress(address);
    const addressFull = this.countAt(address) >= (inClass ? 1 : sandboxesPerAddress);
    const cramped = addressFull || !this.hasRoom || own.length >= sandboxesPerLearner;
    // A place in a class must not be traded for one more at a full address.
    const tradable = addressFull
      ? own.filter((other) => (inClass ? other.address === address : !isMemberAddress(other.address)))
      : own;
    const displaced = cramped ? (replaces ?? this.leastMissed(tradable)) : undefined;
    if (displaced) this.succeed(displaced, ticket);
    else if (addressFull)
      throw new Problem(msg('limit.sandboxes', { count: sandboxesPerAddress }), 'too-many', RETRY_SECONDS);
    else if (this.queue.length >= MAX_WAITING)
      throw new Problem(msg('limit.queue', { count: MAX_WAITING }), 'too-many', RETRY_SECONDS);
    else if (this.hasRoom) ticket.seatedAt = outages.now();
    else this.enqueue(ticket);
    this.tickets.add(ticket);
    return { ticket, displaced };
  }

  /** Puts a ticket in the queue, past any limit. */
  enqueue(ticket: Ticket): void {
    this.tickets.add(ticket);
    this.queue.add(ticket, this.mask(ticket.address ?? ticket.asker));
  }

  /** For a start that no request began, and that cannot be refused. `had` is from its last replica. */
  rejoin(attempt: Attempt, had?: PlaceRecord): Ticket {
    const ticket = ticketFor(attempt, had);
    const turn = had && turnIn(had);
    if (!turn) this.enqueue(ticket);
    else this.queue.merge([{ ...turn, item: ticket }], ({ id }) => id === attempt.record.id);
    this.tickets.add(ticket);
    return ticket;
  }

  /** For a sandbox that already runs, even past the capacity, which may have been lowered. */
  seat(attempt: Attempt, had?: PlaceRecord): Ticket {
    // A learner can cause a move, by opening a private link, so it must not give a new life. A class's
    // member cannot, and must not lose their shell for the instructor's extension that a move forgets.
    const livedMs = had?.seatedAt && !attempt.enrolment ? Math.max(0, Date.now() - had.seatedAt) : 0;
    const ticket = { ...ticketFor(attempt, had), seatedAt: outages.now() - livedMs };
    this.tickets.add(ticket);
    return ticket;
  }

  /** A place that is being given up anyway, then the one least recently used, then a turn that is waited for. */
  private leastMissed(own: Ticket[]): Ticket | undefined {
    const unpromised = own.filter((ticket) => isSeated(ticket) && !ticket.heir);
    return (
      unpromised.find(({ leaving }) => leaving) ??
      minBy(unpromised, ({ attempt }) => attempt?.activeAt ?? Infinity) ??
      own.find((ticket) => !isSeated(ticket))
    );
  }

  private succeed(old: Ticket, ticket: Ticket): void {
    if (isSeated(old)) return void (old.heir = ticket);
    this.queue.replace(old, ticket);
    for (const other of this.tickets) if (other.heir === old) other.heir = ticket;
    this.tickets.delete(old);
  }

  /** Returns the heir that it seats. */
  remove(ticket: Ticket): Ticket | undefined {
    if (!this.tickets.delete(ticket)) return undefined;
    this.queue.remove(ticket);
    for (const other of this.tickets) if (other.heir === ticket) other.heir = undefined;
    const { heir, seatedAt } = ticket;
    // While others wait, going from lesson to lesson must not hold a place for ever.
    if (heir) heir.seatedAt = this.queue.length > 0 ? seatedAt : outages.now();
    return heir;
  }

  /** Returns those that it seats. */
  fill(): Ticket[] {
    const seated = this.queue.serve(this.capacity - this.used, ({ elsewhere }) => !elsewhere);
    for (const ticket of seated) ticket.seatedAt = outages.now();
    return seated;
  }
}
