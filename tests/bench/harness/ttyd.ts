/** The terminal's baseline: ttyd running `docker exec` into the same sandbox. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { WebSocket } from 'ws';
import { messageOf } from '../../../apps/core/problem';
import { findProgram, runProgram } from '../../../apps/lab/host/programs';
import { type Bench, progress } from './bench';
import { CYCLE } from './lessons';
import { SCREEN, Shell } from './shell';
import { poll } from './waiting';

const VERSION = '1.7.7';
/** In ttyd's protocol, the first byte of both keys and output. */
const DATA = Buffer.from('0');

async function findTtyd(): Promise<string> {
  const prefix = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'tfgarden', `ttyd-${VERSION}`);
  const program = findProgram('ttyd') ?? join(prefix, 'bin', 'ttyd');
  if (existsSync(program)) return program;
  progress(`  Installing ttyd ${VERSION} into ${prefix}`);
  const flags = ['--yes', '--quiet', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge'];
  await runProgram('micromamba', ['create', ...flags, `ttyd=${VERSION}`]).catch((error) => {
    throw new Error(
      `The baseline needs ttyd. Put ttyd ${VERSION} on PATH, or micromamba to install it. (${messageOf(error)})`,
    );
  });
  return program;
}

function attach(path: string): Promise<Shell> {
  // Compression would only slow the baseline down.
  const socket = new WebSocket(`ws+unix:${path}:/ws`, 'tty', { perMessageDeflate: false });
  const shell = new Shell(socket, (keys) => socket.send(Buffer.concat([DATA, keys])));
  socket.on('open', () => socket.send(JSON.stringify({ columns: SCREEN.cols, rows: SCREEN.rows })));
  socket.on('message', (raw: Buffer) => {
    if (raw[0] === DATA[0]) shell.receive(raw.subarray(1));
  });
  return shell.prompt();
}

/** Two shells in one new sandbox: through the product, and through ttyd. */
export async function withBothShells<T>(
  bench: Bench,
  work: (ours: Shell, ttyd: Shell) => Promise<T>,
): Promise<T> {
  const program = await findTtyd();
  const docker = findProgram('docker');
  if (!docker) throw new Error('The baseline needs the docker command. Install Docker’s client.');
  const learner = await bench.join(CYCLE);
  const workspace = bench.meter.of(learner.sandboxId).find(({ name }) => name.endsWith('-workspace'));
  if (!workspace) throw new Error('The sandbox has no workspace container.');

  // ttyd asks for no password, so it listens in a folder that only this user can enter.
  const folder = await mkdtemp(join(tmpdir(), 'tfgarden-ttyd-'));
  const path = join(folder, 'ttyd.sock');
  const command = [docker, 'exec', '-it', '-e', 'TERM=xterm-256color', workspace.name, 'bash'];
  const ttyd = spawn(program, ['--interface', path, '--writable', ...command], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let log = '';
  ttyd.stderr.on('data', (chunk: Buffer) => (log += chunk));
  const ended = once(ttyd, 'exit').catch((error) => (log += messageOf(error)));
  let shell: Shell | undefined;
  try {
    await poll('ttyd', async () => {
      if (ttyd.exitCode !== null) throw new Error(`${program} did not start:\n${log}`);
      return existsSync(path);
    });
    shell = await attach(path);
    await bench.calm();
    return await work(learner.shell, shell);
  } finally {
    shell?.close();
    ttyd.kill('SIGKILL');
    await ended;
    await rm(folder, { recursive: true, force: true });
  }
}
