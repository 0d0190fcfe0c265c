import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './checkout.js';

/**
 * @param {string} lockFile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(lockFile) {
  const path = join(root, lockFile);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {};
}

/**
 * Goes by npm's own record of what it installed, so a plain `npm install` counts too.
 * @returns {boolean}
 */
export function dependenciesInstalled() {
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
  );
}

/**
 * Installs what the lock file names, leaving the rest of node_modules in place. The flags undo
 * what an outer npm may pass down: `install --global`, `pack --dry-run`, NODE_ENV=production.
 * @returns {Promise<boolean>}
 */
export function installDependencies() {
  const here = ['--global=false', '--location=project', `--prefix=${root}`, '--dry-run=false'];
  const flags = ['--no-save', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error'];
  return run(['npm', 'install', ...here, ...flags], { env: { TFGARDEN_SETTING_UP: '1' } });
}
