import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chown, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { findProgram, isRoot } from '../../apps/lab/host/programs';
import { findOrInstall, freePort, NOBODY } from './postgres';

/** A real PgBouncer before the database at `url`, until the test ends. Returns the URL that leads through it. */
export async function behindPgBouncer(
  url: string,
  settings: Record<string, string | number>,
): Promise<string> {
  const program = await findOrInstall('pgbouncer', () => findProgram('pgbouncer'));
  if (!program) throw new Error('These tests need PgBouncer. Install it, with pgbouncer in PATH.');
  const folder = await mkdtemp('/tmp/tfgarden-pgbouncer-');
  if (isRoot()) await chown(folder, NOBODY, NOBODY);
  const pooled = new URL(url);
  const database = `* = host=${pooled.hostname} port=${pooled.port}`;
  pooled.port = `${await freePort()}`;
  const own = { listen_addr: '127.0.0.1', listen_port: pooled.port, unix_socket_dir: '' };
  const lines = Object.entries({ ...own, auth_type: 'scram-sha-256', auth_file: 'users', ...settings }).map(
    ([name, value]) => `${name} = ${value}\n`,
  );
  await writeFile(join(folder, 'config'), `[databases]\n${database}\n[pgbouncer]\n${lines.join('')}`, {
    mode: 0o644,
  });
  await writeFile(join(folder, 'users'), `"${pooled.username}" "${pooled.password}"\n`, { mode: 0o644 });

  const user = isRoot() ? { uid: NOBODY, gid: NOBODY } : {};
  const child = spawn(program, ['config'], { ...user, cwd: folder, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exited;
    await rm(folder, { recursive: true, force: true });
  });
  let log = '';
  await new Promise<void>((resolve, reject) => {
    child.stderr.on('data', (chunk: Buffer) => {
      log = (log + chunk).slice(-4000);
      if (log.includes('process up')) resolve();
    });
    exited.then(() => reject(new Error(`PgBouncer ended:\n${log}`)), reject);
  });
  return pooled.href;
}
