/** The whole of `tfgarden backup` and `tfgarden restore`. */
import { createWriteStream, existsSync } from 'node:fs';
import { open, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { constants, createGzip } from 'node:zlib';
import { PrismaPg } from '@prisma/adapter-pg';
import { messageOf, Problem } from '../../../core/problem';
import { syncFolder } from '../../host/durable';
import { lockDatabase, openInstallation, runningServer } from '../../host/installation';
import { withConnection } from '../connect';
import { driverUrl } from '../database-url';
import { type DatabaseServer, startEmbedded } from '../embedded';
import { PrismaClient } from '../generated/client';
import { appliedMigrations, knownMigrations, migrate, schemaOf } from '../migrate';
import { tableIn } from '../roster';
import { assertEmbeddedIsCurrent, noteDatabaseServed } from '../tenancy';
import { CHUNK_BYTES, ForeignFile, packBackup, readBackup } from './archive';
import { dump } from './dump';
import { askServerForBackup } from './control-socket';
import { load, notEmpty } from './load';
import { type Contents, contentsOf } from './records';

export interface Transfer {
  file: string;
  dataDir: string;
  /** Of a PostgreSQL server. Without it, the embedded database. */
  url?: string;
  onProgress(message: string): void;
  signal?: AbortSignal;
}

/** `accept` sees the database before it is migrated, and may refuse it. */
async function withClient(
  server: Pick<DatabaseServer, 'url' | 'stop'>,
  { onProgress }: Transfer,
  accept: (applied: string[], known: string[]) => Promise<void> | void,
  work: (client: PrismaClient) => Promise<void>,
): Promise<void> {
  try {
    const [applied, known] = await Promise.all([appliedMigrations(server.url), knownMigrations()]);
    if (applied.some((name) => !known.includes(name)))
      throw new Problem('The database belongs to a newer version of tfgarden. Use that version.');
    await accept(applied, known);
    await migrate(server.url, onProgress);
    const pool = { connectionString: driverUrl(server.url), max: 1, idleTimeoutMillis: 0 };
    const client = new PrismaClient({ adapter: new PrismaPg(pool, { schema: schemaOf(server.url) }) });
    await work(client).finally(() => client.$disconnect());
  } finally {
    await server.stop();
  }
}

async function readDatabase(transfer: Transfer, take: (tar: Readable) => Promise<void>): Promise<void> {
  const { dataDir, url, onProgress } = transfer;
  if (!url) assertEmbeddedIsCurrent(dataDir);
  const pid = url ? undefined : runningServer(dataDir);
  if (pid) return take(await askServerForBackup(dataDir, pid));
  if (!url && !existsSync(join(dataDir, 'database')))
    throw new Problem(
      `There is no database in ${dataDir}. Name its folder with --data, or set DATABASE_URL.`,
    );
  const server = url ? { url, stop: () => Promise.resolve() } : await startEmbedded(dataDir, onProgress);
  const accept = (applied: string[], known: string[]): void => {
    if (applied.length === 0)
      throw new Problem('tfgarden has never used this database, so there is nothing to back up.');
    const older = url && applied.length < known.length && runningServer(dataDir);
    if (older)
      throw new Problem(
        `The database must be migrated first, and a server of an earlier version (process ${older}) is using it. Stop that server, or use pg_dump.`,
      );
  };
  await withClient(server, transfer, accept, (client) => take(packBackup(dump(client))));
}

async function assertReplaceable(file: string): Promise<void> {
  const found = await stat(file).catch(() => undefined);
  if (!found || (found.isFile() && found.size === 0)) return;
  const records = readBackup(file);
  const first = found.isFile() ? await records.next().catch((error: unknown) => error) : undefined;
  await records.return(undefined);
  if (!first || first instanceof ForeignFile)
    throw new Problem(`${file} exists and is not a tfgarden backup, so it is not replaced.`, 'conflict');
}

/** The file appears only once it has been read back whole, so an earlier backup there outlives a failure. */
export async function backUp(transfer: Transfer): Promise<Contents> {
  const { file, signal } = transfer;
  await assertReplaceable(file);
  const draft = `${file}.${process.pid}.partial`;
  try {
    await (await open(draft, 'w', 0o600)).close();
    await readDatabase(transfer, (tar) =>
      pipeline(
        tar,
        createGzip({ level: constants.Z_BEST_SPEED, chunkSize: CHUNK_BYTES }),
        createWriteStream(draft, { flush: true }),
        { signal },
      ),
    );
    const contents = await contentsOf(until(signal, readBackup(draft)));
    await rename(draft, file);
    syncFolder(dirname(file));
    return contents;
  } catch (error) {
    if (error instanceof Problem) throw error;
    const lost = (error as NodeJS.ErrnoException).code === 'ECONNRESET';
    const reason = lost ? 'the server stopped sending it; its log says why' : messageOf(error);
    throw new Problem(`The backup was not written to ${file}: ${reason}`);
  } finally {
    await rm(draft, { force: true }).catch(() => undefined);
  }
}

async function* until<T>(signal: AbortSignal | undefined, items: AsyncIterable<T>): AsyncGenerator<T> {
  for await (const item of items) {
    signal?.throwIfAborted();
    yield item;
  }
}

/** In plain SQL, since the database may be of an earlier version and must not be migrated only to be refused. */
function assertEmpty(url: string): Promise<void> {
  return withConnection(url, async (client) => {
    for (const name of ['Attempt', 'PrivateLink', 'Instructor']) {
      const table = tableIn(url, name);
      const found = await client.query('SELECT 1 WHERE to_regclass($1) IS NOT NULL', [table]);
      if (found.rowCount && (await client.query(`SELECT 1 FROM ${table} LIMIT 1`)).rowCount) throw notEmpty();
    }
  });
}

/** The file is read twice: first to refuse a bad one before any database is made or opened. */
export async function restore(transfer: Transfer): Promise<Contents> {
  const { file, dataDir, url, onProgress, signal } = transfer;
  try {
    const found = await stat(file).catch(() => undefined);
    if (!found) throw new Problem(`There is no file ${file}.`);
    if (!found.isFile()) throw new Problem(`${file} is not an ordinary file.`);
    if (found.size === 0) throw new Problem(`${file} is empty.`);
    const pid = runningServer(dataDir);
    if (pid) throw new Problem(`The server of ${dataDir} is running (process ${pid}). Stop it first.`);
    const contents = await contentsOf(until(signal, readBackup(file)));
    await openInstallation(dataDir);
    const unlock = url && (await lockDatabase(dataDir));
    const server =
      url && unlock
        ? { url, stop: () => Promise.resolve(unlock()) }
        : await startEmbedded(dataDir, onProgress);
    await withClient(
      server,
      transfer,
      () => assertEmpty(server.url),
      (client) => load(client, until(signal, readBackup(file))),
    );
    // A restore to PostgreSQL may be a rehearsal. It is a move only once a server has used it.
    if (!url) await noteDatabaseServed(dataDir, url);
    return contents;
  } catch (error) {
    const reason =
      error instanceof Problem ? error.message : `The restore failed: ${messageOf(error).trim()}`;
    throw new Problem(`${reason}\nNothing was restored.`);
  }
}
