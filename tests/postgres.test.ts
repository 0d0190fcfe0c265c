import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { packageRoot } from '../apps/lab/host/installation';
import { runProgram } from '../apps/lab/host/programs';
import { backUp, restore } from '../apps/lab/store/backup/transfer';
import { openDatabase } from '../apps/lab/store/database';
import { appliedMigrations, knownMigrations, migrate, tryDatabase } from '../apps/lab/store/migrate';
import { Roster } from '../apps/lab/store/roster';
import { behindPgBouncer } from './support/pgbouncer';
import { startPostgres, type TestPostgres } from './support/postgres';

const scratch = mkdtempSync(join(tmpdir(), 'tfgarden-postgres-test-'));
const newFolder = (): string => mkdtempSync(join(scratch, 'data-'));
const pem = (name: string): string => readFileSync(join(scratch, name), 'utf8');
const onProgress = (): void => undefined;
const MIGRATION_LOCK = 72707371;
let plain: TestPostgres;
let secure: TestPostgres;
let impostor: TestPostgres;

/** Starts as a server does, stores a row in a transaction, and stops. Returns what it said. */
async function serve(url: string, replica?: string, said: string[] = []): Promise<string[]> {
  const options = { dataDir: newFolder(), url, installation: 'test', replica };
  const { client, close } = await openDatabase({ ...options, onProgress: (line) => said.push(line) });
  const data = { hash: crypto.randomUUID(), learner: crypto.randomUUID(), sealed: new Uint8Array([1]) };
  await client.$transaction((transaction) => transaction.privateLink.create({ data })).finally(close);
  return said;
}

async function session(url: string, sql: string): Promise<pg.Client> {
  const client = new pg.Client({ connectionString: url }).on('error', () => undefined);
  await client.connect();
  onTestFinished(() => client.end());
  await client.query(sql);
  return client;
}

/** It names localhost, and not 127.0.0.1. Without a signer, it is an authority. */
async function certificate(name: string, signer?: string): Promise<{ cert: string; key: string }> {
  const openssl = (args: string): Promise<unknown> =>
    runProgram('openssl', args.split(' '), { cwd: scratch });
  const request = `req -newkey rsa:2048 -nodes -subj /CN=${name} -keyout ${name}.key`;
  if (signer) {
    writeFileSync(join(scratch, 'names'), 'subjectAltName=DNS:localhost\n');
    await openssl(`${request} -out ${name}.csr`);
    await openssl(
      `x509 -req -in ${name}.csr -CA ${signer}.crt -CAkey ${signer}.key -set_serial 1 -extfile names -out ${name}.crt`,
    );
  } else await openssl(`${request} -x509 -out ${name}.crt`);
  return { cert: pem(`${name}.crt`), key: pem(`${name}.key`) };
}

beforeAll(async () => {
  const [unrelated, ours] = [await certificate('unrelated'), await certificate('ours')];
  // As providers publish them: many authorities in one file.
  writeFileSync(join(scratch, 'bundle.crt'), unrelated.cert + ours.cert);
  plain = await startPostgres();
  secure = await startPostgres(await certificate('server', 'ours'));
  impostor = await startPostgres(await certificate('impostor', 'unrelated'));
});

afterAll(async () => {
  for (const server of [plain, secure, impostor]) await server?.close();
  rmSync(scratch, { recursive: true, force: true });
});

