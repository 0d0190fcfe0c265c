import { ACTIVE } from '../../core/attempt/stored';
import type { Prisma, PrismaClient } from './generated/client';

/** What decides whose assignment an attempt is in. */
export interface Belonging {
  id: string;
  learner: string;
  classId?: string;
}

const BELONGING = { id: true, learner: true, member: { select: { classId: true } } } as const;

function belongingOf({ member, ...row }: Prisma.AttemptGetPayload<{ select: typeof BELONGING }>): Belonging {
  return { ...row, classId: member?.classId };
}

export class AssignmentStore {
  constructor(private readonly db: PrismaClient) {}

  /** The id of a server. */
  async holder(key: string): Promise<string | undefined> {
    return (await this.db.assignment.findUnique({ where: { key } }))?.serverId;
  }

  /** By key. */
  async holders(): Promise<Map<string, string>> {
    return new Map((await this.db.assignment.findMany()).map(({ key, serverId }) => [key, serverId]));
  }

  /** False if it is taken. */
  async claim(key: string, serverId: string): Promise<boolean> {
    return (
      (await this.db.assignment.createMany({ data: { key, serverId }, skipDuplicates: true })).count === 1
    );
  }

  async release(key: string, serverId: string): Promise<void> {
    await this.db.assignment.deleteMany({ where: { key, serverId } });
  }

  async belonging(id: string): Promise<Belonging | undefined> {
    const row = await this.db.attempt.findUnique({ where: { id }, select: BELONGING });
    return row ? belongingOf(row) : undefined;
  }

  async classExists(id: string): Promise<boolean> {
    return (await this.db.class.count({ where: { id } })) === 1;
  }

  /** The attempts that have or want a sandbox: of a class, of a learner outside any class, or else all. */
  async active(of?: { classId: string } | { learner: string }): Promise<Belonging[]> {
    const whose = of && ('classId' in of ? { member: of } : { ...of, memberId: null });
    const rows = await this.db.attempt.findMany({
      where: { status: { in: ACTIVE }, ...whose },
      orderBy: { updatedAt: 'asc' },
      select: BELONGING,
    });
    return rows.map(belongingOf);
  }
}
