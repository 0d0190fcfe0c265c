/** The one writer of an attempt: it decides each event in turn, stores the decision, and begins the new phase's work. */
import { EventEmitter, once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import pLimit from 'p-limit';
import { decide } from '../../core/attempt/decide';
import { type AttemptEvent, type Decision, LATER, type Transition } from '../../core/attempt/events';
import {
  type AttemptState,
  isStopping,
  needsLease,
  type Phase,
  type SandboxRef,
} from '../../core/attempt/state';
import { type Change, changeOf } from '../../core/attempt/stored';
import { textOf } from '../../core/errors';
import { messageOf, Problem } from '../../core/problem';
import type { Capacity } from '../capacity/capacity';
import type { Lease } from '../capacity/lease';
import { Outage, outages } from '../host/outages';

/** So that a change that the last server left on its way cannot land on top of this one's. */
const VERSION_GAP = 10;
const SETTLE_RETRY_MS = 1000;

/** What the phases do to the world. Neither rejects. */
export interface Effects {
  /** Gives what came of the phase's work, if it has any. `signal` aborts when the phase is over. */
  enter(phase: Phase, signal: AbortSignal): Promise<AttemptEvent | undefined>;
  discard(sandbox: SandboxRef): Promise<void>;
}

export interface ActorDependencies {
  commit(version: number, change: Change): Promise<void>;
  /** Whether that commit has landed. If not, it never will. */
  settle(version: number): Promise<boolean>;
  capacity: Capacity;
  /** A lease for a start that no learner asked for. */
  adoptLease(): Lease;
  effects: Effects;
  log(message: string): void;
}

interface Delivery {
  acquire?: () => Promise<Lease>;
  /** Given for what has happened already, which waits out an outage and has nobody to hear a refusal. */
  report?: { isStale(): boolean };
}

/** Whether an event is dealt with, or is to be offered again. The wait is wrapped, so that it does not hold up the mailbox. */
interface Turn {
  isOver: boolean | Promise<boolean>;
}

const workOf = (phase: Phase): unknown => (phase.is === 'starting' ? phase.start : phase.is);

export class Actor extends EventEmitter<{ transition: [Transition]; lease: [] }> {
  private held?: Lease;
  private readonly mailbox = pLimit(1);
  private readonly working = new Set<Promise<unknown>>();
  private phaseWork?: AbortController;
  /** Resolves to whether a commit whose answer was lost has landed. Nothing is decided until then. */
  private doubt?: Promise<boolean>;

  constructor(
    private current: AttemptState,
    private version: number,
    private readonly dependencies: ActorDependencies,
  ) {
    super();
    this.setMaxListeners(0);
    this.version += VERSION_GAP;
  }

  get state(): AttemptState {
    return this.current;
  }

  /** It has one just while its phase needs one. */
  get lease(): Lease | undefined {
    return this.held;
  }

  /** Takes the lease that the stored phase needs, and begins that phase's work. */
  begin(lease?: Lease): void {
    if (needsLease(this.current.phase)) this.hold(lease ?? this.dependencies.adoptLease());
    this.enter();
    this.reviewLease();
  }

  /** Resolves once the event is stored, and rejects with a refusal. `acquire` is called if it takes a lease. */
  send(event: AttemptEvent, acquire?: Delivery['acquire']): Promise<void> {
    return this.deliver(event, { acquire });
  }

  /** Resolves once the phase passes that test. */
  async until(test: (phase: Phase) => boolean, signal?: AbortSignal): Promise<void> {
    while (!test(this.current.phase)) await once(this, 'transition', { signal });
  }

  /** Resolves once no sandbox is being made, saved or removed for it. */
  async idle(): Promise<void> {
    while (this.working.size > 0) await Promise.all(this.working);
  }

  private async deliver(event: AttemptEvent, delivery: Delivery): Promise<void> {
    const turn = await this.mailbox(() => this.take(event, delivery));
    if (!(await turn.isOver)) await this.deliver(event, delivery);
  }

  /** Never rejects. */
  private async report(event: AttemptEvent, isStale: () => boolean): Promise<void> {
    try {
      await this.deliver(event, { report: { isStale } });
    } catch (error) {
      if (event.type === 'not-stored') return;
      this.dependencies.log(`An attempt’s change (${event.type}) was not stored: ${messageOf(error)}`);
      await this.report({ type: 'not-stored', event, failure: textOf(error) }, isStale);
    }
  }

  private async take(event: AttemptEvent, delivery: Delivery): Promise<Turn> {
    const { report } = delivery;
    if (report?.isStale()) return { isOver: true };
    const isDown = outages.isDown('database');
    // Leaving stores nothing, and a server that is stopping cannot wait for the database.
    const leaves = event.type === 'erased' || (event.type === 'hand-over' && isDown);
    if (this.doubt && !leaves) {
      if (!report && isDown) throw new Outage('database');
      return { isOver: this.doubt.then(() => false) };
    }
    const now = new Date();
    let decision;
    try {
      decision = decide(this.current, event, now);
    } catch (error) {
      // Its phase is over.
      if (report && error instanceof Problem) return { isOver: true };
      throw error;
    }
    if (decision === LATER) return { isOver: once(this, 'transition').then(() => false) };
    return this.carryOut(event, decision, now, delivery);
  }

  private async carryOut(
    event: AttemptEvent,
    decision: Decision,
    now: Date,
    { acquire, report }: Delivery,
  ): Promise<Turn> {
    const change = changeOf(this.current, decision, now);
    const apply = (): void => this.apply(event, decision, change);
    const version = change ? ++this.version : undefined;
    try {
      if (needsLease(decision.state.phase) && !this.held)
        this.hold(acquire ? await acquire() : this.dependencies.adoptLease());
      if (change && version && event.type !== 'not-stored') await this.dependencies.commit(version, change);
    } catch (error) {
      if (error instanceof Outage && version) this.doubt = this.settle(version, apply);
      else this.reviewLease();
      if (this.doubt && report) return { isOver: this.doubt };
      throw error;
    }
    apply();
    return { isOver: true };
  }

  private async settle(version: number, apply: () => void): Promise<boolean> {
    let landed: boolean | undefined;
    while (landed === undefined) {
      await outages.over('database');
      const { phase } = this.current;
      // Its next server may be using a sandbox that the commit named, so that must not be taken back.
      if (phase.is === 'gone') landed = phase.why === 'moved';
      else
        landed = await this.dependencies
          .settle(version)
          .catch((error) =>
            error instanceof Outage ? undefined : delay(SETTLE_RETRY_MS, undefined, { ref: false }),
          );
    }
    this.version += 1;
    this.doubt = undefined;
    if (landed && this.current.phase.is !== 'gone') apply();
    else this.reviewLease();
    return landed;
  }

  private apply(event: AttemptEvent, { state, discard }: Decision, change?: Change): void {
    const before = this.current;
    this.current = state;
    if (discard) this.track(this.dependencies.effects.discard(discard));
    if (workOf(before.phase) !== workOf(state.phase)) this.enter();
    if (this.held && isStopping(before.phase) && state.phase.is === 'running')
      this.dependencies.capacity.keep(this.held);
    this.reviewLease();
    this.emit('transition', { event, before, state, journal: change?.journal ?? [] });
  }

  private enter(): void {
    this.phaseWork?.abort();
    const { signal } = (this.phaseWork = new AbortController());
    const reported = (event?: AttemptEvent): Promise<void> | undefined =>
      // A sandbox that comes too late must still be removed.
      event && this.report(event, () => signal.aborted && event.type !== 'started');
    const { phase } = this.current;
    const work = this.dependencies.effects.enter(phase, signal).then(reported);
    if (needsLease(phase)) this.track(work);
  }

  private track(work: Promise<unknown>): void {
    const tracked = work.finally(() => this.working.delete(tracked));
    this.working.add(tracked);
  }

  private hold(lease: Lease): void {
    this.held = lease;
    let isObeying = false;
    const heed = (): void => {
      if (this.held !== lease) return;
      this.emit('lease');
      if (!lease.revoked) return this.reportGrant();
      if (isObeying) return;
      isObeying = true;
      this.track(this.obey(lease).finally(() => (isObeying = false)));
    };
    lease.on('change', heed);
    if (lease.revoked) heed();
  }

  private async obey(lease: Lease): Promise<void> {
    const stop =
      lease.revoked === 'replaced'
        ? ({ status: 'ended' } as const)
        : ({ status: 'paused', reason: 'displaced' } as const);
    await this.report({ type: 'stop', ...stop }, () => this.held !== lease);
    if (this.held === lease && !isStopping(this.current.phase)) this.dependencies.capacity.keep(lease);
  }

  private reportGrant(): void {
    const isStale = (): boolean => this.current.phase.is !== 'queued' || !this.held?.isGranted;
    if (!isStale()) void this.report({ type: 'granted' }, isStale);
  }

  private reviewLease(): void {
    const { held, current } = this;
    if (!held) return;
    held.leaving ||= isStopping(current.phase);
    if (needsLease(current.phase)) return this.reportGrant();
    this.held = undefined;
    const hasMoved = current.phase.is === 'gone' && current.phase.why === 'moved';
    this.dependencies.capacity[hasMoved ? 'cede' : 'release'](held);
  }
}
