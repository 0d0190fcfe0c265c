import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { packageRoot } from '../apps/lab/host/installation';
import { openDatabase } from '../apps/lab/store/database';
import { type FragileDisk, fragileDisk } from './support/power-cut';

const program = join(packageRoot, 'test-results', `power-cut-${process.pid}.js`);
/** Two levels that do not exist yet. */
const dataIn = (root: string): string => join(root, 'share', 'tfgarden');

/** A server in miniature, which does as it is told and answers when it has. */
const SERVER = `
  import { adoptInstallation, openInstallation } from './apps/lab/host/installation';
  import { writeWhole } from './apps/lab/host/durable';
  import { backUp, restore } from './apps/lab/store/backup/transfer';
  import { openDatabase } from './apps/lab/store/database';
  import { noteDatabaseServed } from './apps/lab/store/tenancy';
  const dataDir = process.argv[2];
  const onProgress = () => {};
  let db;
  const orders = {
    install: async () => (await openInstallation(dataDir)).id,
    adopt: async (id) => adoptInstallation(await openInstallation(dataDir), id),
    served: (url) => noteDatabaseServed(dataDir, url),
    write: (file) => writeWhole(file, 'whole'),
    open: async () => void (db = await openDatabase({ dataDir, onProgress })),
    close: async () => db?.close(),
    sql: (text) => db.client.$executeRawUnsafe(text),
    backUp: (file) => backUp({ file, dataDir, onProgress }),
    restore: (file) => restore({ file, dataDir: dataDir + '-restored', onProgress }),
  };
  process.on('disconnect', () => process.exit());
  process.on('message', ({ order, value }) =>
    orders[order](value).then((result) => process.send({ result }), (error) => process.send({ error: String(error) })));`;

function serverOn(disk: FragileDisk): (order: string, value?: string) => Promise<unknown> {
  const child = fork(program, [dataIn(disk.root)], { env: disk.env, execArgv: [] });
  const ended = once(child, 'exit').then(() => [{ error: 'The server ended.' }]);
  const tell = async (order: string, value?: string): Promise<unknown> => {
    child.send({ order, value }, () => undefined);
    const [{ result, error }] = (await Promise.race([once(child, 'message'), ended])) as [
      { result?: unknown; error?: string },
    ];
    if (error) throw new Error(error);
    return result;
  };
  onTestFinished(async () => {
    await tell('close').catch(() => undefined);
    child.kill();
    await ended;
  });
  return tell;
}

async function rowsIn(dataDir: string, sql: string): Promise<unknown> {
  expect(existsSync(join(dataDir, 'database')), 'the database is there').toBe(true);
  const progress: string[] = [];
  const { client, close } = await openDatabase({ dataDir, onProgress: (line) => progress.push(line) });
  const rows = await client.$queryRawUnsafe(sql).finally(close);
  expect(progress, 'nothing is created or migrated again').toEqual([]);
  return rows;
}

/** Large enough to be stored out of line. */
const insert = (hash: string): string =>
  `INSERT INTO "LessonVersion" (hash, slug, bundle)
   SELECT '${hash}', 'demo', string_agg(sha256(n::text::bytea), '') FROM generate_series(1, 10000) n`;
const STORED = 'SELECT hash, length(bundle || bundle) / 2 AS bytes FROM "LessonVersion" ORDER BY hash';
const stored = (...hashes: string[]): unknown[] => hashes.map((hash) => ({ hash, bytes: 320_000 }));

beforeAll(() => {
  const stdin = { contents: SERVER, resolveDir: packageRoot };
  buildSync({ stdin, outfile: program, bundle: true, format: 'esm', platform: 'node', packages: 'external' });
});
afterAll(() => rmSync(program, { force: true }));

test('a new database keeps each acknowledged write, from the first on and across a checkpoint', async () => {
  const disk = fragileDisk();
  const tell = serverOn(disk);
  await tell('install');
  await tell('open');
  await tell('sql', insert('a'));
  expect(await rowsIn(dataIn(disk.afterPowerCut()), STORED)).toEqual(stored('a'));

  await tell('sql', insert('b'));
  await tell('sql', 'SELECT pg_switch_wal()::text');
  await tell('sql', 'CHECKPOINT');
  await tell('sql', insert('c'));
  await tell('sql', `DELETE FROM "LessonVersion" WHERE hash = 'a'`);
  expect(await rowsIn(dataIn(disk.afterPowerCut()), STORED)).toEqual(stored('b', 'c'));

  disk.fail();
  await expect(
    tell('sql', insert('d')),
    'a write that cannot be synced is not acknowledged',
  ).rejects.toThrow();
});

test('a database that an earlier release never synced opens with its rows, and then lasts, as do its backup and a restore', async () => {
  const disk = fragileDisk();
  mkdirSync(dataIn(disk.root), { recursive: true });
  const earlier = await PGlite.create(join(dataIn(disk.root), 'database'));
  await earlier.exec(`CREATE SCHEMA earlier; CREATE TABLE earlier.notes AS SELECT 'kept' AS note`);
  await earlier.close();

  const tell = serverOn(disk);
  await tell('install');
  await tell('open');
  await tell('sql', `INSERT INTO "PrivateLink" (learner, hash, sealed) VALUES ('me', 'hash', 'sealed')`);
  await tell('close');
  await tell('backUp', join(disk.root, 'garden.tar.gz'));
  await tell('restore', join(disk.root, 'garden.tar.gz'));

  const after = disk.afterPowerCut();
  expect(await rowsIn(dataIn(after), 'SELECT note FROM earlier.notes')).toEqual([{ note: 'kept' }]);
  expect(readFileSync(join(after, 'garden.tar.gz'))).toEqual(readFileSync(join(disk.root, 'garden.tar.gz')));
  const restored = await rowsIn(`${dataIn(after)}-restored`, 'SELECT learner FROM "PrivateLink"');
  expect(restored).toEqual([{ learner: 'me' }]);
});

test('the installation’s id, its marks and a file written whole last as soon as they are made', async () => {
  const disk = fragileDisk();
  const tell = serverOn(disk);
  const left = (name: string): string | undefined => {
    const file = join(dataIn(disk.afterPowerCut()), name);
    return existsSync(file) ? readFileSync(file, 'utf8').trim() : undefined;
  };
  const id = await tell('install');
  expect.soft(left('installation-id')).toBe(id);
  await tell('write', join(dataIn(disk.root), 'key'));
  expect.soft(left('key')).toBe('whole');
  await tell('served', 'postgresql://db/garden');
  expect.soft(left('served-from-postgresql')).toBe('');
  await tell('served');
  expect.soft(left('served-from-postgresql')).toBeUndefined();
  await tell('adopt', 'site');
  expect.soft([left('installation-id'), left('replica')]).toEqual(['site', '']);
});
