import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import type { Role, Sandbox, Vitals } from '../sandboxes/driver';
import { Health } from './health';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const FILES = { digest: '', commands: [] };

function watched() {
  const calm = () => ({ processes: 0.1, memory: 0.1, cpuMs: 0 });
  const engine: Partial<Record<Role, Vitals>> = { workspace: calm(), cloud: calm(), checker: calm() };
  const kills: Partial<Record<Role, number>> = {};
  const vitals = vi.fn(async (role: Role) => engine[role]);
  const sandbox = { vitals, lastMemoryKill: (role: Role) => kills[role] } as unknown as Sandbox;
  const health = new Health(sandbox);
  const pass = async (seconds: number, { cores = 0, typing = false } = {}) => {
    for (let second = 0; second < seconds; second += 3) {
      vi.advanceTimersByTime(3000);
      if (engine.workspace) engine.workspace.cpuMs += 3000 * cores;
      await health.checkUp(typing ? second : 0);
    }
    return health.trouble?.kind;
  };
  return { engine, kills, vitals, sandbox, health, pass };
}

test('a sandbox that is well costs the engine one call in 15 s, and quick work costs none', async () => {
  const { vitals, health, pass } = watched();
  await health.unlessJammed(async () => 'files');
  expect(await pass(60)).toBeUndefined();
  expect(vitals.mock.calls).toEqual(Array(4).fill(['workspace']));
});

test('work that hangs in a fork bomb is given up, and none starts until the bomb is over', async () => {
  const { engine, health, pass } = watched();
  engine.workspace = { processes: 1, memory: 0, cpuMs: 0 };
  const hung = expect(health.unlessJammed(() => new Promise(() => {}))).rejects.toThrow(
    'ran out of processes',
  );
  await vi.advanceTimersByTimeAsync(3000);
  await hung;
  const work = vi.fn();
  await expect(health.unlessJammed(work)).rejects.toThrow('ran out of processes');
  expect(work).not.toHaveBeenCalled();
  engine.workspace.processes = 0.1;
  expect(await pass(3)).toBeUndefined();
});

test('a failure gets its cause, and keeps its own words if the engine knows of none', async () => {
  const { engine, kills, vitals, health } = watched();
  const fail = () => health.unlessJammed(() => Promise.reject(new Error('exec failed')));
  await expect(fail()).rejects.toThrow('exec failed');
  expect(health.trouble?.kind).toBe('silent');
  engine.cloud = undefined;
  await expect(fail()).rejects.toMatchObject({ message: 'The emulated cloud stopped.', cloudLost: true });
  kills.cloud = 1;
  await expect(fail()).rejects.toThrow('cloud ran out of memory');
  vitals.mockRejectedValue(new Error('no engine'));
  await expect(fail()).rejects.toThrow('exec failed');
  expect(health.trouble).toBeUndefined();
});

test('a loop is named within a minute, and a minute of hard work is not', async () => {
  const { pass } = watched();
  expect(await pass(60, { cores: 1, typing: true })).toBeUndefined();
  expect(await pass(30)).toBeUndefined();
  expect(await pass(45, { cores: 0.6 })).toBe('busy');
  expect(await pass(30)).toBeUndefined();
  expect(await pass(150, { cores: 1, typing: true })).toBe('busy');
});

test('an empty file holds saving back only after the disk or the memory has run out', async () => {
  const { health, pass } = watched();
  expect(health.admits({ ...FILES, cutShort: 'main.tf' })).toBe(true);
  expect(health.admits({ ...FILES, full: '/tmp' })).toBe(false);
  expect(health.admits({ ...FILES, cutShort: 'main.tf' })).toBe(false);
  expect(health.trouble).toMatchObject({ kind: 'cut-short', path: 'main.tf' });
  expect(health.admits(FILES)).toBe(true);
  expect([await pass(3), await pass(300)]).toEqual(['was-full', undefined]);

  const other = watched();
  other.kills.workspace = 1;
  expect(await other.pass(3)).toBe('killed');
  expect(other.health.admits({ ...FILES, cutShort: 'main.tf' })).toBe(false);
});

test('a long log passes at full speed, and endless output is named and slowed', async () => {
  const { health, pass } = watched();
  const { meter } = health;
  meter.count(50 * 2 ** 20);
  expect([meter.restMs, await pass(30)]).toEqual([0, undefined]);
  for (let turn = 0; turn < 4; turn += 1) {
    meter.count(40 * 2 ** 20);
    await pass(3);
  }
  expect([meter.restMs > 0, await pass(0)]).toEqual([true, 'output']);
  expect(await pass(6)).toBeUndefined();
});

test('forged reports get through at a person’s pace', () => {
  const { meter } = watched().health;
  const admitted = () => Array.from({ length: 5000 }).filter(() => meter.admitsReport()).length;
  expect(admitted()).toBe(100);
  vi.advanceTimersByTime(10_000);
  expect(admitted()).toBe(20);
});

test('a page may paste and type freely, but not send without end', () => {
  const { meter } = watched().health;
  const send = (count: number, bytes: number) =>
    Array.from({ length: count }, () => meter.restAfterInput(bytes)).at(-1);
  expect([send(32, 64 * 1024), send(5000, 2)]).toEqual([0, 0]);
  expect(send(20_000, 2)).toBeGreaterThan(10_000);
});
