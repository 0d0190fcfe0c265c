import type { Happening } from '../../core/attempt/journal';
import type { Prisma, PrismaClient } from './generated/client';

/** Commands are counted apart, so that no number of them pushes out a pass or a hint. */
export const KEPT = { commands: 2000, others: 1000 };

export interface JournalEntry {
  stepId: string | null;
  at: Date;
  happening: Happening;
}

/** All that is stored of how an attempt went. */
export interface History {
  createdAt: Date;
  finishedAt: Date | null;
  steps: {
    stepId: string;
    passedAt: Date | null;
    ahead: boolean;
    skipped: boolean;
    solutionShown: boolean;
    hints: string[];
  }[];
  /** Oldest first. */
  journal: JournalEntry[];
}

const COMMANDS: Prisma.JournalEntryWhereInput = { happening: { path: ['kind'], equals: 'command' } };

export const WITH_HISTORY = { steps: true, journal: { orderBy: { id: 'asc' } } } as const;

export function historyOf(row: Prisma.AttemptGetPayload<{ include: typeof WITH_HISTORY }>): History {
  const { createdAt, finishedAt, steps } = row;
  const journal = row.journal.map(({ stepId, at, happening }) => ({
    stepId,
    at,
    happening: happening as Happening,
  }));
  return { createdAt, finishedAt, steps, journal };
}

export class JournalStore {
  constructor(private readonly db: PrismaClient) {}

  /** Past the limit, the oldest go. */
  async add(attemptId: string, entry: JournalEntry): Promise<void> {
    await this.db.journalEntry.createMany({ data: { attemptId, ...entry } });
    const command = entry.happening.kind === 'command';
    const where = { attemptId, ...(command ? COMMANDS : { NOT: COMMANDS }) };
    const surplus = await this.db.journalEntry.findFirst({
      where,
      orderBy: { id: 'desc' },
      skip: command ? KEPT.commands : KEPT.others,
      select: { id: true },
    });
    if (surplus) await this.db.journalEntry.deleteMany({ where: { ...where, id: { lte: surplus.id } } });
  }

  async history(attemptId: string): Promise<History> {
    return historyOf(
      await this.db.attempt.findUniqueOrThrow({ where: { id: attemptId }, include: WITH_HISTORY }),
    );
  }
}
