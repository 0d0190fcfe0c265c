/** A socket through which a command reaches the running server of its data folder. */
import { once } from 'node:events';
import { mkdtemp, readFile, rm, rmdir, writeFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, request, type RequestListener } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

type ControlSocketName = 'backup' | 'control';

const signpost = (dataDir: string, name: ControlSocketName): string => join(dataDir, `${name}-socket`);

/** A socket's whole path must fit in about 100 bytes. */
const LONGEST_TEMP_FOLDER = 60;

/** A new folder that only this user can enter, with a path short enough for a socket in it. */
export function socketFolder(prefix: string): Promise<string> {
  const temp = Buffer.byteLength(tmpdir()) <= LONGEST_TEMP_FOLDER ? tmpdir() : '/tmp';
  return mkdtemp(join(temp, prefix));
}

async function removeControlSocket(dataDir: string, name: ControlSocketName): Promise<void> {
  const socket = await readFile(signpost(dataDir, name), 'utf8').catch(() => undefined);
  await rm(signpost(dataDir, name), { force: true });
  if (!socket?.endsWith(`/${name}.sock`)) return;
  await rm(socket, { force: true });
  await rmdir(dirname(socket)).catch(() => undefined);
}

/** The socket is in a folder that only the server's user can enter. Returns the way to close it. */
export async function openControlSocket(
  dataDir: string,
  name: ControlSocketName,
  listener: RequestListener,
): Promise<() => Promise<void>> {
  const server = createServer(listener);
  // A server that was killed left its own.
  await removeControlSocket(dataDir, name);
  const socket = join(await socketFolder(`tfgarden-${name}-`), `${name}.sock`);
  await once(server.listen(socket), 'listening');
  await writeFile(signpost(dataDir, name), socket, { mode: 0o600 });
  return async () => {
    server.close().closeAllConnections();
    await removeControlSocket(dataDir, name);
  };
}

export async function callControlSocket(
  dataDir: string,
  name: ControlSocketName,
  body?: string,
): Promise<IncomingMessage> {
  const socketPath = await readFile(signpost(dataDir, name), 'utf8');
  const call = request({ socketPath, agent: false, method: body ? 'POST' : 'GET' }).end(body);
  const [response] = (await once(call, 'response')) as [IncomingMessage];
  return response;
}
