import { randomUUID } from 'node:crypto';
import { beforeEach } from 'vitest';
import type { Bundle } from '../../apps/core/lesson/bundle';
import { linkHash, newSecret } from '../../apps/lab/learners/private-link';
import type { Snapshot } from '../../apps/core/snapshot';
import type { Store } from '../../apps/lab/store/store';
import type { Database } from '../../apps/lab/store/database';
import { TABLES } from '../../apps/lab/store/tables';
import { begin, commit, pass, save, update } from './changes';

/** Filled in before the first test runs. */
export interface Subject {
  client: Database['client'];
  store: Store;
  dataDir: string;
  url?: string;
}

export const bundle = {
  slug: 'demo',
  lesson: { guards: [], steps: [{ id: 'fix' }, { id: 'tidy' }, { id: 'prove' }] },
} as unknown as Bundle;

export const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000);

/** As if a server had run on each of so many days, up to today. */
export const servedFor = (client: Subject['client'], days: number) =>
  client.servedDay.createMany({
    data: Array.from({ length: days }, (_, ago) => ({ day: daysAgo(ago) })),
    skipDuplicates: true,
  });

export function work(files: string | Uint8Array): Snapshot {
  const manifest = { format: 1, images: { workspace: 'w', cloud: 'c' }, facts: {}, entered: true } as const;
  return { manifest, files: new Uint8Array(Buffer.from(files)), cloud: new Uint8Array([0, 255]) };
}

export const textOf = (snapshot?: Snapshot) => snapshot && Buffer.from(snapshot.files).toString();

/** Gives the id of a stopped one. */
export async function newAttempt(store: Store, learner: string, lesson = bundle) {
  const { id } = await store.starts.create({ id: randomUUID(), learner }, lesson);
  await update(store, id, { status: 'paused' });
  return id;
}

/** An attempt that has passed its first step, and has saved twice since. */
export async function halfDone({ store }: Subject, learner = 'me') {
  const id = await newAttempt(store, learner);
  await begin(store, id, 'fix', work('starter'));
  await pass(store, id, 'fix', work('fixed'));
  await save(store, id, 'tidy', work('older'));
  await save(store, id, 'tidy', work('latest'));
  return id;
}

/** A class of one, who has an attempt in it. */
export async function taughtClass({ client, store }: Subject, learner = 'member') {
  const { id: instructorId } = await client.instructor.upsert({
    where: { id: 'teacher' },
    create: { id: 'teacher', email: 'teacher@example.org', name: 'teacher@example.org' },
    update: {},
  });
  const settings = {
    name: 'Tuesday',
    lessons: ['demo'],
    size: 5,
    solutions: false,
    opensAt: daysAgo(1),
    closesAt: null,
  };
  const { id: classId } = await store.classes.create(instructorId, `code of ${learner}`, settings);
  const { id: memberId } = await store.classes.addMember(classId, learner, '美咲');
  await store.classes.addMessages(
    [null, memberId].map((to) => ({ classId, memberId: to, text: 'Hello', sentAt: new Date() })),
  );
  const { id } = await store.starts.create(
    { id: randomUUID(), learner, member: { id: memberId, classId } },
    bundle,
  );
  await update(store, id, { status: 'ended' });
  await begin(store, id, 'fix', work('starter'));
  await commit(store, id, { journal: [{ stepId: 'fix', at: new Date(), happening: { kind: 'pass' } }] });
  await store.classes.addMisses(id, [{ stepId: 'fix', checkId: 'quiet', guard: false }]);
  return { classId, id };
}

/** Two models have a newer name than their tables, which older replicas still use. */
const MAPPED: Record<string, string> = { Assignment: 'Charge', Lease: 'Place' };
export const STORED_NAMES = Object.keys(TABLES)
  .map((model) => MAPPED[model] ?? model)
  .sort();

export async function empty({ client }: Subject) {
  await client.$executeRawUnsafe(`TRUNCATE "${STORED_NAMES.join('", "')}"`);
}

export function startEmpty(...subjects: Subject[]) {
  beforeEach(async () => void (await Promise.all(subjects.map(empty))));
}

/** Gives its secret. */
export async function makeLink({ store }: Subject, learner: string) {
  const secret = newSecret();
  await store.learners.relink({ learner, browser: learner, link: linkHash(secret) });
  return secret;
}
