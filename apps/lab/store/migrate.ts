/**
 * Applies Prisma's migrations, and keeps its record of them. Not through `prisma migrate deploy`, whose engine has
 * TLS rules of its own and takes a session's lock, which stays behind in a pooler.
 */
import { createHash, randomUUID } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { once } from 'es-toolkit';
import pg from 'pg';
import { Problem } from '../../core/problem';
import { packageRoot } from '../host/installation';
import { withConnection } from './connect';

const FOLDER = join(packageRoot, 'prisma', 'migrations');
/** The advisory locks that Prisma and earlier releases hold while they migrate. */
const PRISMA_LOCK = 72707369;
const TURN_LOCK = 72707371;
/** Under PostgreSQL's 1 s for finding a deadlock, so that the migration gives way and not a learner's write. */
const LOCK_WAIT_MS = 500;
const LOCK_NOT_AVAILABLE = '55P03';
/** A server that is lost in the middle of a migration must not keep the tables locked. */
const LONGEST_IDLE_MS = 30_000;
const PATIENCE_MS = 10 * 60_000;
const LONGEST_MIGRATION_MS = 60 * 60_000;

/** Prisma's URLs may name a schema, which the pg driver does not know about. */
export function schemaOf(url: string): string {
  return new URL(url).searchParams.get('schema') ?? 'public';
}

const historyIn = (schema: string): string => `${pg.escapeIdentifier(schema)}._prisma_migrations`;

async function hasHistory(client: pg.Client, schema: string): Promise<boolean> {
  const found = await client.query(
    `SELECT 1 FROM pg_tables WHERE schemaname = $1 AND tablename = '_prisma_migrations'`,
    [schema],
  );
  return found.rowCount === 1;
}

async function appliedIn(client: pg.Client, schema: string): Promise<string[]> {
  if (!(await hasHistory(client, schema))) return [];
  const { rows } = await client.query<{ migration_name: string }>(
    `SELECT migration_name FROM ${historyIn(schema)} WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL`,
  );
  return rows.map((row) => row.migration_name);
}

export function appliedMigrations(url: string): Promise<string[]> {
  return withConnection(url, (client) => appliedIn(client, schemaOf(url)));
}

export async function knownMigrations(): Promise<string[]> {
  const entries = await readdir(FOLDER, { withFileTypes: true });
  return entries
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
    .sort();
}

async function pendingIn(client: pg.Client, schema: string): Promise<string[]> {
  const applied = await appliedIn(client, schema);
  return (await knownMigrations()).filter((name) => !applied.includes(name));
}

async function beginHistory(client: pg.Client, schema: string): Promise<void> {
  const { rows } = await client.query<{ occupied: boolean }>(
    `SELECT EXISTS (
       SELECT 1 FROM pg_class c WHERE relnamespace = n.oid AND relkind IN ('r', 'p')
         AND NOT EXISTS (SELECT 1 FROM pg_depend WHERE objid = c.oid AND deptype = 'e')
     ) AS occupied FROM pg_namespace n WHERE nspname = $1`,
    [schema],
  );
  if (rows[0]?.occupied)
    throw new Problem(
      `The schema "${schema}" holds tables that are not tfgarden’s. Name an empty database in DATABASE_URL, or add schema=NAME.`,
    );
  if (!rows[0]) await client.query(`CREATE SCHEMA ${pg.escapeIdentifier(schema)}`);
  await client.query(`CREATE TABLE ${historyIn(schema)} (
    id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
    migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0)`);
}

/** Refuses a database that a first start would refuse, and leaves it as it is. */
export function tryDatabase(url: string): Promise<void> {
  return withConnection(url, async (client) => {
    await client.query('BEGIN');
    if (await hasHistory(client, schemaOf(url))) await appliedIn(client, schemaOf(url));
    else await beginHistory(client, schemaOf(url));
    await client.query('ROLLBACK');
  });
}

async function apply(client: pg.Client, schema: string, name: string): Promise<void> {
  const text = await readFile(join(FOLDER, name, 'migration.sql'), 'utf8');
  const script = { text, query_timeout: LONGEST_MIGRATION_MS };
  await client.query(`SET LOCAL search_path = ${pg.escapeIdentifier(schema)}`);
  await client.query(script).catch((error: unknown) => {
    if (!(error instanceof pg.DatabaseError) || error.code === LOCK_NOT_AVAILABLE) throw error;
    throw new Problem(`The database could not be migrated, and is as it was. ${name}: ${error.message}`);
  });
  // A try by Prisma that was killed, or failed, would otherwise hold up Prisma's own commands for ever.
  await client.query(
    `UPDATE ${historyIn(schema)} SET rolled_back_at = now()
     WHERE migration_name = $1 AND finished_at IS NULL AND rolled_back_at IS NULL`,
    [name],
  );
  await client.query(
    `INSERT INTO ${historyIn(schema)} (id, checksum, migration_name, finished_at, applied_steps_count)
     VALUES ($1, $2, $3, clock_timestamp(), 1)`,
    [randomUUID(), createHash('sha256').update(text).digest('hex'), name],
  );
}

/** All of `work` or none. False if a lock was in its way. Nothing outlasts the transaction, so a pooler is no matter. */
async function inTurn(client: pg.Client, work: () => Promise<void>): Promise<boolean> {
  try {
    await client.query(`BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = ${LOCK_WAIT_MS};
      SET LOCAL idle_in_transaction_session_timeout = ${LONGEST_IDLE_MS}`);
    await client.query(`SELECT pg_advisory_xact_lock(${TURN_LOCK}), pg_advisory_xact_lock(${PRISMA_LOCK})`);
    await work();
    await client.query('COMMIT');
    return true;
  } catch (error) {
    if (error instanceof Problem || error instanceof pg.DatabaseError) await client.query('ROLLBACK');
    if (error instanceof pg.DatabaseError && error.code === LOCK_NOT_AVAILABLE) return false;
    throw error;
  }
}

async function obstacle(client: pg.Client): Promise<string> {
  const { rows } = await client.query<{ pid: number }>(
    `SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND granted AND objid IN (${TURN_LOCK}, ${PRISMA_LOCK})
       AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`,
  );
  if (!rows[0])
    return 'another server or a long transaction, such as pg_dump’s, holds a lock that is needed.';
  return (
    `PostgreSQL’s process ${rows[0].pid} holds the migration lock. If no other server is migrating, ` +
    `a pooler has kept it: run SELECT pg_terminate_backend(${rows[0].pid}).`
  );
}

export function migrate(
  url: string,
  onProgress: (message: string) => void,
  patienceMs: number = PATIENCE_MS,
): Promise<void> {
  return withConnection(url, async (client) => {
    const schema = schemaOf(url);
    const announce = once(() => onProgress('Applying database migrations'));
    const announceWait = once(async () => onProgress(`Waiting to migrate: ${await obstacle(client)}`));
    const applyPending = async (): Promise<void> => {
      const pending = await pendingIn(client, schema);
      if (pending.length === 0) return;
      announce();
      if (!(await hasHistory(client, schema))) await beginHistory(client, schema);
      for (const name of pending) await apply(client, schema, name);
    };
    let waitedMs = 0;
    while ((await pendingIn(client, schema)).length > 0) {
      if (await inTurn(client, applyPending)) return;
      await announceWait();
      if (waitedMs >= patienceMs) throw new Problem(`Gave up waiting to migrate: ${await obstacle(client)}`);
      // Lets through the queries that queued behind this try.
      await sleep(LOCK_WAIT_MS);
      waitedMs += 2 * LOCK_WAIT_MS;
    }
  });
}
