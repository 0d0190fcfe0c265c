import { readFile } from 'node:fs/promises';
import { PGlite } from '@electric-sql/pglite';
import { expect, test } from 'vitest';
import { packageRoot } from '../../host/installation';
import { RELEASED_NOTICES } from './released-notices';

const KEYS = ['stopped.displaced', 'stopped.gone', 'stopped.left', 'stopped.life', 'notice.madeRoom'];

test('the sentences that the first release stored as reasons become codes, and other notices stay', async () => {
  const db = new PGlite();
  const others = ['You are back at your last save.', null];
  await db.exec('CREATE TABLE "Attempt" (id serial, notice text)');
  for (const notice of [...RELEASED_NOTICES.keys(), ...others])
    await db.query('INSERT INTO "Attempt" (notice) VALUES ($1)', [notice]);
  await db.exec(await readFile(`${packageRoot}/prisma/migrations/0008_notice_keys/migration.sql`, 'utf8'));
  const { rows } = await db.query<{ notice: string }>('SELECT notice FROM "Attempt" ORDER BY id');
  await db.close();
  expect(rows.map(({ notice }) => notice)).toEqual([...KEYS, ...others]);
  expect([...RELEASED_NOTICES.values()]).toEqual(KEYS);
});
