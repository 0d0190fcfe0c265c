/** What compression, upkeep and a backup cost on the embedded database. It prints the figures of docs/measurements.md. */
import { randomBytes } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as delay } from 'node:timers/promises';
import { median } from 'es-toolkit';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Bundle } from '../../apps/core/lesson/bundle';
import { packageRoot } from '../../apps/lab/host/installation';
import { loadBundle } from '../../apps/lab/lessons/load';
import type { Snapshot } from '../../apps/core/snapshot';
import { type Store, storeOn } from '../../apps/lab/store/store';
import { offerBackups } from '../../apps/lab/store/backup/control-socket';
import { type Database, openDatabase } from '../../apps/lab/store/database';
import { pack, unpack } from '../../apps/lab/store/snapshot-packing';
import { begin, save as saveWork } from '../store/changes';
import { newAttempt } from '../store/fixtures';
import { tfgarden } from '../support/cli';
import { openTestLab, type TestLab } from '../support/lab';

const ATTEMPTS = 200;
let lab: TestLab, database: Database, store: Store, bundle: Bundle, snapshot: Snapshot;

async function ms(work: () => Promise<unknown>) {
  const began = performance.now();
  await work();
  return Math.round((performance.now() - began) * 10) / 10;
}

async function medianMs(work: () => Promise<unknown>) {
  const times = [];
  for (let turn = 0; turn < 21; turn += 1) times.push(await ms(work));
  return median(times);
}

beforeAll(async () => {
  lab = await openTestLab();
  bundle = loadBundle(join(packageRoot, 'lessons/tainted-resource'));
  [snapshot, database] = await Promise.all([
    lab.prepared.get(bundle),
    openDatabase({ dataDir: lab.installation.dataDir, onProgress: () => undefined }),
  ]);
  store = storeOn(database.client);
});
afterAll(() => database.close().finally(lab.close));

test('compression is a small part of a save, and leaves the event loop free', async () => {
  const id = await newAttempt(store, 'me', bundle);
  const packed = await pack(snapshot);
  const [packMs, unpackMs] = [await medianMs(() => pack(snapshot)), await medianMs(() => unpack(packed))];
  const saveMs = await medianMs(() => saveWork(store, id, null, snapshot));
  const bytes = { plain: snapshot.files.length, gzipped: packed.files.length, cloud: snapshot.cloud?.length };

  const largest = { ...snapshot, files: randomBytes(32 * 2 ** 20) };
  const loop = monitorEventLoopDelay({ resolution: 1 });
  loop.enable();
  const largestMs = await ms(() => pack(largest));
  await delay(5);
  loop.disable();
  const stallMs = loop.max / 1e6;
  console.log({ ...bytes, packMs, unpackMs, saveMs, largestMs, stallMs });
  expect(packMs).toBeLessThan(saveMs / 2);
  expect(stallMs).toBeLessThan(largestMs / 4);
});

test('saves go on all through a backup', async () => {
  const { dataDir } = lab.installation;
  let id = '';
  for (let learner = 0; learner < ATTEMPTS; learner += 1) {
    id = await newAttempt(store, `learner ${learner}`, bundle);
    for (const step of bundle.lesson.steps) await begin(store, id, step.id, snapshot);
  }
  const save = () => saveWork(store, id, null, snapshot);
  const vacuumMs = await ms(() => store.upkeep.vacuum());
  const usageMs = await medianMs(() => store.upkeep.usage());
  const aloneMs = await medianMs(save);

  const file = join(dataDir, 'backup.tar.gz');
  const close = await offerBackups(database.client, dataDir);
  const succeeds = async (args: string[]) =>
    expect(await tfgarden(args, { dataDir })).toMatchObject({ status: 0 });
  let running = true;
  const backup = ms(() => succeeds(['backup', file])).finally(() => (running = false));
  const during = [];
  for (; running; await delay(100)) during.push(await ms(save));
  const backupMs = await backup.finally(close);
  const restoreMs = await ms(() => succeeds(['restore', file, '--data', join(dataDir, 'restored')]));

  const saves = { aloneMs, duringMs: median(during), longestMs: Math.max(...during) };
  const { snapshots, storedBytes } = await store.upkeep.usage();
  const fileBytes = (await stat(file)).size;
  console.log({ snapshots, storedBytes, fileBytes, vacuumMs, usageMs, backupMs, restoreMs, ...saves });
  expect(saves.longestMs).toBeLessThan(backupMs / 4);
});
