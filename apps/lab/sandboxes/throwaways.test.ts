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
    { create: claim } as unknown as SandboxDriver,
    { claim } as unknown as Pool,
    folder,
  );
  throwaways.limitTo(1);
  const queue = new HostQueue(2);
  const copy = (work: () => Promise<unknown>) => throwaways.useAsJob(queue, work);
  const background = (work: () => Promise<unknown>) => throwaways.useInBackground(work);
  return { alive, throwaways, queue, copy, background };
}

test('copies that each wait for the background all end, and failures free their room', async () => {
  const { alive, throwaways, copy, background } = withRoomForOne();
  await expect(copy(() => Promise.reject(new Error('broke')))).rejects.toThrow('broke');
  const work = [0, 1, 2].flatMap((name) => [
    copy(() => background(() => delay(1, name))),
    background(() => delay(1, name)),
  ]);
  expect(await Promise.all(work)).toEqual([0, 0, 1, 1, 2, 2]);
  await throwaways.close();
  expect(alive).toEqual({ now: 0, most: 2 });
});

test.each(['copy', 'background'] as const)(
  '%s work that waits for room holds up no other job',
  async (kind) => {
    const host = withRoomForOne();
    for (let count = 0; count < 5; count += 1) void host[kind](() => new Promise(() => {}));
    await delay(10);
    const other = host.queue.run('round', async () => 'ran');
    expect([await Promise.race([other, delay(2000, 'held up')]), host.alive.most]).toEqual(['ran', 1]);
  },
);
