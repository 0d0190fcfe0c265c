/** `leftovers` ends what scripts left running in this container, and removes what they left outside the learner's folders. */
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { SCRATCH } from '../core/sandbox-paths';
import { calledAs } from './command-line';
import { BROKER_TITLE, CACHE } from './provider-cache/paths';

function parents(): Map<number, number> {
  const found = new Map<number, number>();
  for (const pid of readdirSync('/proc').map(Number).filter(Boolean)) {
    try {
      const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
      const [, parent] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
      // An emulator keeps a program from setting its title.
      const words = calledAs(pid).join(' ');
      if (!words.startsWith(BROKER_TITLE) && !words.endsWith('/main.js broker'))
        found.set(pid, Number(parent));
    } catch {
      // It has just ended.
    }
  }
  return found;
}

export function main(): void {
  const parentOf = parents();
  // An orphan belongs to the first process. What the server starts has no parent here, and the broker is not listed.
  const isStray = (pid: number): boolean =>
    parentOf.get(pid) === 1 || (parentOf.has(pid) && isStray(parentOf.get(pid) ?? 0));
  for (const pid of [...parentOf.keys()].filter(isStray)) {
    try {
      process.kill(pid, 'SIGKILL');
    } catch {
      // It has just ended.
    }
  }
  const spared = ['!', '-path', CACHE, '!', '-path', `${CACHE}/*`];
  spawnSync('find', [SCRATCH, '/dev/shm', '-mindepth', '1', ...spared, '-delete']);
}
