/** The store's tests, each on both databases. They share one file because making a database takes seconds. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { storeOn } from '../apps/lab/store/store';
import { backUp } from '../apps/lab/store/backup/transfer';
import { openDatabase } from '../apps/lab/store/database';
import { startEmbedded } from '../apps/lab/store/embedded';
import { backupTests } from './store/backup';
import { classTests } from './store/classes';
import { commitTests } from './store/commits';
import { cookieTests } from './store/cookies';
import { editTests } from './store/edits';
import type { Subject } from './store/fixtures';
import { learnerTests } from './store/learners';
import { releasedTests, writeReleasedDatabase } from './store/released';
import { snapshotTests } from './store/snapshots';
import { tableTests } from './store/tables';
import { upkeepTests } from './store/upkeep';
import { startPostgres } from './support/postgres';

const closers: (() => Promise<void>)[] = [];
const pglite = {} as Subject;
const postgresql = {} as Subject;

async function open(subject: Subject, prepare: (dataDir: string) => Promise<string | undefined>) {
  const dataDir = await mkdtemp(join(tmpdir(), 'tfgarden-store-'));
  closers.push(() => rm(dataDir, { recursive: true, force: true }));
  const url = await prepare(dataDir);
  const { client, close } = await openDatabase({ dataDir, url, onProgress: () => undefined });
  closers.push(close);
  Object.assign(subject, { client, store: storeOn(client), dataDir, url });
}

beforeAll(async () => {
  await Promise.all([
    open(pglite, async (dataDir) => {
      const server = await startEmbedded(dataDir, () => undefined);
      await writeReleasedDatabase(pglite, server.url).finally(server.stop);
      return undefined;
    }),
    open(postgresql, async () => {
      const server = await startPostgres();
      closers.push(server.close);
      await server.query(`ALTER DATABASE postgres SET timezone = 'America/Los_Angeles'`);
      await writeReleasedDatabase(postgresql, server.url);
      return server.url;
    }),
  ]);
});

afterAll(async () => {
  for (const close of closers.reverse()) await close();
});

// The released rows come first, since the later tests empty both databases.
describe.each([
  ['PGlite', pglite],
  ['PostgreSQL', postgresql],
])('release 0.1.0, on %s', (_name, subject) => releasedTests(subject));

describe.each([
  ['PGlite', pglite, postgresql],
  ['PostgreSQL', postgresql, pglite],
])('on %s', (_name, subject, other) => {
  describe('tables', () => tableTests(subject));
  describe('commits', () => commitTests(subject));
  describe('learners', () => learnerTests(subject));
  describe('cookies', () => cookieTests(subject));
  describe('classes', () => classTests(subject));
  describe('snapshots', () => snapshotTests(subject));
  describe('edits', () => editTests(subject));
  describe('upkeep', () => upkeepTests(subject));
  describe('a backup, restored to the other database', () => backupTests(subject, other));
});

test('the embedded database is of the major version whose folders release 0.1.0 made', async () => {
  const [row] = await pglite.client.$queryRaw<{ server_version: string }[]>`SHOW server_version`;
  expect(row?.server_version).toMatch(/^19\./);
});

describe('a server on PostgreSQL', () => {
  const onProgress = () => undefined;
  async function serve(installation: string, url = postgresql.url) {
    const dataDir = await mkdtemp(join(tmpdir(), 'tfgarden-store-'));
    closers.push(() => rm(dataDir, { recursive: true, force: true }));
    return { dataDir, ...(await openDatabase({ dataDir, url, installation, onProgress })) };
  }

  test('keeps another installation out until it stops', async () => {
    const first = await serve('first');
    await expect(serve('second')).rejects.toThrow('another installation (first)');
    await first.close();
    await (await vi.waitFor(() => serve('second'), 30_000)).close();
  });

  test('leaves a data folder that is not backed up without DATABASE_URL', async () => {
    const { dataDir, close } = await vi.waitFor(() => serve('first'), 30_000);
    await close();
    await expect(backUp({ file: join(dataDir, 'backup'), dataDir, onProgress })).rejects.toThrow(
      'last kept in PostgreSQL',
    );
  });
});
