import type { Bundle } from '../../core/lesson/bundle';
import type { Facts } from '../../core/lesson/facts';
import type { Progress } from '../../core/views';
import type { Snapshot } from '../snapshots/snapshot';
import {
  ACTIVE,
  type AttemptPatch,
  type AttemptRecord,
  type AttemptStatus,
  type StepRecord,
  type Undo,
} from './attempt-record';
import { ChargeStore } from './charge-store';
import { ClassStore } from './class-store';
import { EditStore } from './edit-store';
import type { Prisma, PrismaClient } from './generated/client';
import { JournalStore } from './journal-store';
import { LearnerStore } from './learner-store';
import { LessonStore } from './lesson-store';
import { PlaceStore } from './place-store';
import { SetupStore } from './setup-store';
import { pack } from './snapshot-packing';
import { SnapshotStore, UNDO, type Writes } from './snapshot-store';
import { StartStore } from './start-store';
import { UpkeepStore } from './upkeep-store';

export type { AttemptPatch, AttemptRecord, AttemptStatus, StepRecord, Undo };

/** What an undo brings back besides the work. It rides in the snapshot's manifest. */
interface BeforeUndo {
  replies: Undo['replies'];
  finishedAt: string | null;
}

export class AttemptStore {
  readonly charges: ChargeStore;
  readonly classes: ClassStore;
  readonly edits: EditStore;
  readonly journal: JournalStore;
  readonly learners: LearnerStore;
  readonly lessons: LessonStore;
  readonly places: PlaceStore;
  readonly setups: SetupStore;
  readonly snapshots: SnapshotStore;
  readonly starts: StartStore;
  readonly upkeep: UpkeepStore;

  constructor(private readonly db: PrismaClient) {
    this.charges = new ChargeStore(db);
    this.classes = new ClassStore(db);
    this.edits = new EditStore(db);
    this.journal = new JournalStore(db);
    this.learners = new LearnerStore(db);
    this.lessons = new LessonStore(db);
    this.places = new PlaceStore(db);
    this.setups = new SetupStore(db);
    this.snapshots = new SnapshotStore(db);
    this.starts = new StartStore(db, this.lessons);
    this.upkeep = new UpkeepStore(db);
  }

  bundle(hash: string): Promise<Bundle> {
    return this.lessons.get(hash);
  }

  async get(id: string): Promise<AttemptRecord | undefined> {
    const found = await this.db.attempt.findUnique({
      where: { id },
      include: {
        steps: true,
        snapshots: { where: { stepId: { startsWith: UNDO } }, select: { stepId: true } },
      },
    });
    if (!found) return undefined;
    const { snapshots, ...row } = found;
    return {
      ...row,
      undoable: snapshots.flatMap(({ stepId }) => stepId?.slice(UNDO.length) ?? []),
      status: row.status as AttemptStatus,
      facts: row.facts as Facts,
      steps: Object.fromEntries(
        row.steps.map(({ stepId, hints, replies, ahead, skipped, solutionShown }) => [
          stepId,
          { hints, ahead, skipped, solutionShown, replies: replies as StepRecord['replies'] },
        ]),
      ),
    };
  }

  /** Those that have waited longest come first. */
  async activeIds(): Promise<string[]> {
    const rows = await this.db.attempt.findMany({
      where: { status: { in: ACTIVE } },
      orderBy: { updatedAt: 'asc' },
      select: { id: true },
    });
    return rows.map(({ id }) => id);
  }

  activeSandboxes(): Promise<Pick<AttemptRecord, 'id' | 'sandboxId'>[]> {
    return this.db.attempt.findMany({
      where: { status: { in: ACTIVE } },
      select: { id: true, sandboxId: true },
    });
  }

  /** Of the attempts made as that member of a class, or else of those made in none. */
  async progress(learner: string, memberId: string | null = null): Promise<Record<string, Progress>> {
    const rows = await this.db.attempt.findMany({
      where: { learner, memberId },
      orderBy: { createdAt: 'asc' },
      include: { steps: { where: { passedAt: { not: null } }, select: { stepId: true } } },
    });
    const progress = new Map<string, Progress>();
    for (const { id, slug, status, finishedAt, steps } of rows) {
      const finished = finishedAt !== null || progress.get(slug)?.finished === true;
      progress.set(slug, {
        attemptId: id,
        passedSteps: steps.length,
        running: ACTIVE.includes(status as AttemptStatus),
        finished,
      });
    }
    return Object.fromEntries(progress);
  }

  async passedSteps(attemptId: string): Promise<string[]> {
    const rows = await this.db.stepProgress.findMany({ where: { attemptId, passedAt: { not: null } } });
    return rows.map(({ stepId }) => stepId);
  }

  async update(id: string, patch: AttemptPatch): Promise<void> {
    await this.db.attempt.update({ where: { id }, data: patch });
  }

  async updateStep(attemptId: string, stepId: string, record: StepRecord): Promise<void> {
    const key = { attemptId, stepId };
    await this.db.stepProgress.upsert({
      where: { attemptId_stepId: key },
      create: { ...key, ...record },
      update: record,
    });
  }

