/** Keeps the host's places and the attempts in step: no attempt gets a sandbox without a place. */
import type { EventEmitter } from 'node:events';
import { msg } from '../../core/messages/message';
import { messageOf, Problem } from '../../core/problem';
import type { QueueView } from '../../core/views';
import type { Attempt } from '../attempts/attempt';
import { stop } from '../attempts/lifecycle';
import { outages } from '../host/outages';
import { noteRefusal } from '../operations/events';
import type { PlaceRecord } from '../store/place-store';
import { Ledger, type Sharing } from './ledger';
import { type AdmissionLimits, SOCKETS_PER_SANDBOX } from '../admission/limits';
import { Places, type Ticket } from './places';
import { isGone, watchQueue } from '../admission/queue-watch';
import type { SharedCounts } from '../admission/rate';
import { isReason, MADE_ROOM, REASONS } from '../admission/reasons';
import { SocketCount } from '../admission/sockets';
import { type Asker, StartRates } from '../admission/start-rates';

interface Stay {
  ticket: Ticket;
  /** Requests under way that may give it a sandbox. */
  requests: number;
  /** Goes on with the start that had to wait. */
  onSeated?: () => void;
}

const wantsSandbox = ({ site, erased, record: { status } }: Attempt): boolean =>
  !erased && (site !== undefined || status === 'starting' || status === 'ready');

/** Keeps the place while a request is under way. */
function pin(stay: Stay): Stay {
  stay.requests += 1;
  return stay;
}

export class Admission {
  readonly starts: StartRates;
  private readonly places: Places;
  private readonly stays = new Map<Attempt, Stay>();
  private readonly sockets: SocketCount;
  private readonly stopWatching: () => void;
  private readonly ledger?: Ledger;

  /** With `sharing`, the limits are those of all replicas together. */
  constructor(
    readonly limits: AdmissionLimits,
    sharing?: Sharing & { counts: SharedCounts },
  ) {
    this.places = new Places(limits, sharing?.mask);
    this.ledger = sharing && new Ledger(this.places, sharing, () => this.admit(this.places.fill()));
    this.places.capacity = limits.capacity ?? 0;
    this.sockets = new SocketCount(limits.sandboxesPerAddress * SOCKETS_PER_SANDBOX);
    this.starts = new StartRates(limits, sharing?.counts);
    this.stopWatching = watchQueue(this.places, (attempt) => this.dropIfGone(attempt));
  }

  get status(): { capacity: number; used: number; waiting: number } {
    const { capacity, used, waiting } = this.places;
    return { capacity, used, waiting };
  }

  /** Places that have their sandbox. One that is still starting may yet claim a spare. */
  get running(): number {
    return [...this.stays.keys()].filter(({ site }) => site).length + this.places.usedElsewhere;
  }

  setCapacity(capacity: number): void {
    this.places.capacity = capacity;
    this.advance();
  }

  /** Whether it has a place, or waits for one. */
  has(attempt: Attempt): boolean {
    return this.stays.has(attempt);
  }

  isWaiting(attempt: Attempt): boolean {
    return this.has(attempt) && this.stays.get(attempt)?.ticket.seatedAt === undefined;
  }

  queueView(attempt: Attempt): QueueView | undefined {
    const { queue } = this.places;
    const ticket = this.stays.get(attempt)?.ticket;
    const position = ticket && queue.positionOf(ticket);
    return position ? { position, length: queue.length } : undefined;
  }

  lifeLeftMs(attempt: Attempt): number {
    const seatedAt = this.stays.get(attempt)?.ticket.seatedAt;
    return seatedAt === undefined ? Infinity : seatedAt + this.limits.lifeMinutes * 60_000 - outages.now();
  }

  /** Counts a socket until it closes, which also keeps the attempt in the queue. Throws a refusal. */
  connect(attempt: Attempt, address: string, connection: EventEmitter & { destroyed: boolean }): void {
    this.sockets.add(attempt, address, connection);
    const ticket = this.stays.get(attempt)?.ticket;
    if (ticket) ticket.address ??= address;
  }

