import { EventEmitter, once } from 'node:events';
import type { AttemptEvent, Transition } from '../../core/attempt/events';
import { type AttemptState, isStopping, sandboxIn, type Stop } from '../../core/attempt/state';
import { stateOf, type StoredAttempt } from '../../core/attempt/stored';
import { type Bundle, stepOf } from '../../core/lesson/bundle';
import type { Step } from '../../core/lesson/schema';
import { type Message, msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import type { QueueView } from '../../core/views';
import { memberAddress } from '../admission/limits';
import { Pace } from '../admission/pace';
import type { Capacity } from '../capacity/capacity';
import type { Lease } from '../capacity/lease';
import { outages } from '../host/outages';
import type { AttemptEvents, Owner } from '../running/owner';
import type { Running } from '../running/running';
import type { LeaseRecord } from '../store/lease-store';
import { Actor } from './actor';
import { type EffectDependencies, SandboxEffects } from './effects';
import { LessonVersion } from './lesson-version';
import { Presence } from './presence';

export interface AttemptDependencies extends EffectDependencies {
  capacity: Capacity;
  idleMinutes: number;
  roundsPerMinute: number;
}

/** Typing moves the countdown at every key, but pages need not hear of it that often. */
const ACTIVITY_NOTICE_MS = 3000;
const ADOPTION_MS = 2000;
const LONGEST_EXTENSION_MS = 8 * 3_600_000;

/** An attempt in memory. Features read it, send it events and listen to it. Only its actor writes it. */
export class Attempt extends EventEmitter<AttemptEvents> implements Owner {
  readonly id: string;
  readonly classId?: string;
  /** Only a private link changes it. */
  learner: string;
  readonly lessonVersion: LessonVersion;
  readonly presence: Presence;
  readonly pace: Pace;
  /** Grows with each change of what its pages show. */
  revision = 0;
  private readonly actor: Actor;
  private readonly effects: SandboxEffects;
  private noticedAt = outages.now();

  constructor(
    stored: StoredAttempt,
    bundle: Bundle,
    private readonly dependencies: AttemptDependencies,
    readonly log: (message: string) => void,
  ) {
    super();
    this.setMaxListeners(0);
    const { store, capacity, idleMinutes, roundsPerMinute } = dependencies;
    ({ id: this.id, classId: this.classId, learner: this.learner } = stored);
    this.lessonVersion = new LessonVersion(bundle);
    this.presence = new Presence(idleMinutes);
    this.pace = new Pace(roundsPerMinute);
    this.effects = new SandboxEffects(this, dependencies);
    const order = bundle.lesson.steps.map(({ id }) => id);
    this.actor = new Actor(stateOf(stored, order), stored.version, {
      commit: (version, change) => store.attempts.commit(this.id, version, change),
      settle: (version) => store.attempts.settle(this.id, version),
      adoptLease: () => capacity.adopt(this, this.memberAddress),
      effects: this.effects,
      capacity,
      log,
    });
    this.actor.on('lease', () => this.changed()).on('transition', (transition) => this.follow(transition));
  }

  get state(): AttemptState {
    return this.actor.state;
  }

  get lease(): Lease | undefined {
    return this.actor.lease;
  }

  get bundle(): Bundle {
    return this.lessonVersion.bundle;
  }

  get step(): Step | undefined {
    const { stepId } = this.state;
    return stepId === null ? undefined : stepOf(this.bundle.lesson, stepId);
  }

  /** Just while its phase is `running`. */
  get running(): Running | undefined {
    return this.effects.running;
  }

  /** What a start or a save is doing. */
  get stage(): Message {
    return this.effects.stage;
  }

  /** Where it waits: for a lease, or for room in the cluster. */
  get place(): QueueView | undefined {
    return this.dependencies.capacity.placeOf(this.lease) ?? this.effects.place;
  }

  get hasSandbox(): boolean {
    return sandboxIn(this.state.phase) !== undefined;
  }

  get activeAt(): number {
    return this.presence.activeAt;
  }

  /** What its limits are counted by, if it was made in a class. */
  get memberAddress(): string | undefined {
    return this.classId && memberAddress(this.classId, this.learner);
  }

  get lifeLeftMs(): number {
    return this.lease?.leftMs ?? Infinity;
  }

  get expiresInMs(): number {
    return Math.max(0, Math.round(Math.min(this.presence.leftMs, this.lifeLeftMs)));
  }

  /** A new attempt brings its lease. One that was under way gets back what it `had` on its last replica. */
  begin({ lease, had }: { lease?: Lease; had?: LeaseRecord }): void {
    if (lease) lease.holder = this;
    this.actor.begin(lease ?? (had && this.dependencies.capacity.adopt(this, this.memberAddress, had)));
  }

  send(event: AttemptEvent, acquire?: () => Promise<Lease>): Promise<void> {
    return this.actor.send(event, acquire);
  }

  /** Throws a refusal if it has none. */
  requireRunning(): Running {
    if (!this.running) throw new Problem(msg('sandbox.notRunning'), 'conflict');
    return this.running;
  }

  /** Resolves once its work is saved and its sandbox is gone. If the work cannot be saved, the sandbox stays. */
  async stop(stop: Stop): Promise<void> {
    if (this.hasSandbox) outages.assertNone();
    await this.send({ type: 'stop', ...stop });
    const kept = sandboxIn(this.state.phase)?.id;
    await this.saved();
    if (kept && kept === this.running?.sandbox.id) throw new Problem(msg('sandbox.notSaved'));
  }

  expire(): Promise<void> {
    return this.stop({ status: 'expired', reason: this.lifeLeftMs <= 0 ? 'life' : undefined });
  }

  /** Waits a little for a sandbox that is being taken over, so that no page sees it start anew. */
  async adopted(ms = ADOPTION_MS): Promise<void> {
    await this.actor.until(({ is }) => is !== 'adopting', AbortSignal.timeout(ms)).catch(() => undefined);
  }

  /** Resolves once no last save is under way. */
  saved(): Promise<void> {
    return unlessOutage((signal) => this.actor.until((phase) => !('then' in phase), signal));
  }

  /** Leaves it as it is stored, with any sandbox running, for whichever server loads it next. */
  async handOver(): Promise<void> {
    const { running } = this;
    // No edit or setup may begin meanwhile. The lock is given up if a save comes first, since that waits for it.
    const leave = (signal: AbortSignal): Promise<unknown> =>
      Promise.race([this.send({ type: 'hand-over' }), once(signal, 'abort')]);
    await running?.exclusively(() => leave(running.signal)).catch(() => undefined);
    if (this.state.phase.is !== 'gone') await this.send({ type: 'hand-over' });
  }

  /** Resolves once no sandbox is being made or removed for it. */
  idle(): Promise<void> {
    return unlessOutage(() => this.actor.idle());
  }

  /** Adds to the time that the sandbox has left, both to idle and to live. */
  extend(ms: number): void {
    for (const clock of [this.presence, this.lease])
      if (clock) clock.extendedTo = outages.now() + Math.min(clock.leftMs + ms, LONGEST_EXTENSION_MS);
    this.changed();
  }

  /** Only for what a person did: never for a read, nor for anything that a sandbox can cause. */
  touch(): void {
    const now = (this.presence.activeAt = outages.now());
    this.running?.noteUnsaved();
    if (now - this.noticedAt < ACTIVITY_NOTICE_MS) return;
    this.noticedAt = now;
    this.changed();
  }

  /** Has its pages redrawn. */
  changed(): void {
    const { phase } = this.state;
    if (phase.is === 'gone' && phase.why === 'moved') return;
    this.revision += 1;
    this.emit('change');
  }

  private follow(transition: Transition): void {
    const { event, before, state } = transition;
    const [ran, runs] = [before.phase.is === 'running', state.phase.is === 'running'];
    if (ran !== runs) this.presence.noteSandbox(runs);
    if (this.lease && (isStopping(state.phase) || before.stepId !== state.stepId))
      this.lease.madeRoom = false;
    if (event.type === 'revised') this.lessonVersion.take(event.bundle, before);
    this.emit('transition', transition);
    this.changed();
  }
}

/** For a wait that an outage would make endless. */
async function unlessOutage(wait: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const over = new AbortController();
  const fails = async (): Promise<void> => {
    // What is over already is no wait.
    await new Promise(setImmediate);
    while (!outages.message) await once(outages, 'change', over);
    outages.assertNone();
  };
  await Promise.race([wait(over.signal), fails()]).finally(() => over.abort());
}
