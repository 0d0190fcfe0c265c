import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { packageRoot } from '../../apps/lab/host/installation';
import { openTestInstallation } from './lab';

/** The built program. `npm test` builds it first. */
export const PROGRAM = join(packageRoot, 'dist', 'main.js');

export const DRILL_LESSONS = 'tests/fixtures/faults';

/** One test file plays many learners from one address, on any machine. A flag or `env` overrides these. */
const ROOMY = {
  TFGARDEN_CAPACITY: '40',
  TFGARDEN_SANDBOXES_PER_ADDRESS: '1000',
  TFGARDEN_STARTS_PER_MINUTE: '3000',
};

/** A real `tfgarden serve` with a data folder and port of its own. Resolves once sandboxes can start. */
export async function startServer(args: string[] = [], env: NodeJS.ProcessEnv = {}) {
  const host = await openTestInstallation();
  let child: ChildProcess;
  let log = '';
  let url = '';

  async function launch(extra: string[]) {
    const port = url ? new URL(url).port : '0';
    child = spawn(
      process.execPath,
      [
        PROGRAM,
        'serve',
        '--port',
        port,
        '--data',
        host.installation.dataDir,
        // Only the pool's own tests pay for spare sandboxes.
        '--pool',
        '0',
        ...extra,
      ],
      { env: { ...process.env, ...ROOMY, ...env } },
    );
    let output = '';
    await new Promise<void>((resolve, reject) => {
      const read = (chunk: Buffer) => {
        log += chunk;
        output += chunk;
        url = /is at ([^\s"]+)/.exec(output)?.[1] ?? url;
        if (output.includes('is at') && output.includes('Sandboxes are ready')) resolve();
      };
      child.stdout?.on('data', read);
      child.stderr?.on('data', read);
      child.on('exit', () => reject(new Error(`The server ended:\n${output}`)));
    });
  }

  async function stop(signal: NodeJS.Signals) {
    if (child.exitCode !== null || child.signalCode !== null) return;
    child.kill(signal);
    await once(child, 'exit');
  }

  // The drills count sandboxes, and so must not meet the one in which a lesson's references are made.
  if (args.includes(DRILL_LESSONS))
    await promisify(execFile)(process.execPath, [
      ...[PROGRAM, 'prepare', '--lessons', DRILL_LESSONS, '--data', host.installation.dataDir],
    ]);
  await launch(args);
  return {
    ...host,
    url,
    log: () => log,
    stop,
    /** On the same port and data. */
    async restart(signal: NodeJS.Signals = 'SIGINT', newArgs = args) {
      await stop(signal);
      await launch(newArgs);
    },
    close: () => stop('SIGINT').then(host.close),
  };
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;
