/** Ruff and mypy, for the images' Python. They install themselves under .setup. */
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { takeLock } from '../../lab/host/holds.js';
import { root, run, SetupError } from './checkout.js';

const IMAGES = join(root, 'sandbox-images');
const LINT = join(IMAGES, 'lint');
const CONFIG = join(LINT, 'pyproject.toml');
const REQUIREMENTS = join(LINT, 'requirements.txt');
const VENV = join(root, '.setup', 'python');
const PYTHON = join(VENV, 'bin', 'python');

/** @returns {Promise<boolean>} */
async function makeVenv() {
  return run(['python3', '-m', 'venv', '--clear', VENV]).catch(() => false);
}

/**
 * Debian's Python comes without venv, if it comes at all.
 * @returns {Promise<boolean>}
 */
async function installPython() {
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return false;
  const flags = ['-qq', '--yes', '--no-install-recommends', '-o', 'DPkg::Lock::Timeout=300'];
  const env = { DEBIAN_FRONTEND: 'noninteractive' };
  return (
    (await run(['apt-get', 'update', '-qq'])) &&
    run(['apt-get', 'install', ...flags, 'python3-venv'], { env })
  );
}

/** @returns {Promise<void>} */
export async function installPythonChecks() {
  const pins = readFileSync(REQUIREMENTS, 'utf8');
  const stamp = join(VENV, 'installed');
  const unlock = await takeLock(`${VENV}.lock`);
  try {
    if (existsSync(PYTHON) && existsSync(stamp) && readFileSync(stamp, 'utf8') === pins) return;
    console.error('Installing Ruff and mypy...');
    if (!(await makeVenv()) && !((await installPython()) && (await makeVenv())))
      throw new SetupError('Ruff and mypy need python3 with its venv module. Install it and try again.');
    if (
      !(await run([PYTHON, '-m', 'pip', 'install', '-q', '--disable-pip-version-check', '-r', REQUIREMENTS]))
    )
      throw new SetupError('Installing Ruff and mypy failed. Mend the error above and try again.');
    writeFileSync(stamp, pins);
  } finally {
    unlock();
  }
}

/**
 * Commands by title. They cover every file but those in unchecked.txt, so a new one cannot be forgotten.
 * @returns {Record<string, string[]>}
 */
export function pythonChecks() {
  const unchecked = readFileSync(join(LINT, 'unchecked.txt'), 'utf8').split('\n');
  const files = readdirSync(IMAGES, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.py') && !unchecked.includes(name))
    .map((name) => join(IMAGES, name));
  const ruff = ['--config', CONFIG, '--no-cache', '--quiet', ...files];
  return {
    Ruff: [PYTHON, '-m', 'ruff', 'check', ...ruff],
    'Ruff (format)': [PYTHON, '-m', 'ruff', 'format', '--check', ...ruff],
    mypy: [PYTHON, '-m', 'mypy', '--config-file', CONFIG, '--cache-dir', join(VENV, 'cache'), ...files],
  };
}
