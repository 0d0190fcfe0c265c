import { expect, onTestFinished, test, vi } from 'vitest';
import type { SandboxDriver, SandboxListing } from './driver';
import { HostQueue } from './host-queue';
import { Pool } from './pool';

vi.mock('./cloud', () => ({ warmCloud: async () => undefined }));
vi.mock('./shell', () => ({ warmShell: async () => undefined }));

test.each([{ whole: false }, { unfitToClaim: true }])('a spare with %j is replaced', async (fault) => {
  const running = new Map<string, Partial<SandboxListing>>();
  let made = 0;
  const driver = {
    async create() {
      const id = String((made += 1));
      running.set(id, { id, whole: true });
      return { id, destroy: async () => void running.delete(id) };
    },
    list: async () => [...running.values()],
  };
  const pool = new Pool(driver as unknown as SandboxDriver, new HostQueue(1), 2, console.error);
  onTestFinished(() => pool.close());
  await expect.poll(() => pool.status.ready).toBe(2);

  running.set('1', { ...running.get('1'), ...fault });
  await pool.tend();
  await expect.poll(() => [...running.keys()]).toEqual(['2', '3']);
  expect((await pool.claim('attempt:1')).id).toBe('2');
});
