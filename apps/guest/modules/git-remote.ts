/** `git-remote URL` is git's remote helper for the lesson's repositories. Each exists only while git reads it. */
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readSync, rmSync, writeSync } from 'node:fs';
import { versionsOf } from '../../core/modules/package';
import { gitAddress } from '../../core/modules/source';
import { SCRATCH } from '../../core/sandbox-paths';
import { historyOf } from './history';
import { type Stored, storedPackages } from './store';

const GIT = '/usr/bin/git';
/** Without the caller's variables, which name the repository that is being filled. */
const env = { GIT_CONFIG_GLOBAL: '/dev/null' };

/** A byte at a time, since what follows is for `upload-pack`. */
function readLine(): string {
  const byte = Buffer.alloc(1);
  let line = '';
  while (readSync(0, byte) === 1 && byte.toString() !== '\n') line += byte.toString();
  return line;
}

async function upload(versions: Stored[]): Promise<number> {
  const { commands, branch } = await historyOf(versions);
  const cwd = mkdtempSync(`${SCRATCH}/repository-`);
  // Ctrl-C ends git, and this then clears up.
  process.on('SIGINT', () => undefined);
  try {
    execFileSync(GIT, ['init', '--quiet', '--bare', '--template=', '-b', branch], { cwd, env });
    execFileSync(GIT, ['fast-import', '--quiet'], { cwd, env, input: commands });
    writeSync(1, '\n');
    return spawnSync(GIT, ['upload-pack', '.'], { cwd, env, stdio: 'inherit' }).status ?? 1;
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

export async function main([url = '']: string[]): Promise<void> {
  const versions = versionsOf(storedPackages(), { kind: 'git', address: gitAddress(url) ?? '' });
  if (versions.length === 0) throw new Error(`fatal: repository '${url}' not found`);
  if (readLine() === 'capabilities') writeSync(1, 'connect\n\n');
  if (readLine() !== 'connect git-upload-pack') throw new Error(`fatal: repository '${url}' is read-only`);
  process.exitCode = await upload(versions);
}
