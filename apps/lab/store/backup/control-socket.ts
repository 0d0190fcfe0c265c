/** The embedded database has one connection, which a running server holds. So that server hands out its backups. */
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { messageOf, Problem } from '../../../core/problem';
import { callControlSocket, openControlSocket } from '../../host/control-socket';
import { logEvent, logLine } from '../../operations/log';
import type { PrismaClient } from '../generated/client';
import { packBackup } from './archive';
import { dump } from './dump';

/** Returns the way to stop. */
export function offerBackups(db: PrismaClient, dataDir: string): Promise<() => Promise<void>> {
  return openControlSocket(dataDir, 'backup', (_request, response) => {
    pipeline(packBackup(dump(db)), response).then(
      () => logEvent('backup.sent'),
      (error: unknown) => logLine('warn', 'backup.failed', `A backup was not finished: ${messageOf(error)}`),
    );
  });
}

/** A plain tar. If the server fails to finish it, the stream ends in an error. */
export function askServerForBackup(dataDir: string, pid: number): Promise<Readable> {
  return callControlSocket(dataDir, 'backup').catch((error: unknown) => {
    throw new Problem(
      `The server of ${dataDir} (process ${pid}) gives no backup (${messageOf(error)}). If it is starting, try again.`,
    );
  });
}