  /** A pass and the snapshot that starts the next step are stored together or not at all. */
  async pass(
    attemptId: string,
    { stepId, ahead }: { stepId: string; ahead: boolean },
    next: string | null,
    snapshot: Snapshot,
  ): Promise<void> {
    const key = { attemptId, stepId };
    const passedAt = new Date();
    await this.db.$transaction([
      this.db.stepProgress.upsert({
        where: { attemptId_stepId: key },
        create: { ...key, passedAt, ahead },
        update: { passedAt, ahead, skipped: false },
      }),
      ...this.snapshots.add(attemptId, next, true, await pack(snapshot)),
      // Not at a save in the middle of a step, which a slow round's older snapshot can still replace.
      this.edits.dropUpTo(attemptId, snapshot.manifest.lastEdit),
      this.db.attempt.update({
        where: { id: attemptId },
        data: { stepId: next, entered: false, finishedAt: next === null ? passedAt : undefined },
      }),
    ]);
  }

  private async keepUndo(
    attemptId: string,
    { stepId, snapshot, replies }: Undo,
    progress: Partial<StepRecord>,
  ): Promise<Writes> {
    const key = { attemptId, stepId };
    const { finishedAt } = await this.db.attempt.findUniqueOrThrow({ where: { id: attemptId } });
    const before: BeforeUndo = { replies, finishedAt: finishedAt && finishedAt.toISOString() };
    const manifest = { ...snapshot.manifest, ...before };
    return [
      ...this.snapshots.add(attemptId, UNDO + stepId, true, await pack({ ...snapshot, manifest })),
      this.edits.dropAll(attemptId),
      this.db.stepProgress.upsert({
        where: { attemptId_stepId: key },
        create: { ...key, ...progress },
        update: progress,
      }),
    ];
  }

  async applySolution(
    attemptId: string,
    { undo, snapshot, replies }: { undo: Undo } & Omit<Undo, 'stepId'>,
    patch: AttemptPatch,
  ): Promise<void> {
    await this.db.$transaction([
      ...(await this.keepUndo(attemptId, undo, { replies })),
      ...this.snapshots.add(attemptId, undo.stepId, false, await pack(snapshot)),
      this.db.attempt.update({ where: { id: attemptId }, data: patch }),
    ]);
  }

  /** `solved` starts the next step, which the patch names. */
  async skip(
    attemptId: string,
    undo: Undo,
    solved: Snapshot,
    patch: AttemptPatch & { stepId: string | null },
  ): Promise<void> {
    const finishedAt = patch.stepId === null ? new Date() : undefined;
    await this.db.$transaction([
      ...(await this.keepUndo(attemptId, undo, { skipped: true })),
      ...this.snapshots.add(attemptId, patch.stepId, true, await pack(solved)),
      this.db.attempt.update({ where: { id: attemptId }, data: { ...patch, finishedAt } }),
    ]);
  }

  /** Makes a step's undo the latest snapshot, and returns the replies that went with it. */
  async undo(
    attemptId: string,
    stepId: string,
    laterSteps: string[],
    patch: AttemptPatch,
  ): Promise<Undo['replies']> {
    const { manifest, writes } = await this.snapshots.backToUndo(attemptId, stepId);
    const { replies, finishedAt } = manifest as BeforeUndo;
    await this.db.$transaction([
      ...writes,
      this.edits.dropAll(attemptId),
      this.reopen(attemptId, [stepId, ...laterSteps]),
      this.db.stepProgress.updateMany({ where: { attemptId, stepId }, data: { replies } }),
      this.db.attempt.update({ where: { id: attemptId }, data: { ...patch, finishedAt } }),
    ]);
    return replies;
  }

  private reopen(attemptId: string, steps: string[]): Prisma.PrismaPromise<unknown> {
    return this.db.stepProgress.updateMany({
      where: { attemptId, stepId: { in: steps } },
      data: { passedAt: null, skipped: false, replies: {} },
    });
  }

  async saveSnapshot(
    attemptId: string,
    stepId: string | null,
    stepStart: boolean,
    snapshot: Snapshot,
  ): Promise<void> {
    await this.db.$transaction(this.snapshots.add(attemptId, stepId, stepStart, await pack(snapshot)));
  }

  latestSnapshot(attemptId: string): Promise<Snapshot | undefined> {
    return this.snapshots.latest(attemptId);
  }

  /** The work as a step began, before the step's own setup. With `null`, the work that finished the lesson. */
  startSnapshot(attemptId: string, stepId: string | null): Promise<Snapshot | undefined> {
    return this.snapshots.startOf(attemptId, stepId);
  }

  keepEarlierFiles(attemptId: string, files: Uint8Array): Promise<void> {
    return this.snapshots.keepEarlierFiles(attemptId, files);
  }

  /** In a changed lesson, a step that takes another's place takes its snapshots too. */
  async moveSteps(
    attemptId: string,
    moves: [string | null, string | null][],
    patch: AttemptPatch,
  ): Promise<void> {
    await this.db.$transaction([
      ...moves.map(([from, to]) => this.snapshots.move(attemptId, from, to)),
      this.db.attempt.update({ where: { id: attemptId }, data: patch }),
    ]);
  }

  /** Makes the start of `stepId` the latest snapshot, and forgets the passes, skips and replies from there on. */
  async rewind(attemptId: string, stepId: string, laterSteps: string[], patch: AttemptPatch): Promise<void> {
    await this.db.$transaction([
      ...(await this.snapshots.backToStart(attemptId, stepId, laterSteps)),
      this.edits.dropAll(attemptId),
      this.reopen(attemptId, [stepId, ...laterSteps]),
      this.db.attempt.update({ where: { id: attemptId }, data: patch }),
    ]);
  }
}
