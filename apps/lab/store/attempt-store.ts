import { groupBy, mapValues } from 'es-toolkit';
import type { Write } from '../../core/attempt/events';
import { recordOf, resultOf } from '../../core/attempt/record';
import { ACTIVE, type AttemptStatus, type Change, type StoredAttempt } from '../../core/attempt/stored';
import type { Facts } from '../../core/fields/facts';
import type { Progress } from '../../core/lesson/summary';
import type { EditStore } from './edit-store';
import type { PrismaClient } from './generated/client';
import { historyOf, stepsOf, WITH_RESULTS } from './journal-store';
import { pack } from './snapshot-packing';
import { type SnapshotStore, UNDO, type Writes } from './snapshot-store';

export class AttemptStore {
  constructor(
    private readonly db: PrismaClient,
    private readonly snapshots: SnapshotStore,
    private readonly edits: EditStore,
  ) {}

  async get(id: string): Promise<StoredAttempt | undefined> {
    const found = await this.db.attempt.findUnique({
      where: { id },
      include: {
        steps: true,
        member: { select: { classId: true } },
        snapshots: { where: { stepId: { startsWith: UNDO } }, select: { stepId: true } },
      },
    });
    if (!found) return undefined;
    const { snapshots, member, ...row } = found;
    return {
      ...row,
      undoable: snapshots.flatMap(({ stepId }) => stepId?.slice(UNDO.length) ?? []),
      status: row.status as AttemptStatus,
      facts: row.facts as Facts,
      steps: stepsOf(row.steps),
      classId: member?.classId,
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
      orderBy: { chosenAt: 'desc' },
      include: WITH_RESULTS,
    });
    return mapValues(
      groupBy(rows, ({ slug }) => slug),
      (own): Progress => {
        const { id, status, steps } = own[0] as (typeof rows)[number];
        const record = [...recordOf(own.map(historyOf), new Date()).values()];
        // A skip that was taken back finished nothing.
        const isOpen = record.some(({ helped, outcome }) => helped && !outcome);
        return {
          attemptId: id,
          passedSteps: steps.filter(({ passedAt }) => passedAt).length,
          running: ACTIVE.includes(status as AttemptStatus),
          finished: own.some(({ finishedAt }) => finishedAt) && !isOpen,
          skippedSteps: resultOf(record).skipped || undefined,
        };
      },
    );
  }

  /** Stores a change whole, unless `settle` or a later server has passed its version. */
  async commit(id: string, version: number, { row, steps, writes, journal }: Change): Promise<void> {
    const { attempt, stepProgress, journalEntry } = this.db;
    const work = await Promise.all(writes.map((write) => this.statementsOf(id, write)));
    await this.db.$transaction([
      attempt.update({
        where: { id, version: { lt: version } },
        data: { ...row, version },
        select: { id: true },
      }),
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
    await this.db.attempt.updateMany({
      where: { id, version: { lt: version } },
      data: { version: version + 1 },
    });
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
