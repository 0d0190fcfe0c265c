import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { createServer, type Server, type Socket } from 'node:net';
import { attempt } from 'es-toolkit';
import { HOME } from '../../core/sandbox-paths';
import {
  KEEPER_READY,
  KEEPER_SETTINGS,
  KEEPER_SOCKET,
  SECOND_TAB_SOCKET,
  STANDBY_FLAG,
  STANDBY_SOCKET,
  WATCH_SOCKET,
  shellSettingsSchema,
  type ShellSettings,
} from '../../core/terminal/keeper-files';
import { Keeper } from './keeper';

function savedSettings(): ShellSettings {
  const [, saved] = attempt(() =>
    shellSettingsSchema.parse(JSON.parse(readFileSync(KEEPER_SETTINGS, 'utf8'))),
  );
  // The learner can delete the file, and a plain shell is better than none.
  return saved ?? { cwd: HOME, env: {} };
}

async function listen(path: string, onConnection?: (socket: Socket) => void): Promise<Server> {
  rmSync(path, { force: true, recursive: true });
  const server = createServer(onConnection).listen(path);
  await once(server, 'listening');
  return server;
}

/** Until somebody calls, there is no shell, and nothing of the learner's is read or written. */
async function standBy(): Promise<Socket> {
  const server = await listen(STANDBY_SOCKET);
  process.stdout.write(`${KEEPER_READY}\n`);
  const [caller] = (await once(server, 'connection')) as [Socket];
  server.close();
  return caller.on('error', () => caller.destroy());
}

/** Serves the shells on sockets until killed. Whoever starts it has made sure that no other keeper does. */
export async function main(args: string[]): Promise<void> {
  if (args.some((arg) => arg !== STANDBY_FLAG))
    throw new Error(`The keeper takes no argument but ${STANDBY_FLAG}: it reads ${KEEPER_SETTINGS}.`);
  process.title = 'garden-keeper';
  process.chdir('/');
  // Whoever started it may have stopped listening.
  process.stdout.on('error', () => undefined);

  const keeper = new Keeper();
  const caller = args.includes(STANDBY_FLAG) ? await standBy() : undefined;
  const prompted = keeper.start(savedSettings());
  await listen(SECOND_TAB_SOCKET, (socket) => keeper.attach(socket, 2));
  await listen(WATCH_SOCKET, (socket) => keeper.watchers.attach(socket));
  const server = await listen(KEEPER_SOCKET, (socket) => keeper.attach(socket, 1));
  await prompted;
  if (caller) caller.end(`${KEEPER_READY}\n`);
  else process.stdout.write(`${KEEPER_READY}\n`);
  await once(server, 'close');
}
