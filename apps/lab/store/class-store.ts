import { randomUUID } from 'node:crypto';
import { chunk, pick } from 'es-toolkit';
import type { History } from '../../core/attempt/record';
import type { AttemptStatus } from '../../core/attempt/stored';
import type { ClassSettings } from '../../core/classes/settings';
import type { Class, Member, Message, Miss, PrismaClient } from './generated/client';
import { historyOf, WITH_HISTORY, WITH_RESULTS } from './journal-store';

export type { Class as ClassRecord, Member as MemberRecord, Message as MessageRecord };
export type MissRecord = Omit<Miss, 'attemptId'>;

export interface AttemptOutline extends History {
  id: string;
  memberId: string | null;
  slug: string;
  status: AttemptStatus;
  damage: string[];
  chosenAt: Date;
  updatedAt: Date;
}

export interface StoredClass {
  record: Class;
  /** Each list is oldest first. */
  members: Member[];
  messages: Message[];
  attempts: AttemptOutline[];
}

export interface AttemptStory extends History {
  id: string;
  memberId: string | null;
  lessonHash: string;
  misses: MissRecord[];
}

export const MESSAGES_KEPT = 2000;
/** So that a report never holds the embedded database for long. */
const STORIES_AT_ONCE = 20;

export class ClassStore {
  constructor(private readonly db: PrismaClient) {}

  /** If there is one with that id already, it gives that. */
  async create(
    instructorId: string,
    code: string,
    { id = randomUUID(), ...settings }: ClassSettings & { id?: string },
  ): Promise<Class> {
    await this.db.class.createMany({ data: { ...settings, id, instructorId, code }, skipDuplicates: true });
    return this.db.class.findUniqueOrThrow({ where: { id } });
  }

  update(id: string, settings: Partial<ClassSettings>): Promise<Class> {
    return this.db.class.update({ where: { id }, data: settings });
  }

  /** Newest first. */
  async taughtBy(instructorId: string): Promise<{ record: Class; memberCount: number }[]> {
    const rows = await this.db.class.findMany({
      where: { instructorId },
      orderBy: { createdAt: 'desc' },
      include: { _count: { select: { members: true } } },
    });
    return rows.map(({ _count, ...record }) => ({ record, memberCount: _count.members }));
  }

  /** In the order of joining. */
  joinedBy(learner: string): Promise<(Member & { class: Class })[]> {
    return this.db.member.findMany({
      where: { learner },
      orderBy: { joinedAt: 'asc' },
      include: { class: true },
    });
  }

  async idByCode(code: string): Promise<string | undefined> {
    return (await this.db.class.findUnique({ where: { code }, select: { id: true } }))?.id;
  }

  /** All that a board needs, in the same few queries for a class of any size. */
  async load(id: string): Promise<StoredClass | undefined> {
    const row = await this.db.class.findUnique({
      where: { id },
      include: {
        members: { orderBy: { joinedAt: 'asc' } },
        messages: { orderBy: { sentAt: 'asc' }, take: -MESSAGES_KEPT },
      },
    });
    if (!row) return undefined;
    const { members, messages, ...record } = row;
    return { record, members, messages, attempts: await this.outlines({ classId: id }) };
  }

  async outlines(member: { classId: string } | { id: string }): Promise<AttemptOutline[]> {
    const rows = await this.db.attempt.findMany({ where: { member }, include: WITH_RESULTS });
    return rows.map((row) => ({
      ...historyOf(row),
      ...pick(row, ['id', 'memberId', 'slug', 'damage', 'chosenAt', 'updatedAt']),
      status: row.status as AttemptStatus,
    }));
  }

  /** The attempts and the messages of the others become that member's. */
  async mergeMembers(memberId: string, others: string[]): Promise<void> {
    const move = { where: { memberId: { in: others } }, data: { memberId } };
    await this.db.$transaction([
      this.db.attempt.updateMany(move),
      this.db.message.updateMany(move),
      this.db.member.deleteMany({ where: { id: { in: others } } }),
    ]);
  }

  /** The class's attempts at a lesson, oldest first. */
  async *stories(classId: string, slug: string): AsyncGenerator<AttemptStory> {
    const orderBy = { createdAt: 'asc' } as const;
    const all = await this.db.attempt.findMany({
      where: { slug, member: { classId } },
      orderBy,
      select: { id: true },
    });
    for (const some of chunk(all, STORIES_AT_ONCE)) {
      const rows = await this.db.attempt.findMany({
        where: { id: { in: some.map(({ id }) => id) } },
        orderBy,
        include: { ...WITH_HISTORY, misses: true },
      });
      for (const row of rows) yield { ...row, ...historyOf(row) };
    }
  }

  addMember(classId: string, learner: string, name: string): Promise<Member> {
    return this.db.member.create({ data: { classId, learner, name } });
  }

  async updateMember(
    id: string,
    data: Partial<Pick<Member, 'name' | 'handRaisedAt' | 'dismissed'>>,
  ): Promise<void> {
    await this.db.member.updateMany({ where: { id }, data });
  }

  addMessages(data: Omit<Message, 'id'>[]): Promise<Message[]> {
    return this.db.message.createManyAndReturn({ data });
  }

  async addMisses(attemptId: string, misses: MissRecord[]): Promise<void> {
    await this.db.miss.createMany({
      data: misses.map((miss) => ({ ...miss, attemptId })),
      skipDuplicates: true,
    });
  }

  /** Their attempts go with them. */
  async removeMembers(ids: string[]): Promise<void> {
    await this.db.member.deleteMany({ where: { id: { in: ids } } });
  }

  async remove(classId: string): Promise<void> {
    await this.db.class.deleteMany({ where: { id: classId } });
  }
}
