// The embedded database's own process: PGlite blocks its thread, and would stall every terminal in the server's.
import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { PGLiteSocketServer } from '@electric-sql/pglite-socket';
import { messageOf } from '../../core/problem';
import { syncFolder, syncTree, writeWhole } from '../host/durable';
import { takeLock } from '../host/holds';
import { openSyncing } from './embedded-disk';

/** PostgreSQL syncs only what it changes, so what was written without syncing is put on disk once. */
async function syncOnce(folder: string): Promise<void> {
  const mark = join(folder, 'tfgarden-synced');
  if (existsSync(mark)) return;
  await syncTree(folder);
  await writeWhole(mark, '');
}

/** Made aside and moved into place, so that a crash never leaves half a database. */
async function create(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  await syncOnce(draft);
  await rename(draft, folder);
}

async function serve(folder: string, socket: string): Promise<void> {
  const parentGone = new Promise((resolve) =>
    process.connected ? process.once('disconnect', resolve) : resolve(0),
  );
  // The database of a server that was just killed may still be closing.
  const unlock = await takeLock(join(dirname(folder), 'leases', 'database'));
  if (!existsSync(folder)) await create(folder);
  await syncOnce(folder);
  syncFolder(dirname(folder));
  const db = await openSyncing(folder);
  // A database that was killed leaves its socket behind.
  await rm(socket, { force: true });
  // The pool holds one connection; the spare places are for a new one that arrives before the old has gone.
  const bridge = new PGLiteSocketServer({ db, path: socket, maxConnections: 4 });
  await bridge.start();
  process.on('message', () => tellParent({}));
  tellParent({});
  await parentGone;
  await bridge.stop();
  await db.close();
  unlock();
}

function tellParent(report: { failure?: string }): void {
  // A parent that has died is noticed through `disconnect`.
  process.send?.(report, () => undefined);
}

// The server still has work to save when it is told to stop, so only its leaving ends this process.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => undefined);

const [folder, socket] = process.argv.slice(2) as [string, string];
await serve(folder, socket).catch((error: unknown) => tellParent({ failure: messageOf(error) }));
// A parent that is still there may try again on the same socket.
if (!process.connected) await rm(dirname(socket), { recursive: true, force: true });
process.exit();
