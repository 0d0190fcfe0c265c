import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { rm, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, Problem } from '../../core/problem';
import { lockDatabase, packageRoot } from '../host/installation';
import { socketFolder } from '../host/control-socket';

/** PGlite answers nothing while it runs a query. */
const PING_TIMEOUT_MS = 30_000;
/** More than a new database, or the log that a recovery writes. */
const ROOM_BYTES = 100e6;

export interface DatabaseServer {
  url: string;
  /** Rejects unless it answers. An embedded one that has died is started again first. */
  ping(): Promise<unknown>;
  stop(): Promise<void>;
}

interface DatabaseProcess {
  child: ChildProcess;
  /** Says how it ended. */
  exited: Promise<string>;
  /** Says why it did not open, if it did not. */
  opened: Promise<string | undefined>;
}

function launch(folder: string, socketDir: string): DatabaseProcess {
  const child = fork(
    join(packageRoot, 'dist', 'embedded-server.js'),
    [folder, join(socketDir, '.s.PGSQL.5432')],
    { detached: true, execArgv: [], stdio: ['ignore', 'ignore', 'inherit', 'ipc'] },
  );
  const exited = once(child, 'exit').then(
    ([code, signal]) => `its process ended with ${signal ?? code}`,
    messageOf,
  );
  const reported = once(child, 'message').then(
    ([report]) => (report as { failure?: string }).failure,
    messageOf,
  );
  return { child, exited, opened: Promise.race([reported, exited]) };
}

function answerOf(child: ChildProcess): Promise<void> {
  return new Promise((resolve, reject) => {
    const finish = (failure?: string): void => {
      clearTimeout(timer);
      child.off('message', answered).off('disconnect', gone);
      if (failure) reject(new Error(failure));
      else resolve();
    };
    const answered = (): void => finish();
    const gone = (): void => finish('the embedded database’s process ended');
    const timer = setTimeout(() => finish(`no reply in ${PING_TIMEOUT_MS / 1000} s`), PING_TIMEOUT_MS);
    child.on('message', answered).on('disconnect', gone);
    child.send('ping', (error) => error && gone());
  });
}

export async function startEmbedded(
  dataDir: string,
  onProgress: (message: string) => void,
): Promise<DatabaseServer> {
  const unlock = await lockDatabase(dataDir);
  const folder = join(dataDir, 'database');
  if (!existsSync(folder)) onProgress(`Creating the embedded database in ${folder}`);
  const socketDir = await socketFolder('tfgarden-db-');

  let running = launch(folder, socketDir);
  let stopping = false;
  /** The first ping after a death fails, so that nothing waits for the new process to open. */
  let mourned = false;
  const stop = async (): Promise<void> => {
    stopping = true;
    if (running.child.connected) running.child.disconnect();
    await running.exited;
    await rm(socketDir, { recursive: true, force: true });
    unlock();
  };
  const ping = async (): Promise<void> => {
    if (running.child.connected) return answerOf(running.child);
    const how = await running.exited;
    if (stopping || !mourned) {
      mourned = true;
      throw new Error(`the embedded database stopped: ${how}`);
    }
    running = launch(folder, socketDir);
    const failure = await running.opened;
    if (failure !== undefined) throw new Error(failure);
    mourned = false;
  };

  const failure = await running.opened;
  if (failure !== undefined) {
    const { bavail, bsize } = await statfs(dataDir);
    await stop();
    if (bavail * bsize < ROOM_BYTES)
      throw new Problem(
        `The embedded database in ${folder} did not open, since its disk is nearly full. Free some space.`,
      );
    throw new Problem(
      `The embedded database in ${folder} did not open: ${failure}. It needs 1 GB of free memory. ` +
        'If it is damaged, move that folder away to start with an empty one.',
    );
  }
  const url = `postgresql://postgres@localhost/postgres?host=${encodeURIComponent(socketDir)}&sslmode=disable`;
  return { url, ping, stop };
}
