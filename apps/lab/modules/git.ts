/** Reads repositories with the author's own git, and so with their keys, helpers and proxy. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DEFAULT_REF } from '../../core/modules/source';
import { messageOf, Problem } from '../../core/problem';
import { runProgram } from '../host/programs';
import { type Tree, treeIn } from './tree';

const TIMEOUT_MS = 600_000;
/** A registry says where to clone from, and must not name this machine's files or a command. */
const OVER_NETWORK = 'https:http:ssh:git';

export async function git(args: string[], protocols = 'file'): Promise<string> {
  // A hook or an alias of git's may have run us, with these naming the author's own repository.
  const own = Object.entries(process.env).filter(([name]) => !/^GIT_(DIR|WORK_TREE|INDEX_FILE)$/.test(name));
  const env = { ...Object.fromEntries(own), GIT_TERMINAL_PROMPT: '0', GIT_ALLOW_PROTOCOL: protocols };
  try {
    const options = { env, timeout: TIMEOUT_MS, maxBuffer: 2 ** 26 };
    return (await runProgram('git', ['-c', 'core.autocrlf=false', ...args], options)).stdout;
  } catch (error) {
    const { code, stderr, killed } = error as { code?: unknown; stderr?: string; killed?: boolean };
    if (code === 'ENOENT') throw new Problem('It is in a git repository, and git is not installed.');
    if (killed) throw new Problem(`git did not finish within ${TIMEOUT_MS / 60_000} minutes.`);
    throw new Problem(stderr?.trim() || messageOf(error));
  }
}

async function checkOut(from: string, ref: string, protocols?: string): Promise<Tree> {
  const folder = await mkdtemp(join(tmpdir(), 'tfgarden-module-'));
  try {
    await git(['clone', '--quiet', '--no-checkout', '--', from, folder], protocols);
    await git(['-C', folder, 'checkout', '--quiet', '--force', ...(ref === DEFAULT_REF ? [] : [ref, '--'])]);
    if (protocols)
      await git(['-C', folder, 'submodule', '--quiet', 'update', '--init', '--recursive'], protocols);
    return treeIn(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** With its submodules, as Terraform does. */
export function cloneRemote(url: string, ref: string): Promise<Tree> {
  return checkOut(url, ref, OVER_NETWORK);
}

/** Without its submodules, which are elsewhere. */
export function cloneLocal(folder: string, ref: string): Promise<Tree> {
  return checkOut(folder, ref);
}
