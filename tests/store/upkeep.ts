import { randomBytes } from 'node:crypto';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { Attempt } from '../../apps/lab/attempts/attempt';
import { Disk } from '../../apps/lab/disk/disk';
import { Housekeeper } from '../../apps/lab/upkeep/housekeeper';
import { DISK_DEFAULTS, type DiskLimits } from '../../apps/lab/disk/limits';
import { hashOf } from '../../apps/lab/shared/hash';
import type { Catalog } from '../../apps/lab/lessons/catalog';
import * as log from '../../apps/lab/operations/log';
import { UpkeepStore } from '../../apps/lab/store/upkeep-store';
import { begin as beginStep, pass, passedSteps, rewind, save, update } from './changes';
import {
  bundle,
  daysAgo,
  halfDone,
  newAttempt,
  servedFor,
  startEmpty,
  type Subject,
  taughtClass,
  textOf,
  work,
} from './fixtures';

export function upkeepTests(subject: Subject) {
  startEmpty(subject);

  function keep(limits: Partial<DiskLimits>, { served = [bundle], open = [] as string[] } = {}) {
    const { store, dataDir, url } = subject;
    const disk = new Disk(store.upkeep, [dataDir], { ...DISK_DEFAULTS, minFreeMb: 0, ...limits });
    const keeper = new Housekeeper({
      attempts: { all: () => open.map((id) => ({ id }) as Attempt) },
      store,
      catalog: { all: () => served } as Catalog,
      lab: new Promise(() => undefined),
      disk,
      embedded: !url,
      pruneImages: async () => 0,
    });
    return { disk, keeper };
  }
  async function age(days: number, served = days + 2) {
    await servedFor(subject.client, served);
    const time = daysAgo(days);
    return subject.client.attempt.updateMany({ data: { createdAt: time, updatedAt: time, keptFrom: time } });
  }

  test('an unused attempt expires down to its passes, or altogether if it has none', async () => {
    const { client, store } = subject;
    const id = await halfDone(subject);
    const idle = await newAttempt(store, 'idler');
    await beginStep(store, idle, 'fix', work('starter'));
    await age(31);
    await keep({ keepDays: 32 }).keeper.tidyDatabase();
    await keep({ keepDays: 0 }).keeper.tidyDatabase();
    expect(await client.snapshot.count()).toBe(5);

    await keep({ keepDays: 30 }).keeper.tidyDatabase();
    expect([await client.snapshot.count(), await client.journalEntry.count()]).toEqual([0, 0]);
    expect(await store.attempts.get(idle)).toBeUndefined();
    expect(await store.attempts.get(id)).toMatchObject({
      stepId: 'tidy',
      notice: 'notice.filesExpired',
    });
    expect(await passedSteps(store, id)).toEqual(['fix']);
    await age(400);
    expect(await store.upkeep.expirable(daysAgo(30))).toEqual([]);
  });

  test('days on which no server ran do not count', async () => {
    await halfDone(subject);
    await subject.client.servedDay.createMany({ data: [99, 100, 101].map((ago) => ({ day: daysAgo(ago) })) });
    await age(100, 0);
    await keep({ keepDays: 3 }).keeper.tidyDatabase();
    expect(await subject.client.snapshot.count()).toBe(4);
    await keep({ keepDays: 1 }).keeper.tidyDatabase();
    expect(await subject.client.snapshot.count()).toBe(0);
  });

  test('one that is active, open in a page or lately used does not expire', async () => {
    const { client, store } = subject;
    const [ready, starting, open, used] = await Promise.all([1, 2, 3, 4].map(() => halfDone(subject)));
    await update(store, String(ready), { status: 'ready' });
    await update(store, String(starting), { status: 'starting' });
    await age(100);
    expect((await store.upkeep.expirable(daysAgo(30))).sort()).toEqual([open, used].sort());
    await update(store, String(used), { status: 'ended' });
    expect(await store.upkeep.expire(String(used), daysAgo(30))).toBe(false);
    await keep({ keepDays: 30 }, { open: [String(open)] }).keeper.tidyDatabase();
    expect(await client.snapshot.count()).toBe(16);
  });

  test('going back to a step whose start has expired does not take a later step’s for it', async () => {
    const { store } = subject;
    const id = await halfDone(subject);
    await age(100);
    await store.upkeep.expire(id, daysAgo(30));
    await beginStep(store, id, 'tidy', work('rebuilt'));
    await rewind(store, id, 'tidy');
    expect(textOf(await store.snapshots.latest(id))).toBe('rebuilt');
    await rewind(store, id, 'fix');
    expect(await store.snapshots.latest(id)).toBeUndefined();
  });

  test('over the quota, spares go first, then new attempts are refused while passes are still stored', async () => {
    const { store } = subject;
    const { disk, keeper } = keep({ storageMb: 1 });
    const id = await halfDone(subject);
    const large = work(randomBytes(600_000));
    await save(store, id, 'tidy', large);
    await keeper.makeRoom();
    expect(disk.usage()).toMatchObject({ snapshots: 4, shortage: undefined });

    await save(store, id, 'tidy', large);
    await keeper.makeRoom();
    expect(disk.usage()).toMatchObject({ snapshots: 3, shortage: undefined });

    await pass(store, id, 'tidy', large);
    await save(store, id, 'prove', large);
    await keeper.makeRoom();
    expect(disk.usage()).toMatchObject({ snapshots: 4, shortage: 'over-quota' });
    expect(() => disk.assertRoom('new')).toThrow('storage is full');
    expect(() => disk.assertRoom('resume')).not.toThrow();
    await pass(store, id, 'prove', large);
    expect(await passedSteps(store, id)).toHaveLength(3);

    await store.learners.erase('me');
    await keeper.makeRoom();
    expect(() => disk.assertRoom('new')).not.toThrow();
  });

  test('still over the quota, work that has passed no step is kept, in a class or not', async () => {
    const { client, store } = subject;
    await taughtClass(subject);
    await save(store, await newAttempt(store, 'me'), 'fix', work(randomBytes(1_100_000)));
    await age(2);
    const { disk, keeper } = keep({ storageMb: 1 });
    await keeper.makeRoom();
    expect([await client.snapshot.count(), disk.usage().shortage]).toEqual([2, 'over-quota']);
  });

  describe('an address that fills the quota', () => {
    const [HOG, OTHER] = ['192.0.2.1', '192.0.2.2'];
    async function begin(address: string, kilobytes: number, passes = true) {
      const { store } = subject;
      const id = await newAttempt(store, address);
      store.snapshots.countTowards(id, address);
      await beginStep(store, id, 'fix', work(randomBytes(kilobytes * 1000)));
      if (passes) await pass(store, id, 'fix', work('fixed'));
    }
    /** As a server that has just started, and knows only what is stored. */
    async function measured(limits: Partial<DiskLimits>) {
      const { client, dataDir } = subject;
      const disk = new Disk(new UpkeepStore(client), [dataDir], {
        ...DISK_DEFAULTS,
        minFreeMb: 0,
        ...limits,
      });
      await disk.measure();
      return disk;
    }

    test('is refused alone, before it is full, and everyone is once it is', async () => {
      await Promise.all([begin(HOG, 400), begin(HOG, 400), begin(OTHER, 100)]);
      const disk = await measured({ storageMb: 1 });
      expect(() => disk.assertRoom('new', HOG)).toThrow('storage is full');
      disk.assertRoom('resume', HOG);
      disk.assertRoom('new', OTHER);
      await begin('192.0.2.3', 200);
      await disk.measure();
      expect(() => disk.assertRoom('new', OTHER)).toThrow('storage is full');
    });

    test('is stopped short of what the others leave, from any part of its IPv6 network', async () => {
      const hogs = ['2001:db8:0:1::/64', '2001:db8:0:2::/64'];
      await Promise.all([...hogs, OTHER].map((address) => begin(address, 1, false)));
      await subject.client.snapshot.updateMany({ data: { bytes: 2_000_000_000 } });
      const disk = await measured({ storageMb: 6000 });
      expect(() => disk.assertShare('2001:db8:0:3::/64')).toThrow('takes up too much');
      disk.assertRoom('new', OTHER);
    });

    test('is reported, and gives up its own spares, but nobody else’s', async () => {
      const { client, store } = subject;
      await Promise.all([begin(HOG, 800), begin(HOG, 1, false), begin(OTHER, 1, false)]);
      for (const { id } of await client.attempt.findMany())
        for (const text of ['spare', 'latest']) await save(store, id, 'tidy', work(text));
      await age(1);
      const logged = vi.spyOn(log, 'logLine');
      onTestFinished(() => logged.mockRestore());
      await keep({ storageMb: 1 }).keeper.makeRoom();
      expect(logged.mock.calls).toEqual([
        ['warn', 'disk.over-share', expect.stringContaining('One address')],
      ]);
      expect(await client.attempt.count({ where: { learner: HOG } })).toBe(2);
      const spares = await client.snapshot.findMany({ where: { spare: true }, include: { attempt: true } });
      expect(spares.map(({ attempt }) => attempt.learner)).toEqual([OTHER]);
    });

    test('cannot go on growing by resuming, nor take all of a small disk', async () => {
      await begin(HOG, 1);
      await subject.client.snapshot.updateMany({ data: { bytes: 2_000_000_000 } });
      const { freeBytes } = (await measured({})).usage();
      for (const limits of [{ storageMb: 1 }, { minFreeMb: Math.max(1, freeBytes / 2 ** 20 - 3000) }]) {
        const disk = await measured(limits);
        expect(() => disk.assertShare(HOG)).toThrow('takes up too much');
        const resume = () => disk.assertRoom('resume', HOG);
        if ('storageMb' in limits) expect(resume).toThrow('takes up too much');
        else resume();
        disk.assertRoom('new', OTHER);
      }
      (await measured({})).assertRoom('new', HOG);
    });
  });

  test('on a low disk nothing starts', async () => {
    const { disk, keeper } = keep({ minFreeMb: 100_000_000 });
    await keeper.makeRoom();
    for (const start of ['new', 'resume'] as const)
      expect(() => disk.assertRoom(start)).toThrow('low on disk space');
  });

  test('usage is summed past 32 bits', async () => {
    await halfDone(subject);
    await subject.client.snapshot.updateMany({ data: { bytes: 2_000_000_000 } });
    expect((await subject.store.upkeep.usage()).storedBytes).toBe(8_000_000_000);
  });

  test('a lesson version goes only when it is neither served nor any attempt’s', async () => {
    const { client, store } = subject;
    const [served, begun, forgotten] = ['served', 'begun', 'forgotten'].map((slug) => ({
      ...bundle,
      slug,
    })) as [typeof bundle, typeof bundle, typeof bundle];
    await Promise.all([
      store.lessons.keep(served),
      newAttempt(store, 'me', begun),
      store.lessons.keep(forgotten),
    ]);
    await client.lessonVersion.updateMany({ data: { createdAt: daysAgo(1) } });
    await keep({}, { served: [served] }).keeper.tidyDatabase();
    const left = await client.lessonVersion.findMany({ orderBy: { slug: 'asc' } });
    expect(left.map(({ hash }) => hash)).toEqual([begun, served].map(hashOf));
  });

  test('vacuuming lets new saves take the place of old ones', async () => {
    const { client, store } = subject;
    const id = await halfDone(subject);
    const sizeAfterSaves = async () => {
      for (let saves = 0; saves < 10; saves += 1) await save(store, id, 'tidy', work(randomBytes(100_000)));
      await store.upkeep.vacuum();
      const [row] = await client.$queryRaw<
        { size: bigint }[]
      >`SELECT pg_total_relation_size('"Snapshot"') AS size`;
      return Number(row?.size);
    };
    const first = await sizeAfterSaves();
    await sizeAfterSaves();
    expect(await sizeAfterSaves()).toBeLessThan(first * 2);
  });
}
