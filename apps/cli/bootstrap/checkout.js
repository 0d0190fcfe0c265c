import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = resolve(fileURLToPath(import.meta.url), '../../../..');

/** An installed package has the built program and none of its source. */
export const isClone = existsSync(join(root, 'tsconfig.json'));

export class SetupError extends Error {
  /** @override */
  name = 'SetupError';
}

/**
 * Where the user typed the command. `npm run` moves to the package and notes the folder in INIT_CWD,
 * which is stale when another package's script, or a child of ours, inherited it.
 * @returns {string}
 */
export function takeUserFolder() {
  const { INIT_CWD, npm_package_json } = process.env;
  delete process.env.INIT_CWD;
  const movedByNpm = npm_package_json === join(root, 'package.json') && process.cwd() === root;
  return movedByNpm && INIT_CWD ? INIT_CWD : process.cwd();
}

/**
 * Runs a program in the checkout. A signal is passed on to it, and ends this process once it has gone.
 * @param {string[]} command
 * @param {{ env?: NodeJS.ProcessEnv, stdout?: 1 | 2 }} [options] Output goes to standard error by default.
 * @returns {Promise<boolean>} Whether it succeeded.
 */
export async function run([program = '', ...args], { env = {}, stdout = 2 } = {}) {
  const child = spawn(program, args, {
    cwd: root,
    env: { ...process.env, CHECKPOINT_DISABLE: '1', NEXT_TELEMETRY_DISABLED: '1', ...env },
    stdio: ['ignore', stdout, 2],
  });
  /** @type {NodeJS.Signals | undefined} */
  let received;
  /** @param {NodeJS.Signals} signal */
  const forward = (signal) => child.kill((received = signal));
  const signals = /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP']);
  for (const signal of signals) process.on(signal, forward);
  const [status] = await once(child, 'exit');
  for (const signal of signals) process.off(signal, forward);
  if (received) process.exit(128 + constants.signals[received]);
  return status === 0;
}

/**
 * @param {string} name A program that a dependency provides.
 * @param {string[]} args
 * @returns {string[]}
 */
export function tool(name, ...args) {
  return [process.execPath, join(root, 'node_modules', '.bin', name), ...args];
}
