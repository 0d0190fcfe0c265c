/**
 * Serves the launchers of one container. A launcher sends a line, `PID PROVIDER PROGRAM`, and prints what
 * comes back for Terraform. If nothing does, it runs the provider itself.
 */
import { once } from 'node:events';
import { mkdirSync, rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { messageOf } from '../../core/errors';
import { callerOf } from './caller';
import { record } from './journal';
import { BROKER_SOCKET, BROKER_TITLE, SOCKETS } from './paths';
import { Session } from './session';

const IDLE_MS = 45_000;

function serve(launcher: Socket, line: string): void {
  const [pid = '', provider = '', program = ''] = line.trim().split(' ');
  try {
    new Session(launcher, { provider, program, caller: callerOf(pid) });
  } catch (error) {
    record(`${provider}: run directly. ${messageOf(error)}`);
    launcher.destroy();
  }
}

/** Whoever starts it has made sure that no other broker listens, and waits for its first line. */
export async function main(): Promise<void> {
  process.title = BROKER_TITLE;
  process.stdout.on('error', () => undefined);
  rmSync(SOCKETS, { recursive: true, force: true });
  rmSync(BROKER_SOCKET, { recursive: true, force: true });
  mkdirSync(SOCKETS, { recursive: true });

  let launchers = 0;
  const idle = setTimeout(() => launchers === 0 && process.exit(), IDLE_MS);
  const server = createServer((launcher) => {
    launchers += 1;
    launcher
      .on('error', () => undefined)
      .once('data', (line) => serve(launcher, String(line)))
      .on('close', () => {
        launchers -= 1;
        idle.refresh();
      });
  }).listen(BROKER_SOCKET);
  await once(server, 'listening');
  console.log('ready');
}
