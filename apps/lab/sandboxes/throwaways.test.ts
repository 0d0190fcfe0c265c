import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import type { SandboxDriver } from './driver';
import { HostQueue } from './host-queue';
import type { Pool } from './pool';
import { Throwaways } from './throwaways';

function withRoomForOne() {
  const folder = mkdtempSync(join(tmpdir(), 'throwaways-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const alive = { now: 0, most: 0 };
  const claim = async () => {
    alive.most = Math.max(alive.most, (alive.now += 1));
    return { destroy: () => delay(5).then(() => void (alive.now -= 1)) };
  };
  const throwaways = new Throwaways(
    { provide: async () => undefined } as unknown as SandboxDriver,
    { claim } as unknown as Pool,
    folder,
  );
  throwaways.limitTo(1);
  const queue = new HostQueue(2);
  const copy = (work: () => Promise<unknown>) => throwaways.useAsJob(queue, work);
  return { alive, throwaways, queue, copy };
}

test('copies take turns, and a failure frees its room', async () => {
  const { alive, throwaways, copy } = withRoomForOne();
  await expect(copy(() => Promise.reject(new Error('broke')))).rejects.toThrow('broke');
  expect(await Promise.all([0, 1, 2].map((name) => copy(() => delay(1, name))))).toEqual([0, 1, 2]);
  await throwaways.close();
  expect(alive).toEqual({ now: 0, most: 1 });
});

test('a copy that waits for room holds up no other job', async () => {
  const host = withRoomForOne();
  for (let count = 0; count < 5; count += 1) void host.copy(() => new Promise(() => {}));
  await delay(10);
  const other = host.queue.run('round', async () => 'ran');
  expect([await Promise.race([other, delay(2000, 'held up')]), host.alive.most]).toEqual(['ran', 1]);
});
