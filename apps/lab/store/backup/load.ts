import { randomUUID } from 'node:crypto';
import { omit } from 'es-toolkit';
import { Problem } from '../../../core/problem';
import { ACTIVE, type AttemptStatus } from '../../../core/attempt/stored';
import type { Prisma, PrismaClient } from '../generated/client';
import { sizeOf } from '../snapshot-packing';
import type { BackupRecord } from './records';
import { RELEASED_NOTICES } from './released-notices';

/** Prisma wants some limit. */
const LONGEST_RESTORE_MS = 7 * 24 * 3_600_000;

export const notEmpty = (): Problem =>
  new Problem(
    'The database already holds learners’ data or instructors. Restore into an empty one: a new folder with --data, or a new database in DATABASE_URL.',
    'conflict',
  );

async function insert(db: Prisma.TransactionClient, record: BackupRecord): Promise<unknown> {
  switch (record.kind) {
    case 'instructor': {
      const { id, email, createdAt, password } = record;
      await db.instructor.createMany({ data: { id, email, createdAt, name: email } });
      const credential = { id: randomUUID(), userId: id, accountId: id, providerId: 'credential', password };
      return db.instructorCredential.createMany({ data: password === null ? [] : credential });
    }
    case 'class': {
      const { members, messages, id: classId } = record;
      await db.class.createMany({ data: omit(record, ['kind', 'members', 'messages']) });
      const data = members.map(({ readUpTo, ...member }) => {
        const read = messages.filter(
          ({ memberId, sentAt }) => (memberId ?? member.id) === member.id && readUpTo && sentAt <= readUpTo,
        );
        return { dismissed: read.map(({ id }) => id), ...member, classId };
      });
      await db.member.createMany({ data });
      return db.message.createMany({ data: messages.map((message) => ({ ...message, classId })) });
    }
    case 'lesson':
      return db.lessonVersion.createMany({ data: omit(record, ['kind']), skipDuplicates: true });
    case 'attempt': {
      const { steps, journal, misses, id: attemptId, chosenAt = record.createdAt } = record;
      // Its sandbox stayed behind. `keptFrom` begins now, so that an old backup does not expire on arrival.
      const status = ACTIVE.includes(record.status as AttemptStatus) ? 'paused' : record.status;
      const notice = RELEASED_NOTICES.get(record.notice) ?? record.notice;
      await db.attempt.createMany({
        data: { ...omit(record, ['kind', 'steps', 'journal', 'misses']), status, notice, chosenAt },
      });
      await db.stepProgress.createMany({ data: steps.map((step) => ({ ...step, attemptId })) });
      await db.miss.createMany({ data: misses.map((miss) => ({ ...miss, attemptId })) });
      return db.journalEntry.createMany({ data: journal.map((entry) => ({ ...entry, attemptId })) });
    }
    case 'snapshot':
      return db.snapshot.createMany({ data: { ...omit(record, ['kind']), bytes: sizeOf(record) } });
    case 'edit':
      return db.edit.createMany({ data: { ...omit(record, ['kind']), bytes: record.content.length } });
    case 'retraction':
      return db.attempt.deleteMany({ where: { id: record.attemptId } });
    case 'link':
      return db.privateLink.createMany({ data: omit(record, ['kind']) });
    case 'browser':
      return db.browser.createMany({ data: omit(record, ['kind']) });
  }
}

/** All or nothing. Snapshots and journal entries take new ids, in their old order. */
export function load(client: PrismaClient, records: AsyncIterable<BackupRecord>): Promise<void> {
  return client.$transaction(
    async (db) => {
      const rows =
        (await db.attempt.count()) + (await db.privateLink.count()) + (await db.instructor.count());
      if (rows > 0) throw notEmpty();
      // A cookie that was ended here must work again if the backup has its data.
      await db.browser.deleteMany();
      for await (const record of records) await insert(db, record);
    },
    { timeout: LONGEST_RESTORE_MS, maxWait: 30_000 },
  );
}
