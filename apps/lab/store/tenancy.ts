/** Which installation a PostgreSQL database belongs to, and which database a data folder does. */
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type pg from 'pg';
import { Problem } from '../../core/problem';
import { hashOf } from '../shared/hash';
import { syncFolder, writeWhole } from '../host/durable';
import { withConnection } from './connect';
import { schemaOf } from './migrate';

const markIn = (dataDir: string): string => join(dataDir, 'served-from-postgresql');
/** The schema is hashed, since PostgreSQL cuts a connection's name at 63 bytes. */
const prefixFor = (url: string): string => `tfgarden ${hashOf(schemaOf(url)).slice(0, 8)} `;

/** In place of an installation's id, for servers that share the database. No id has a capital. */
export const REPLICAS = 'Replicas';

/** A server keeps a connection of this name open. Unlike a lock, one left by a crash cannot keep its own server out. */
export function connectionName(url: string, installation: string): string {
  return prefixFor(url) + installation;
}

export async function assertNoOtherInstallation(
  pool: pg.Pool,
  url: string,
  installation: string,
): Promise<void> {
  const { rows } = await pool.query<{ name: string }>(
    `SELECT application_name AS name FROM pg_stat_activity
     WHERE datname = current_database() AND starts_with(application_name, $1) AND application_name <> $2`,
    [prefixFor(url), connectionName(url, installation)],
  );
  const other = rows[0]?.name.slice(prefixFor(url).length);
  if (other === undefined) return;
  if (other === REPLICAS || installation === REPLICAS)
    throw new Problem(
      `A server ${other === REPLICAS ? 'with' : 'without'} --replica-url is using the database of DATABASE_URL. ` +
        'Servers share a database only if every one of them has that setting.',
      'conflict',
    );
  throw new Problem(
    `The server of another installation (${other}) is using the database of DATABASE_URL. ` +
      'Each would take the other’s sandboxes for lost. Stop it, or give this one a database of its own.',
    'conflict',
  );
}

/** In a transaction, so that a pooler that allows none is found out at once. */
async function backendOf(client: pg.Client): Promise<number | undefined> {
  await client.query('BEGIN');
  const { rows } = await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid');
  await client.query('COMMIT');
  return rows[0]?.pid;
}

/** A pooler either hands one client's backend to the next, or moves a client from one backend to another. */
function sharesBackends(url: string): Promise<boolean> {
  return withConnection(url, (one) =>
    withConnection(url, async (other) => {
      const first = await backendOf(one);
      return first !== (await backendOf(one)) || first === (await backendOf(other));
    }),
  );
}

export async function reviewPooler(
  url: string,
  isReplica: boolean,
  onProgress: (message: string) => void,
): Promise<void> {
  if (!(await sharesBackends(url))) return;
  if (isReplica)
    throw new Problem(
      'DATABASE_URL leads through a transaction pooler, where replicas cannot end a lost one’s connections. ' +
        'Give them the direct address of PostgreSQL.',
    );
  onProgress(
    'DATABASE_URL leads through a transaction pooler, which can hide another installation’s server, or show one that has stopped. ' +
      'Keep this database to this server.',
  );
}

export async function noteDatabaseServed(dataDir: string, url: string | undefined): Promise<void> {
  if (url) return writeWhole(markIn(dataDir), '');
  await rm(markIn(dataDir), { force: true });
  syncFolder(dataDir);
}

/** After a move to PostgreSQL the embedded database stays, and a command would take it for the current one. */
export function assertEmbeddedIsCurrent(dataDir: string): void {
  if (!existsSync(markIn(dataDir))) return;
  throw new Problem(
    `The data of ${dataDir} was last kept in PostgreSQL, but DATABASE_URL is not set. ` +
      `Set it, or delete ${markIn(dataDir)} if the embedded database is the one to use.`,
  );
}
