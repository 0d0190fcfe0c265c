import { readFile } from 'node:fs/promises';
import { PGlite } from '@electric-sql/pglite';
import { expect, test } from 'vitest';
import { packageRoot } from '../host/installation';
import { MADE_ROOM, REASONS } from './reasons';

const RELEASED = [
  'You started another lesson, so this one was saved and paused to make room. Resume whenever you like.',
  'This page was closed while you waited, so your turn went to someone else. Resume to join the queue again.',
  'Your turn was given up, and nothing is lost. Resume to join the queue again.',
  'The sandbox reached the longest time that one may run. Your work is saved: resume to carry on in a new one.',
  'To make room for this lesson, the sandbox that you used least recently was saved and paused.',
];

test('the sentences that the first release stored as reasons become codes, and other notices stay', async () => {
  const db = new PGlite();
  const others = ['You are back at your last save.', null];
  await db.exec('CREATE TABLE "Attempt" (id serial, notice text)');
  for (const notice of [...RELEASED, ...others])
    await db.query('INSERT INTO "Attempt" (notice) VALUES ($1)', [notice]);
  await db.exec(await readFile(`${packageRoot}/prisma/migrations/0008_notice_keys/migration.sql`, 'utf8'));
  const { rows } = await db.query<{ notice: string }>('SELECT notice FROM "Attempt" ORDER BY id');
  await db.close();
  expect(rows.map(({ notice }) => notice)).toEqual([...Object.values(REASONS), MADE_ROOM, ...others]);
});
