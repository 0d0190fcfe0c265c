import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { findProgram, runProgram } from '../../apps/lab/host/programs';

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'tfgarden-tests');

/** Puts conda-forge's packages first in PATH, and returns that folder. They are kept for the next run. */
export async function fromCondaForge(name: string, packages: string[]): Promise<string> {
  const prefix = join(CACHE, packages.join('_').replaceAll('=', '-'));
  if (!existsSync(join(prefix, 'bin', name))) {
    if (!findProgram('micromamba'))
      throw new Error(`These tests need micromamba in PATH, to install ${packages.join(', ')}.`);
    const from = ['--override-channels', '--channel', 'conda-forge'];
    await runProgram('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, ...from, ...packages]);
  }
  process.env.PATH = join(prefix, 'bin') + delimiter + process.env.PATH;
  return join(prefix, 'bin');
}
