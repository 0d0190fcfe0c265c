/** What a backup holds, in order: a header, instructors, classes, lesson versions, each attempt followed by its edits and snapshots, links, browsers, and an end. */
import { z } from 'zod';

/** Raise it with any change that an earlier release would misread or drop, and keep reading the earlier ones. */
export const BACKUP_FORMAT = 3;
/** That of the first release. */
const FIRST_FORMAT = 2;

const time = z.iso.datetime().transform((text) => new Date(text));
const json = z.record(z.string(), z.any());
const text = z.string();
const bytes = z.custom<Uint8Array<ArrayBuffer>>((value) => value instanceof Uint8Array);

export const header = z.object({ format: z.int().min(FIRST_FORMAT), version: text, madeAt: time });

const step = z.object({
  stepId: text,
  passedAt: time.nullable(),
  ahead: z.boolean(),
  skipped: z.boolean(),
  solutionShown: z.boolean(),
  hints: z.array(text),
  replies: json,
});

const instructor = z.object({
  kind: z.literal('instructor'),
  id: text,
  email: text,
  createdAt: time,
  /** Its hash. Sessions and invitations stay behind. */
  password: text.nullable(),
});

const taughtClass = z.object({
  kind: z.literal('class'),
  id: text,
  instructorId: text,
  code: text,
  name: text,
  lessons: z.array(text),
  size: z.int(),
  solutions: z.boolean(),
  opensAt: time.nullable(),
  closesAt: time.nullable(),
  createdAt: time,
  members: z.array(
    z.object({
      id: text,
      learner: text,
      name: text,
      joinedAt: time,
      handRaisedAt: time.nullable(),
      dismissed: z.array(text).optional(),
      /** In its place in format 2: every message sent by then is dismissed. */
      readUpTo: time.nullish(),
    }),
  ),
  messages: z.array(z.object({ id: text, memberId: text.nullable(), text, sentAt: time })),
});

export const backupRecord = z.discriminatedUnion('kind', [
  instructor,
  taughtClass,
  z.object({ kind: z.literal('lesson'), hash: text, slug: text, createdAt: time, bundle: bytes }),
  z.object({
    kind: z.literal('attempt'),
    id: text,
    learner: text,
    slug: text,
    lessonHash: text,
    stepId: text.nullable(),
    entered: z.boolean(),
    facts: json,
    status: text,
    failure: text.nullable(),
    notice: text.nullable(),
    createdAt: time,
    updatedAt: time,
    /** Format 2 lacks this and the next. */
    chosenAt: time.optional(),
    damage: z.array(text).default([]),
    finishedAt: time.nullable(),
    clearedAt: time.nullable(),
    memberId: text.nullable(),
    misses: z.array(z.object({ stepId: text, checkId: text, guard: z.boolean() })),
    steps: z.array(step),
    journal: z.array(z.object({ stepId: text.nullable(), at: time, happening: json })),
  }),
  z.object({
    kind: z.literal('snapshot'),
    attemptId: text,
    stepId: text.nullable(),
    stepStart: z.boolean(),
    spare: z.boolean(),
    manifest: json,
    createdAt: time,
    files: bytes,
    cloud: bytes.nullable(),
    earlierFiles: bytes.nullable(),
  }),
  z.object({ kind: z.literal('edit'), attemptId: text, seq: z.int(), job: text, path: text, content: bytes }),
  // The attempt was rewound or deleted while its snapshots were copied. If it still exists, it follows again.
  z.object({ kind: z.literal('retraction'), attemptId: text }),
  z.object({ kind: z.literal('link'), hash: text, learner: text, createdAt: time, sealed: bytes.nullable() }),
  z.object({
    kind: z.literal('browser'),
    hash: text,
    learner: text.nullable(),
    ending: text.nullable(),
    first: z.boolean(),
    since: time,
  }),
]);

export type BackupRecord = z.output<typeof backupRecord>;

export interface Contents {
  attempts: number;
  snapshots: number;
}

/** Counts what a restore would be left with. */
export async function contentsOf(records: AsyncIterable<BackupRecord>): Promise<Contents> {
  const contents = { attempts: 0, snapshots: 0 };
  let beforeLast = { ...contents };
  for await (const { kind } of records) {
    if (kind === 'attempt') beforeLast = { ...contents };
    if (kind === 'attempt') contents.attempts += 1;
    if (kind === 'snapshot') contents.snapshots += 1;
    if (kind === 'retraction') Object.assign(contents, beforeLast);
  }
  return contents;
}
