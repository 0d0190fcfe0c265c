/**
 * Reads a database that a server is writing to. One long transaction would stall every learner on the embedded
 * database, so each attempt has a short one of its own, and who owns what is read once for all.
 */
import { omit, pick } from 'es-toolkit';
import { Problem } from '../../../core/problem';
import type { Edit, Prisma, PrismaClient, Snapshot } from '../generated/client';
import { WITH_HISTORY } from '../journal-store';
import type { BackupRecord } from './records';

const AT_ONE_MOMENT = { isolationLevel: 'RepeatableRead' } as const;
const MAX_TRIES = 20;

type Place = Pick<Snapshot, 'id' | 'stepId' | 'stepStart' | 'spare'>;
type AttemptRow = Prisma.AttemptGetPayload<{ include: { steps: true; journal: true; misses: true } }>;

/** An attempt at one moment. The newest snapshot comes with it, since that is the one that a save replaces. */
async function readAttempt(
  db: PrismaClient,
  id: string,
): Promise<[AttemptRow | null, Place[], Snapshot | null, Edit[]]> {
  const where = { attemptId: id };
  const select = { id: true, stepId: true, stepStart: true, spare: true } as const;
  const [row, misses, places, newest, edits] = await db.$transaction(
    [
      db.attempt.findUnique({ where: { id }, include: WITH_HISTORY }),
      // Prisma sends all includes at once, and pg warns of a third query on one connection.
      db.miss.findMany({ where }),
      db.snapshot.findMany({ where, orderBy: { id: 'asc' }, select }),
      db.snapshot.findFirst({ where, orderBy: { id: 'desc' } }),
      db.edit.findMany({ where }),
    ],
    AT_ONE_MOMENT,
  );
  return [row && { ...row, misses }, places, newest, edits];
}

function attemptRecord(row: AttemptRow, learner: string): BackupRecord {
  return {
    kind: 'attempt',
    ...omit(row, ['sandboxId', 'cloudId', 'keptFrom', 'version']),
    learner,
    facts: row.facts as Prisma.JsonObject,
    misses: row.misses.map((miss) => omit(miss, ['attemptId'])),
    steps: row.steps.map((step) => ({
      ...omit(step, ['attemptId']),
      replies: step.replies as Prisma.JsonObject,
    })),
    journal: row.journal.map((entry) => ({
      ...pick(entry, ['stepId', 'at']),
      happening: entry.happening as Prisma.JsonObject,
    })),
  };
}

/** Returns false if a snapshot that the attempt needed has gone meanwhile. */
async function* snapshotsOf(
  db: PrismaClient,
  places: Place[],
  newest: Snapshot | null,
): AsyncGenerator<BackupRecord, boolean> {
  for (const { id, ...place } of places) {
    const row = id === newest?.id ? newest : await db.snapshot.findUnique({ where: { id } });
    if (!row && place.spare) continue;
    if (!row) return false;
    const manifest = row.manifest as Prisma.JsonObject;
    yield { kind: 'snapshot', ...omit(row, ['id', 'bytes']), ...place, manifest };
  }
  return true;
}

async function* copyOf(db: PrismaClient, id: string, learner: string): AsyncGenerator<BackupRecord> {
  for (let tries = 0; tries < MAX_TRIES; tries += 1) {
    const [row, places, newest, edits] = await readAttempt(db, id);
    if (!row) return;
    yield attemptRecord(row, learner);
    for (const edit of edits) yield { kind: 'edit', ...omit(edit, ['bytes']) };
    if (yield* snapshotsOf(db, places, newest)) return;
    yield { kind: 'retraction', attemptId: id };
  }
  throw new Problem(`The attempt ${id} was rewound each time that it was copied. Try again.`);
}

export async function* dump(db: PrismaClient): AsyncGenerator<BackupRecord> {
  const [attempts, links, browsers, instructors, classes] = await db.$transaction(
    [
      db.attempt.findMany({ select: { id: true, learner: true, lessonHash: true } }),
      db.privateLink.findMany(),
      db.browser.findMany(),
      db.instructor.findMany({ include: { credentials: true } }),
      db.class.findMany({
        include: { members: { omit: { classId: true } }, messages: { omit: { classId: true } } },
      }),
    ],
    AT_ONE_MOMENT,
  );
  for (const { id, email, createdAt, credentials } of instructors)
    yield { kind: 'instructor', id, email, createdAt, password: credentials[0]?.password ?? null };
  for (const row of classes) yield { kind: 'class', ...row };
  for (const hash of new Set(attempts.map(({ lessonHash }) => lessonHash))) {
    // It can have gone only with all its attempts.
    const lesson = await db.lessonVersion.findUnique({ where: { hash } });
    if (lesson) yield { kind: 'lesson', ...lesson };
  }
  for (const { id, learner } of attempts) yield* copyOf(db, id, learner);
  for (const link of links) yield { kind: 'link', ...link };
  for (const browser of browsers) yield { kind: 'browser', ...browser };
}
