/** `leftovers` ends what scripts left running in this container, and removes what they left outside the learner's folders. */
import { spawnSync } from 'node:child_process';
import { SCRATCH } from '../core/sandbox-paths';
import { calledAs, processes, signal } from './proc';
import { BROKER_TITLE, CACHE } from './provider-cache/paths';

function isBroker(pid: number): boolean {
  // An emulator keeps a program from setting its title.
  const words = calledAs(pid).join(' ');
  return words.startsWith(BROKER_TITLE) || words.endsWith('/main.js broker');
}

export function main(): void {
  const others = processes().filter(({ pid }) => !isBroker(pid));
  const parentOf = new Map(others.map(({ pid, parent }) => [pid, parent]));
  // An orphan belongs to the first process. What the server starts has no parent here, and the broker is not listed.
  const isStray = (pid: number): boolean =>
    parentOf.get(pid) === 1 || (parentOf.has(pid) && isStray(parentOf.get(pid) ?? 0));
  for (const { pid } of others) if (isStray(pid)) signal(pid, 'SIGKILL');
  const spared = ['!', '-path', CACHE, '!', '-path', `${CACHE}/*`];
  spawnSync('find', [SCRATCH, '/dev/shm', '-mindepth', '1', ...spared, '-delete']);
}
