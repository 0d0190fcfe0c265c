// A hold is a file named after the process that holds it, so it lapses the moment that process dies.
// The folders are called `leases` on disk, where servers of earlier releases look for them.
// Plain JavaScript with no dependencies, because the launcher locks before anything is installed.
import { spawnSync } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** @typedef {() => void} Release */

/**
 * @param {number} pid
 * @returns {string} When the process started, or nothing once it has ended.
 */
function startTime(pid) {
  if (process.platform !== 'linux') {
    const env = { PATH: '/bin:/usr/bin', TZ: 'UTC' };
    return spawnSync('ps', ['-o', 'lstart=', '-p', String(pid)], { encoding: 'utf8', env }).stdout.trim();
  }
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return fields[0] === 'Z' ? '' : fields[19] + readFileSync('/proc/sys/kernel/random/boot_id', 'utf8');
  } catch {
    return '';
  }
}

/**
 * Tells a live process from a later one that was given the same pid.
 * @param {number} pid
 * @returns {string | undefined}
 */
function fingerprint(pid) {
  const started = startTime(pid);
  return started ? createHash('sha256').update(started).digest('hex').slice(0, 12) : undefined;
}

/**
 * @param {string} folder
 * @param {number} [pid]
 * @returns {Release}
 */
export function takeHold(folder, pid = process.pid) {
  mkdirSync(folder, { recursive: true });
  const file = join(folder, `${pid}-${fingerprint(pid)}-${randomBytes(4).toString('hex')}`);
  writeFileSync(file, '');
  return () => rmSync(file, { force: true });
}

/**
 * The pid behind each live hold. Lapsed ones are swept away.
 * @param {string} folder
 * @returns {number[]}
 */
export function holdersOf(folder) {
  mkdirSync(folder, { recursive: true });
  return readdirSync(folder).flatMap((name) => {
    const [, pid, print] = /^(\d+)-(\w+)-/.exec(name) ?? [];
    if (pid && fingerprint(Number(pid)) === print) return [Number(pid)];
    rmSync(join(folder, name), { force: true });
    return [];
  });
}

/**
 * Waits for the only hold in a folder. Contenders announce themselves before they look, so two
 * can both step back but never both go on.
 * @param {string} folder
 * @param {(holder: number) => void} [onBusy] Called once, when the wait proves real. It may throw to give up.
 * @returns {Promise<Release>}
 */
export async function takeLock(folder, onBusy) {
  for (let collisions = 1; ; collisions++) {
    const release = takeHold(folder);
    const holders = holdersOf(folder);
    if (holders.length === 1) return release;
    release();
    if (collisions === 5) onBusy?.(holders.find((pid) => pid !== process.pid) ?? process.pid);
    await sleep(20 + Math.random() * 100);
  }
}
