import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { holdersOf, takeHold, takeLock } from './holds';

const scratch = mkdtempSync(join(tmpdir(), 'tfgarden-holds-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function withLock(folder: string, work: string) {
  const script = `
    import fs from 'node:fs';
    import { takeLock } from ${JSON.stringify(new URL('./holds.js', import.meta.url).href)};
    const unlock = await takeLock(${JSON.stringify(folder)});
    ${work}`;
  return spawn(process.execPath, ['--input-type=module', '-e', script], { cwd: scratch });
}

test('one process at a time holds a lock', async () => {
  writeFileSync(join(scratch, 'count'), '0');
  const increment = `
    const count = Number(fs.readFileSync('count', 'utf8'));
    await new Promise((resolve) => setTimeout(resolve, 50));
    fs.writeFileSync('count', String(count + 1));
    unlock();`;
  await Promise.all(
    Array.from({ length: 6 }, () => once(withLock(join(scratch, 'race'), increment), 'exit')),
  );
  expect(readFileSync(join(scratch, 'count'), 'utf8')).toBe('6');
});

test('a waiter learns who holds the lock, and gets it when that process is killed', async () => {
  const folder = join(scratch, 'killed');
  const holder = withLock(folder, `console.log('held'); setInterval(() => {}, 1000);`);
  await once(holder.stdout, 'data');
  let reported;
  await takeLock(folder, (pid) => {
    reported = pid;
    holder.kill('SIGKILL');
  });
  expect(reported).toBe(holder.pid);
  expect(holdersOf(folder)).toEqual([process.pid]);
});

test('a hold does not pass to a later process with the same pid', () => {
  const folder = join(scratch, 'reused');
  const release = takeHold(folder);
  writeFileSync(join(folder, `${process.pid}-0123456789ab-00000000`), '');
  expect(holdersOf(folder)).toEqual([process.pid]);
  release();
  expect(holdersOf(folder)).toEqual([]);
});