  /** Runs a request that may give the attempt a sandbox. A refusal comes before anything has changed. */
  async request(attempt: Attempt, address: string | undefined, work: () => Promise<void>): Promise<void> {
    if (this.isLosingPlace(attempt)) await this.letGo(attempt);
    const stayFor = (): Stay =>
      pin(this.stays.get(attempt) ?? this.bind(this.issue(attempt.record.learner, address), attempt));
    const stay = this.ledger && !this.has(attempt) ? await this.ledger.decide(address, stayFor) : stayFor();
    stay.ticket.address ??= address;
    await this.thenUnpin(attempt, stay, work);
  }

  /** As `request`, for an attempt that is made only if there is no refusal. It takes the place of `replaces`. */
  async requestNew<Made extends { attempt: Attempt }>(
    { learner, address }: Asker,
    replaces: Attempt | undefined,
    make: () => Promise<Made>,
    work: (attempt: Attempt) => Promise<void>,
  ): Promise<Made> {
    const issue = (): ReturnType<Admission['issue']> => this.issue(learner, address, replaces);
    const issued = this.ledger ? await this.ledger.decide(address, issue) : issue();
    const made = await make().catch((error: unknown) => {
      this.release(issued.ticket);
      throw error;
    });
    const { attempt } = made;
    const displacedMeanwhile = issued.ticket.leaving;
    await this.thenUnpin(attempt, pin(this.bind(issued, attempt)), () => work(attempt));
    if (displacedMeanwhile) this.inBackground(attempt, this.leave(attempt, 'paused', REASONS.displaced));
    return made;
  }

  /** Asked just before a sandbox is made. If not, `later` is called once the attempt has its place. */
  admits(attempt: Attempt, later: () => Promise<void>): boolean {
    const stay = this.stays.get(attempt) ?? this.rejoin(attempt);
    if (stay.ticket.seatedAt !== undefined) return true;
    stay.onSeated = () =>
      this.inBackground(
        attempt,
        attempt.exclusively(async () => {
          if (this.stays.get(attempt) === stay && wantsSandbox(attempt) && !attempt.site) await later();
        }),
      );
    return false;
  }

  /** For a sandbox that an earlier server left running. */
  seat(attempt: Attempt, had?: PlaceRecord): void {
    if (!this.has(attempt)) this.bind({ ticket: this.places.seat(attempt, had) }, attempt);
  }

  /** For a start that no request began, as after a restart. It displaces nothing. */
  rejoin(attempt: Attempt, had?: PlaceRecord): Stay {
    const stay = this.bind({ ticket: this.places.rejoin(attempt, had) }, attempt);
    this.advance();
    return stay;
  }

  /** Forgets an attempt that goes to another replica, with its place or its turn. */
  cede(attempt: Attempt): void {
    const ticket = this.stays.get(attempt)?.ticket;
    if (!ticket) return;
    this.stays.delete(attempt);
    this.ledger?.cede(ticket);
    if (ticket.heir) this.places.enqueue(ticket.heir);
    ticket.heir = undefined;
    this.release(ticket);
  }

  /** Gives up the place or the turn of an attempt that has stopped. */
  review(attempt: Attempt): void {
    const stay = this.stays.get(attempt);
    if (stay?.requests === 0 && !wantsSandbox(attempt)) this.end(attempt, stay);
  }

  private isLosingPlace(attempt: Attempt): boolean {
    const retiring = !attempt.site && attempt.record.status === 'ready';
    return retiring || this.stays.get(attempt)?.ticket.leaving === true || this.lifeLeftMs(attempt) <= 0;
  }

  /** A place that is being lost is not the one for the next sandbox. */
  private async letGo(attempt: Attempt): Promise<void> {
    const stay = this.stays.get(attempt);
    // The reconciler might never find one that rewinds without pause with a sandbox to expire.
    if (this.lifeLeftMs(attempt) <= 0) await stop(attempt, 'expired');
    else await attempt.exclusively(() => undefined);
    if (stay && stay === this.stays.get(attempt) && !wantsSandbox(attempt)) this.end(attempt, stay);
    if (this.stays.get(attempt)?.ticket.leaving) throw new Problem(msg('sandbox.stopping'), 'conflict');
  }

  private end(attempt: Attempt, stay: Stay): void {
    const lifeOver = attempt.record.status === 'expired' && this.lifeLeftMs(attempt) <= 0;
    this.stays.delete(attempt);
    this.release(stay.ticket);
    if (!lifeOver) return;
    noteRefusal('life-over', attempt.record.id);
    this.inBackground(attempt, this.explain(attempt, REASONS.life));
  }

