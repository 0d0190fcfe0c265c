import type { Write } from '../../core/attempt/events';
import type { StepProgress } from '../../core/attempt/state';
import { ACTIVE, type AttemptStatus, type Change, type StoredAttempt } from '../../core/attempt/stored';
import type { Bundle } from '../../core/lesson/bundle';
import type { Facts } from '../../core/lesson/facts';
import type { Progress } from '../../core/views';
import { ChargeStore } from './charge-store';
import { ClassStore } from './class-store';
import { EditStore } from './edit-store';
import type { PrismaClient } from './generated/client';
import { JournalStore } from './journal-store';
import { LearnerStore } from './learner-store';
import { LessonStore } from './lesson-store';
import { PlaceStore } from './place-store';
import { SetupStore } from './setup-store';
import { pack } from './snapshot-packing';
import { SnapshotStore, UNDO, type Writes } from './snapshot-store';
import { StartStore } from './start-store';
import { UpkeepStore } from './upkeep-store';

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

  async get(id: string): Promise<StoredAttempt | undefined> {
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
        row.steps.map(({ stepId, hints, replies, passedAt, ahead, skipped, solutionShown }) => [
          stepId,
          { hints, passedAt, ahead, skipped, solutionShown, replies: replies as StepProgress['replies'] },
        ]),
      ),
    };
  }

  /** Those that have a sandbox come first, and then those that have waited longest. */
  async activeIds(): Promise<string[]> {
    const rows = await this.db.attempt.findMany({
      where: { status: { in: ACTIVE } },
      orderBy: [{ status: 'asc' }, { updatedAt: 'asc' }],
      select: { id: true },
    });
    return rows.map(({ id }) => id);
  }

  activeSandboxes(): Promise<Pick<StoredAttempt, 'id' | 'sandboxId'>[]> {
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

  /** Stores a change whole, unless `settle` or a later server has passed its version. */
  async commit(id: string, version: number, { row, steps, writes, journal }: Change): Promise<void> {
    const { attempt, stepProgress, journalEntry } = this.db;
    const work = await Promise.all(writes.map((write) => this.statementsOf(id, write)));
    await this.db.$transaction([
      attempt.update({ where: { id, version: { lt: version } }, data: { ...row, version }, select: { id: true } }),
      ...Object.entries(steps).map(([stepId, step]) =>
        stepProgress.upsert({
          where: { attemptId_stepId: { attemptId: id, stepId } },
          create: { attemptId: id, stepId, ...step },
          update: step,
        }),
      ),
      ...work.flat(),
      ...journal.map((entry) => journalEntry.createMany({ data: { attemptId: id, ...entry } })),
    ]);
  }

  /** Whether a commit whose answer was lost has landed. If it has not, it never will, and uses up the next version too. */
  async settle(id: string, version: number): Promise<boolean> {
    await this.db.attempt.updateMany({ where: { id, version: { lt: version } }, data: { version: version + 1 } });
    return (await this.db.attempt.count({ where: { id, version } })) > 0;
  }

  private async statementsOf(id: string, write: Write): Promise<Writes> {
    const { snapshots, edits } = this;
    switch (write.kind) {
      case 'begin':
      case 'save':
        return snapshots.add(id, write.stepId, write.kind === 'begin', await pack(write.snapshot));
      case 'set-aside':
        return snapshots.setAside(id, write.files);
      case 'keep-undo':
        return snapshots.keepUndo(id, write.stepId, write.snapshot, write);
      case 'back-to-undo':
        return snapshots.backToUndo(id, write.stepId);
      case 'back-to-start':
        return snapshots.backToStart(id, write.stepId, write.later);
      case 'move-step':
        return [snapshots.move(id, write.from, write.to)];
      case 'edit':
        return edits.add(id, write.seq, write.edit);
      case 'drop-edits':
        return [edits.drop(id, write.upTo)];
    }
  }
}
