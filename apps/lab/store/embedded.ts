import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Problem } from '../../core/problem';
import { lockDatabase, packageRoot } from '../host/installation';

/** A socket's whole path must fit in about 100 bytes. */
const LONGEST_TEMP_FOLDER = 60;

export interface DatabaseServer {
  url: string;
  stop(): Promise<void>;
}

export async function startEmbedded(
  dataDir: string,
  onProgress: (message: string) => void,
): Promise<DatabaseServer> {
  const unlock = await lockDatabase(dataDir);
  const folder = join(dataDir, 'database');
  if (!existsSync(folder)) onProgress(`Creating the embedded database in ${folder}`);
  const temp = Buffer.byteLength(tmpdir()) <= LONGEST_TEMP_FOLDER ? tmpdir() : '/tmp';
  const socketDir = await mkdtemp(join(temp, 'tfgarden-db-'));

  const child = fork(
    join(packageRoot, 'dist', 'embedded-server.js'),
    [folder, join(socketDir, '.s.PGSQL.5432')],
    {
      detached: true,
      execArgv: [],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    },
  );
  const exited = once(child, 'exit').then(([code, signal]) => `its process ended with ${signal ?? code}`);
  let stopping = false;
  const stop = async (): Promise<void> => {
    stopping = true;
    if (child.connected) child.disconnect();
    await exited;
    await rm(socketDir, { recursive: true, force: true });
    unlock();
  };

  const reported = once(child, 'message').then(([report]) => (report as { failure?: string }).failure);
  const failure = await Promise.race([reported, exited]);
  if (failure !== undefined) {
    await stop();
    throw new Problem(
      `The embedded database in ${folder} did not open: ${failure}. It needs 1 GB of free memory. ` +
        'If it is damaged, move that folder away to start with an empty one.',
    );
  }
  void exited.then(
    (how) => stopping || onProgress(`The embedded database stopped: ${how}. Restart the server.`),
  );
  const url = `postgresql://postgres@localhost/postgres?host=${encodeURIComponent(socketDir)}&sslmode=disable`;
  return { url, stop };
}