describe('TLS', () => {
  const withSettings = (url: string, host: string, settings: string): string =>
    `${url.replace('127.0.0.1', host)}?${settings.replace(/\w+\.crt/, (name) => encodeURIComponent(join(scratch, name)))}`;

  test.each([
    ['127.0.0.1', 'sslmode=require'],
    ['127.0.0.1', 'sslmode=prefer'],
    ['127.0.0.1', 'sslmode=no-verify'],
    ['127.0.0.1', 'sslmode=require&uselibpqcompat=true'],
    ['127.0.0.1', 'sslmode=require&sslrootcert=ours.crt'],
    ['127.0.0.1', 'sslmode=verify-ca&sslrootcert=ours.crt'],
    ['localhost', 'sslmode=verify-full&sslrootcert=bundle.crt'],
  ])('%s with %s is migrated and served', async (host, settings) => {
    const said = await serve(withSettings(await secure.newDatabase(), host, settings));
    expect(said).toEqual(['Applying database migrations']);
  });

  test.each([
    ['localhost', 'sslmode=verify-full', 'sslrootcert=FILE'],
    ['localhost', 'sslmode=verify-ca', 'sslrootcert=FILE'],
    ['localhost', 'sslrootcert=system', 'sslrootcert=FILE'],
    ['localhost', 'sslmode=require&sslaccept=strict', 'sslrootcert=FILE'],
    ['localhost', 'sslmode=require&sslrootcert=unrelated.crt', 'sslrootcert=FILE'],
    ['127.0.0.1', 'sslmode=verify-full&sslrootcert=ours.crt', 'does not match'],
    ['localhost', 'sslmode=verify-full&sslrootcert=missing.crt', /Cannot use the database.*missing\.crt/],
    ['localhost', '', 'If it takes only TLS'],
  ])('%s with "%s" is refused, with the reason', async (host, settings, reason) => {
    await expect(serve(withSettings(secure.url, host, settings))).rejects.toThrow(reason);
  });

  test('require never falls back to plain text', async () => {
    await expect(serve(`${plain.url}?sslmode=require`)).rejects.toThrow('does not support SSL');
  });

  test('the replicas’ roster takes sslmode=require', async () => {
    const url = `${await secure.newDatabase()}?sslmode=require`;
    await serve(url, 'one');
    const roster = new Roster(url, 'one');
    expect(await roster.installation('site')).toBe('site');
    await roster.leave();
  });

  test('a backup and a restore take sslmode=require', async () => {
    const [from, to] = [await secure.newDatabase(), await secure.newDatabase()];
    await serve(`${from}?sslmode=require`);
    const transfer = { file: join(scratch, 'backup'), dataDir: newFolder(), onProgress };
    await backUp({ ...transfer, url: `${from}?sslmode=require` });
    await restore({ ...transfer, url: `${to}?sslmode=require` });
    expect(await secure.query('SELECT 1 FROM "PrivateLink"', [], to)).toHaveLength(1);
  });

  test('verify-full holds for every connection of a start, whichever one meets the wrong server', async () => {
    const { password } = new URL(secure.url);
    await impostor.query('CREATE ROLE watcher SUPERUSER LOGIN PASSWORD $$watcher$$');
    await impostor.query(`ALTER ROLE garden PASSWORD '${password}'`);
    const watching = Object.assign(new URL(impostor.url), { username: 'watcher', password: 'watcher' }).href;
    let [count, wrong] = [0, 0];
    const junction = createServer((socket) => {
      const onward = connect(++count === wrong ? impostor.port : secure.port, '127.0.0.1');
      socket.on('error', () => onward.destroy()).pipe(onward);
      onward.on('error', () => socket.destroy()).pipe(socket);
    });
    await once(junction.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void junction.close());

    do {
      [count, wrong] = [0, wrong + 1];
      const url = new URL(await secure.newDatabase());
      const name = url.pathname.slice(1);
      await impostor.query(`CREATE DATABASE ${name}`, [], watching);
      url.port = `${(junction.address() as AddressInfo).port}`;
      await serve(withSettings(url.href, 'localhost', 'sslmode=verify-full&sslrootcert=ours.crt')).catch(
        String,
      );
      const visits = 'SELECT numbackends + sessions AS visits FROM pg_stat_database WHERE datname = $1';
      expect(await impostor.query(visits, [name], watching), `connection ${wrong}`).toEqual([
        { visits: '0' },
      ]);
    } while (count >= wrong);
    expect(wrong).toBeGreaterThan(2);
  });
});