  /** Stops the attempt, whether it has a sandbox or waits for one. */
  async leave(attempt: Attempt, status: 'ended' | 'paused', reason?: string): Promise<void> {
    const ticket = this.stays.get(attempt)?.ticket;
    if (ticket) ticket.leaving = true;
    if (ticket && ticket.seatedAt === undefined) {
      this.release(ticket);
      const { notice } = attempt.record;
      const patch = { status, notice: (notice === MADE_ROOM ? null : notice) ?? reason ?? null };
      return attempt.exclusively(() =>
        // The turn is gone whether or not that can be stored, and the page must offer a way on.
        attempt.around.store.update(attempt.record.id, patch).finally(() => attempt.reflect(patch)),
      );
    }
    try {
      await stop(attempt, status);
    } finally {
      if (ticket && ticket === this.stays.get(attempt)?.ticket && wantsSandbox(attempt)) this.keep(ticket);
    }
    if (reason === REASONS.displaced || reason === REASONS.gone) await this.explain(attempt, reason);
  }

  /** For one that waits. */
  dropIfGone(attempt: Attempt): void {
    if (!isGone(attempt)) return;
    noteRefusal('gone-from-queue', attempt.record.id);
    this.inBackground(attempt, this.leave(attempt, 'paused', REASONS.gone));
  }

  /** Nobody is let in any more. */
  close(): void {
    this.stopWatching();
    this.ledger?.stopLooking();
    this.places.capacity = 0;
    for (const stay of this.stays.values()) stay.onSeated = undefined;
  }

  /** Resolves once the other replicas can know of every change so far, unless the database is away. */
  async shared(): Promise<void> {
    await this.ledger?.flush();
  }

  private issue(
    learner: string,
    address?: string,
    replaces?: Attempt,
  ): { ticket: Ticket; madeRoom: boolean } {
    const own = replaces && this.stays.get(replaces)?.ticket;
    const { ticket, displaced } = this.places.issue(learner, address, own?.leaving ? undefined : own);
    const paused = displaced?.leaving || displaced === own ? undefined : displaced?.attempt;
    if (replaces) this.inBackground(replaces, this.leave(replaces, 'ended'));
    if (paused) this.inBackground(paused, this.leave(paused, 'paused', REASONS.displaced));
    // One that is still being made is stopped as soon as it is.
    if (displaced) displaced.leaving = true;
    return { ticket, madeRoom: paused !== undefined && displaced?.seatedAt !== undefined };
  }

  /** Work that could not be saved keeps its sandbox, so whoever was promised the place needs another. */
  private keep(ticket: Ticket): void {
    if (ticket.heir) this.places.enqueue(ticket.heir);
    ticket.heir = ticket.leaving = undefined;
    this.advance();
  }

  private bind({ ticket, madeRoom }: { ticket: Ticket; madeRoom?: boolean }, attempt: Attempt): Stay {
    const stay = { ticket, requests: 0 };
    ticket.attempt = attempt;
    this.stays.set(attempt, stay);
    this.ledger?.soon();
    if (isReason(attempt.record.notice)) attempt.record.notice = null;
    if (madeRoom) attempt.record.notice ??= MADE_ROOM;
    return stay;
  }

  private async thenUnpin(attempt: Attempt, stay: Stay, work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } finally {
      stay.requests -= 1;
      this.review(attempt);
    }
  }

  /** A notice of the save's own matters more. */
  private async explain(attempt: Attempt, reason: string): Promise<void> {
    if (attempt.erased || attempt.record.notice !== null || wantsSandbox(attempt)) return;
    attempt.record.notice = reason;
    await attempt.update({ notice: reason });
  }

  private release(ticket: Ticket): void {
    this.advance(this.places.remove(ticket));
  }

  private advance(heir?: Ticket): void {
    // Among replicas, a free place can be known only in the ledger's turn.
    this.ledger?.soon();
    this.admit([...(heir ? [heir] : []), ...(this.ledger ? [] : this.places.fill())]);
  }

  private admit(seated: Ticket[]): void {
    for (const { attempt } of seated) {
      if (!attempt) continue;
      this.stays.get(attempt)?.onSeated?.();
      attempt.changed();
    }
  }

  private inBackground(attempt: Attempt, work: Promise<void>): void {
    work.catch((error) => attempt.around.log(messageOf(error)));
  }
}
