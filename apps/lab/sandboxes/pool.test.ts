import { expect, onTestFinished, test, vi } from 'vitest';
import type { SandboxDriver, SandboxListing, Software } from './driver';
import { HostQueue } from './host-queue';
import { Pool } from './pool';

vi.mock('./cloud', () => ({ warmCloud: async () => undefined }));
vi.mock('./shell', () => ({ warmShell: async () => undefined }));

async function fullPool(provide = async () => {}) {
  const running = new Map<string, Partial<SandboxListing> & Software>();
  let made = 0;
  const driver = {
    async create(_: string, { stack }: Software) {
      const id = String((made += 1));
      running.set(id, { id, whole: true, stack });
      return { id, destroy: async () => void running.delete(id) };
    },
    provide,
    list: async () => [...running.values()],
  };
  const pool = new Pool(driver as unknown as SandboxDriver, new HostQueue(1), 2, console.error);
  onTestFinished(() => pool.close());
  await expect.poll(() => pool.status.ready).toBe(2);
  return { pool, running };
}

test('the spares follow the stacks that are asked for, and are no more in all', async () => {
  const { pool, running } = await fullPool();
  const spares = async () => {
    await pool.tend();
    return [...running.values()].map(({ stack }) => stack).sort();
  };
  const use = async (stack: Software['stack']) => {
    const sandbox = await pool.claim('attempt:1', { stack });
    expect(running.get(sandbox.id)?.stack).toBe(stack);
    await sandbox.destroy();
  };
  await use('terraform-1.15');
  await expect.poll(spares).toEqual(['terraform-1.15', 'terraform-1.15']);
  await use('terraform-1.9');
  await expect.poll(spares).toEqual(['terraform-1.15', 'terraform-1.9']);
  pool.keepExtra(['terraform-1.15']);
  await expect.poll(spares).toEqual(['terraform-1.15', 'terraform-1.15', 'terraform-1.9']);
});

test('a stack that is still being built holds up no other’s spares', async () => {
  const { pool, running } = await fullPool(() => new Promise(() => {}));
  pool.keepExtra(['terraform-1.15']);
  running.delete('1');
  await pool.tend();
  await expect.poll(() => [...running.keys()]).toEqual(['2', '3']);
  expect(running.get('3')?.stack).toBe('terraform-1.9');
});

test.each([{ whole: false }, { unfitToClaim: true }])('a spare with %j is replaced', async (fault) => {
  const { pool, running } = await fullPool();

  running.set('1', { ...running.get('1'), ...fault });
  await pool.tend();
  await expect.poll(() => [...running.keys()]).toEqual(['2', '3']);
  expect((await pool.claim('attempt:1')).id).toBe('2');
});
