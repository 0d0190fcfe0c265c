import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { HOME } from '../../core/sandbox-paths';
import {
  KEEPER_READY,
  KEEPER_SETTINGS,
  KEEPER_SOCKET,
  shellSettingsSchema,
  type ShellSettings,
} from '../../core/terminal/keeper-files';
import { Keeper } from './keeper';

/** A restored ~/.bashrc may never reach a prompt, and the learner needs the terminal to mend it. */
const FIRST_PROMPT_MS = 5000;

function savedSettings(): ShellSettings {
  try {
    return shellSettingsSchema.parse(JSON.parse(readFileSync(KEEPER_SETTINGS, 'utf8')));
  } catch {
    // The learner can delete the file, and a plain shell is better than none.
    return { cwd: HOME, env: {} };
  }
}

/** Serves the shell on a socket until killed. Whoever starts it has made sure that no other keeper does. */
export async function main(args: string[]): Promise<void> {
  if (args.length > 0) throw new Error(`The keeper takes no arguments: it reads ${KEEPER_SETTINGS}.`);
  process.title = 'garden-keeper';
  process.chdir('/');
  // Whoever started it may have stopped listening.
  process.stdout.on('error', () => undefined);

  const keeper = new Keeper(savedSettings());
  rmSync(KEEPER_SOCKET, { force: true, recursive: true });
  const server = createServer((socket) => keeper.attach(socket)).listen(KEEPER_SOCKET);
  await once(server, 'listening');

  const deadline = Date.now() + FIRST_PROMPT_MS;
  while (!keeper.prompts.atPrompt && Date.now() < deadline) await sleep(10);
  process.stdout.write(`${KEEPER_READY}\n`);
  await once(server, 'close');
}
