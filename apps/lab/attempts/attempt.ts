import { EventEmitter } from 'node:events';
import pLimit from 'p-limit';
import { type Bundle, stepOf } from '../../core/lesson/bundle';
import type { Step } from '../../core/lesson/schema';
import { type Message, msg, type Text } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import type { Verdict } from '../../core/verdict';
import type { Outdated } from '../../core/views';
import type { Happening } from '../../core/workbench/happening';
import type { Admission } from '../capacity/capacity';
import { Pace } from '../admission/pace';
import type { LessonSandbox } from '../checks/lesson-sandbox';
import type { Enrolment } from '../classes/enrolment';
import type { Disk } from '../disk/disk';
import { outages } from '../host/outages';
import type { Lab } from '../lab';
import type { Catalog } from '../lessons/catalog';
import { notePatch, noteRefusal } from '../operations/events';
import { moving } from '../replicas/moving';
import type { Replica } from '../replicas/replica';
import type { AttemptPatch, AttemptRecord, AttemptStore, StepRecord } from '../store/attempt-store';
import { RoomWait } from './room-wait';

export interface Surroundings {
  catalog: Catalog;
  store: AttemptStore;
  /** Settles once the engine runs and the images are built. */
  lab: Promise<Lab>;
  idleMinutes: number;
  /** How soon changed work is saved. */
  saveMinutes?: number;
  /** What a stop of the server does with the sandboxes. */
  onStop?: 'save' | 'keep';
  /** Refuses starts when room is short. */
  disk?: Disk;
  /** Without it, nothing is limited. */
  admission?: Admission;
  replica?: Replica;
  /** What the lab is still waiting for. */
  preparing(): Text | undefined;
  log(message: string, attempt?: string): void;
}

/** Typing moves the countdown at every key, but pages need not hear of it that often. */
const ACTIVITY_NOTICE_MS = 3000;

const LONGEST_GRANT_MS = 8 * 3_600_000;

/** One attempt's state: its stored record, and what lasts only as long as this server does. */
export class Attempt extends EventEmitter<{ change: []; moved: []; happened: [Happening] }> {
  /** The version in play: the one that it began with, except in a live preview. */
  bundle: Bundle;
  /** The version that a live preview last gave it. */
  followed?: Bundle;
  outdated: Outdated[] = [];
  /** In a live preview, each step's setup as it was when it ran. */
  readonly enteredWith = new Map<string, unknown>();
  stage = msg('stage.starting');
  checking?: Message;
  verdict?: Verdict & { quiet: boolean };
  /** Ids of the current step's hints whose `when` the terminal has just shown. */
  offeredHints = new Set<string>();
  /** Set if it was made in a class. */
  enrolment?: Enrolment;
  /** It is deleted, with its learner's data or its class, so nothing of it can be stored any more. */
  erased = false;
  /** It is another replica's now, so nothing here may store it, or touch its sandbox. */
  moved = false;
  revision = 0;
  workRevision = 0;
  /** When the work first may have changed after the last save, on the monotonic clock. */
  unsavedSince?: number;
  /** When this sandbox's work was last saved in the middle of a step. */
  savedAt?: Date;
  /** How many are open. */
  sockets = 0;
  /** When its learner last asked for it or closed a socket, on the monotonic clock. That is no activity. */
  seenAt = performance.now();
  readonly roomWait = new RoomWait(() => this.changed());
  readonly solving = pLimit(1);
  private readonly turns = pLimit(1);
  /** On a monotonic clock, and never stored: the server's downtime is not the learner's idle time. */
  private lastActive = outages.now();
  private lastNoticed = this.lastActive;
  /** On the same clock. An instructor has put off the sandbox's two ends until then, at least. */
  private granted = { idle: -Infinity, life: -Infinity };
  private running?: LessonSandbox;
  private lostSiteAt?: number;
  private readonly pace?: Pace;

  constructor(
    readonly record: AttemptRecord,
    readonly began: Bundle,
    readonly around: Surroundings,
  ) {
    super();
    this.bundle = began;
    this.pace = around.admission && new Pace(around.admission.limits.roundsPerMinute);
    this.setMaxListeners(0);
  }

  get site(): LessonSandbox | undefined {
    return this.running;
  }

  /** The idle countdown stands still without a sandbox. A replacement does not restart it, since a loop can cause one. */
  set site(site: LessonSandbox | undefined) {
    const now = outages.now();
    if (site && !this.running)
      this.lastActive = now - Math.max(0, (this.lostSiteAt ?? -Infinity) - this.lastActive);
    if (!site && this.running) this.lostSiteAt = now;
    this.running = site;
  }

