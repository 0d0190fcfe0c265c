import { omit } from 'es-toolkit';
import type { JournalEntry } from '../../core/attempt/journal';
import type { History } from '../../core/attempt/record';
import type { StepProgress } from '../../core/attempt/state';
import type { Prisma, PrismaClient, StepProgress as StepRow } from './generated/client';

/** Commands are counted apart, so that no number of them pushes out a pass or a hint. */
export const KEPT = { commands: 2000, others: 1000 };

const COMMANDS: Prisma.JournalEntryWhereInput = { happening: { path: ['kind'], equals: 'command' } };

export const WITH_HISTORY = { steps: true, journal: { orderBy: { id: 'asc' } } } as const;
/** Enough for all but the time spent, and far less. */
export const WITH_RESULTS = { steps: true, journal: { ...WITH_HISTORY.journal, where: { NOT: COMMANDS } } };

type Row = Prisma.AttemptGetPayload<{ include: typeof WITH_HISTORY }>;

export function stepsOf(rows: StepRow[]): Record<string, StepProgress> {
  return Object.fromEntries(
    rows.map((row) => [row.stepId, omit(row, ['attemptId', 'stepId']) as StepProgress]),
  );
}

export function historyOf({ createdAt, stepId, status, steps, journal }: Row): History {
  const entries = journal.map(({ stepId, at, happening }) => ({ stepId, at, happening }) as JournalEntry);
  return { createdAt, stepId, isRunning: status === 'ready', steps: stepsOf(steps), journal: entries };
}

export class JournalStore {
  constructor(private readonly db: PrismaClient) {}

  /** Every other entry is stored with the change that it tells of. */
  async addCommand(attemptId: string, entry: JournalEntry): Promise<void> {
    await this.db.journalEntry.createMany({ data: { attemptId, ...entry } });
    await this.trim(attemptId, 'commands');
  }

  /** Past the limit, the oldest go. */
  async trim(attemptId: string, kind: keyof typeof KEPT): Promise<void> {
    const where = { attemptId, ...(kind === 'commands' ? COMMANDS : { NOT: COMMANDS }) };
    const surplus = await this.db.journalEntry.findFirst({
      where,
      orderBy: { id: 'desc' },
      skip: KEPT[kind],
      select: { id: true },
    });
    if (surplus) await this.db.journalEntry.deleteMany({ where: { ...where, id: { lte: surplus.id } } });
  }

  async history(id: string): Promise<History> {
    return historyOf(await this.db.attempt.findUniqueOrThrow({ where: { id }, include: WITH_HISTORY }));
  }
}