describe('migrations', () => {
  test('go into the schema of the URL, and Prisma agrees with the result and its record', async () => {
    const url = `${await plain.newDatabase()}?schema=Garden`;
    await serve(url);
    const options = { cwd: packageRoot, env: { ...process.env, DATABASE_URL: url, CHECKPOINT_DISABLE: '1' } };
    const byPrisma = `${await plain.newDatabase()}?schema=Garden`;
    await runProgram('node_modules/.bin/prisma', ['migrate', 'deploy'], {
      ...options,
      env: { ...options.env, DATABASE_URL: byPrisma },
    });
    for (const sql of [
      'SELECT migration_name, checksum, applied_steps_count FROM "Garden"._prisma_migrations ORDER BY 1',
      `SELECT table_name, column_name, udt_name, character_maximum_length, is_nullable, column_default
       FROM information_schema.columns WHERE table_schema = 'Garden' ORDER BY 1, 2`,
    ])
      expect(await plain.query(sql, [], url)).toEqual(await plain.query(sql, [], byPrisma));
    expect(await serve(byPrisma)).toEqual([]);
  });

  test('leave another program’s tables alone', async () => {
    const url = await plain.newDatabase();
    await plain.query('CREATE TABLE orders ()', [], url);
    for (const start of [tryDatabase, serve]) await expect(start(url)).rejects.toThrow('not tfgarden’s');
  });

  test('need a user who may make tables, which doctor finds without making any', async () => {
    const url = await plain.newDatabase();
    await plain.query(
      "CREATE ROLE guest LOGIN PASSWORD 'pw'; REVOKE CREATE ON SCHEMA public FROM PUBLIC",
      [],
      url,
    );
    const guest = Object.assign(new URL(url), { username: 'guest', password: 'pw' }).href;
    for (const start of [tryDatabase, serve]) await expect(start(guest)).rejects.toThrow('OWNER TO');
    await tryDatabase(url);
    expect(await plain.query("SELECT 1 FROM pg_tables WHERE schemaname = 'public'", [], url)).toEqual([]);
  });

  test('are undone together if one fails, and run again once the cause is gone', async () => {
    const url = await plain.newDatabase();
    await plain.query('CREATE VIEW "PrivateLink" AS SELECT 1', [], url);
    await expect(serve(url)).rejects.toThrow(/could not be migrated.*already exists/);
    expect(await appliedMigrations(url)).toEqual([]);
    await plain.query('DROP VIEW "PrivateLink"', [], url);
    await serve(url);
  });

  test('say that a table is locked, and go on once it is free', async () => {
    const url = await plain.newDatabase();
    await serve(url);
    await plain.query(`DELETE FROM _prisma_migrations WHERE migration_name = '0003_storage'`, [], url);
    const reader = await session(url, 'BEGIN; SELECT 1 FROM "Attempt"');
    const said: string[] = [];
    const serving = serve(url, undefined, said);
    await vi.waitFor(() => expect(said.join()).toContain('a long transaction'), 30_000);
    await reader.query('COMMIT');
    await serving;
  });
});

describe('behind PgBouncer', () => {
  const pooled = async (settings: Record<string, string | number> = {}): Promise<string> =>
    behindPgBouncer(await plain.newDatabase(), { pool_mode: 'transaction', ...settings });

  test('a lone server works on a pool of one, and leaves no lock in it', async () => {
    const url = await pooled({ default_pool_size: 1 });
    expect(await serve(url)).toEqual([
      expect.stringContaining('transaction pooler'),
      'Applying database migrations',
    ]);
    await serve(url);
    expect(await plain.query(`SELECT 1 FROM pg_locks WHERE locktype = 'advisory'`, [], url)).toEqual([]);
  });

  test('starts that come together migrate once', async () => {
    const url = await pooled();
    const said = await Promise.all([serve(url), serve(url), serve(url)]);
    expect(said.flat().filter((line) => line.startsWith('Applying'))).toHaveLength(1);
    expect(await appliedMigrations(url)).toHaveLength((await knownMigrations()).length);
  });

  test('a lock that an earlier release left in the pool is named, with a way out that works', async () => {
    const url = await pooled();
    // The open transaction keeps that backend from the start, as any busy client of the pool would.
    await session(url, `BEGIN; SELECT pg_advisory_lock(${MIGRATION_LOCK})`);
    const said: string[] = [];
    const serving = serve(url, undefined, said);
    await vi.waitFor(() => expect(said.join()).toContain('holds the migration lock'), 30_000);
    await expect(migrate(url, onProgress, 0)).rejects.toThrow('Gave up waiting');
    await plain.query(String(/SELECT pg_terminate_backend\(\d+\)/.exec(said.join())));
    await serving;
  });

  test('a pool with no connection to spare ends the start, with the reason', async () => {
    const url = await pooled({ default_pool_size: 1, query_wait_timeout: 0 });
    await session(url, 'BEGIN');
    await expect(serve(url)).rejects.toThrow('has a connection to spare');
  });

  test.each([0, 1])('replicas are refused (server_round_robin = %i)', async (server_round_robin) => {
    const url = await pooled({ server_round_robin });
    const clients = [await session(url, 'BEGIN'), await session(url, 'BEGIN')];
    for (const client of clients) await client.query('COMMIT');
    await expect(serve(url, 'one')).rejects.toThrow('direct address of PostgreSQL');
  });

  test('session pooling is not taken for transaction pooling, and statement pooling is refused', async () => {
    expect(await serve(await pooled({ pool_mode: 'session' }), 'one')).toEqual([
      'Applying database migrations',
    ]);
    await expect(serve(await pooled({ pool_mode: 'statement' }))).rejects.toThrow(
      'Set the pooler to session',
    );
  });
});