  get hasHadSite(): boolean {
    return this.running !== undefined || this.lostSiteAt !== undefined;
  }

  get step(): Step | undefined {
    return this.record.stepId === null ? undefined : stepOf(this.bundle.lesson, this.record.stepId);
  }

  get runningSite(): LessonSandbox {
    if (!this.site) throw new Problem(msg('sandbox.notRunning'), 'conflict');
    return this.site;
  }

  /** Whether something is being run exclusively. */
  get isOccupied(): boolean {
    return this.turns.activeCount > 0;
  }

  get activeAt(): number {
    return this.lastActive;
  }

  get hasSolutions(): boolean {
    return this.enrolment?.room.record.solutions ?? true;
  }

  get idleMs(): number {
    return outages.now() - this.lastActive;
  }

  get idleLeftMs(): number {
    return Math.max(this.around.idleMinutes * 60_000 - this.idleMs, this.granted.idle - outages.now());
  }

  get lifeLeftMs(): number {
    return Math.max(this.around.admission?.lifeLeftMs(this) ?? Infinity, this.granted.life - outages.now());
  }

  get expiresInMs(): number {
    return Math.max(0, Math.round(Math.min(this.idleLeftMs, this.lifeLeftMs)));
  }

  /** Starting, stopping, rewinding and passing each see the others' work whole. Refused once it has moved. */
  exclusively<T>(work: () => Promise<T> | T): Promise<T> {
    return this.turns(() => (this.moved ? Promise.reject(moving()) : work()));
  }

  /** Adds to the time that the sandbox has left, both to idle and to live. */
  grant(ms: number): void {
    const until = (leftMs: number): number => outages.now() + Math.min(leftMs + ms, LONGEST_GRANT_MS);
    this.granted = { idle: until(this.idleLeftMs), life: until(this.lifeLeftMs) };
    this.changed();
  }

  /** Asked just before a sandbox is made. If not, `later` is run exclusively once the attempt has a place. */
  admitted(later: () => Promise<void>): boolean {
    return this.around.admission?.admits(this, later) ?? true;
  }

  /** Resolves when the rate of rounds allows the next. */
  async roundsTurn(): Promise<void> {
    await this.pace?.turn(() => noteRefusal('round-delayed', this.record.id));
  }

  stepRecord(stepId: string): StepRecord {
    return Object.hasOwn(this.record.steps, stepId)
      ? (this.record.steps[stepId] as StepRecord)
      : { hints: [], replies: {} };
  }

  /** Only for what a person did: never for a read, nor for anything that a sandbox can cause. */
  touch(): void {
    this.lastActive = outages.now();
    this.unsavedSince ??= performance.now();
    if (this.lastActive - this.lastNoticed < ACTIVITY_NOTICE_MS) return;
    this.lastNoticed = this.lastActive;
    this.changed();
  }

  changed(): void {
    if (this.moved) return;
    this.around.admission?.review(this);
    this.enrolment?.report();
    this.revision += 1;
    this.emit('change');
  }

  move(): void {
    this.moved = true;
    this.running = undefined;
    this.around.admission?.cede(this);
    this.emit('moved');
  }

  workChanged(): void {
    this.workRevision += 1;
    this.unsavedSince ??= performance.now();
    this.changed();
  }

  /** Takes on what has just been stored. */
  reflect(patch: AttemptPatch): void {
    notePatch(this, patch);
    Object.assign(this.record, patch);
    this.changed();
  }

  async update(patch: AttemptPatch): Promise<void> {
    await this.around.store.update(this.record.id, patch);
    this.reflect(patch);
  }

  /** Takes effect at once, so that two requests in a row each build on the other. */
  async updateStep(stepId: string, patch: Partial<StepRecord>): Promise<void> {
    const updated = { ...this.stepRecord(stepId), ...patch };
    this.record.steps[stepId] = updated;
    this.changed();
    await this.around.store.updateStep(this.record.id, stepId, updated);
  }

  /** Takes on that these steps are to be done again. */
  reopen(stepIds: string[]): void {
    for (const id of stepIds) this.record.steps[id] = { ...this.stepRecord(id), replies: {}, skipped: false };
    this.record.undoable = this.record.undoable.filter((id) => !stepIds.includes(id));
  }

  /** Drops what was said of the step just left. */
  clearStep(): void {
    this.verdict = this.checking = undefined;
    this.record.notice = null;
    this.offeredHints.clear();
    this.enrolment?.clearStep();
    this.savedAt = undefined;
    // A pass saves the work that was judged, and the learner may have gone on since.
    this.unsavedSince ??= performance.now();
  }
}
