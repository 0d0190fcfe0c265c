import { join } from 'node:path';
import { countBy } from 'es-toolkit';
import pLimit from 'p-limit';
import { expect, onTestFailed, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { packageRoot } from '../../apps/lab/host/installation';
import { storeOn } from '../../apps/lab/store/store';
import { openDatabase } from '../../apps/lab/store/database';
import { passedSteps } from '../store/changes';
import { openTestInstallation } from '../support/lab';
import { startPostgres } from '../support/postgres';
import { play, type Soak } from './play';
import { KILL_MOMENTS, type Part, writeScript } from './script';
import { ProbedServer, type Reading } from './server';

const { SOAK_ATTEMPTS, SOAK_SEED, SOAK_DATABASE } = z
  .object({
    SOAK_ATTEMPTS: z.coerce.number().int().min(12).default(200),
    SOAK_SEED: z.coerce.number().int().default(1),
    SOAK_DATABASE: z.enum(['embedded', 'postgres']).default('embedded'),
  })
  .parse(process.env);

const AT_A_TIME = 10;
const MOST_GROWTH = 1.1;
const SPARES = 1;
/** Every learner comes from one address, and faster than people do. */
const FLAGS = [
  ...['--lessons', join(packageRoot, 'tests/fixtures/soak'), '--pool', `${SPARES}`],
  ...['--capacity', '20', '--sandboxes-per-address', '20', '--starts-per-minute', '1000'],
];

const began = Date.now();
const say = (line: string) => process.stderr.write(`${Math.round((Date.now() - began) / 1000)} s: ${line}\n`);
const inWords = ({ resident, live, descriptors }: Reading) =>
  `${(resident / 2 ** 20).toFixed(1)} MB resident, ${(live / 2 ** 20).toFixed(1)} MB live, ${descriptors} descriptors`;

/** Stops at the first failure, once the attempts under way are over. */
async function playAll(soak: Soak, parts: Part[]) {
  const failures: unknown[] = [];
  await pLimit(AT_A_TIME).map(parts, async (part) => {
    if (failures.length > 0) return;
    await play(soak, part).catch((error) => {
      say(`${part.owner} (${part.lesson}, kill: ${part.kill ?? 'none'}) failed: ${error}`);
      failures.push(error);
    });
    if (parts.indexOf(part) % 20 === 19) say(`${soak.passes.size} passes, ${soak.kills.length} kills`);
  });
  if (failures.length > 0) throw failures[0];
}

/** Both readings are of the same state: no learner, no orphan and a full pool. */
async function measureAtRest({ host, server }: Soak) {
  await vi.waitFor(
    async () => {
      const headers = { accept: 'application/json', connection: 'close' };
      const { pool } = await (await fetch(`${server.url}/readyz`, { headers })).json();
      expect(pool.ready, 'spares').toBe(SPARES);
      expect((await host.containers()).flatMap(({ Names }) => Names)).toHaveLength(3 * SPARES);
    },
    { timeout: 120_000, interval: 1000 },
  );
  // The least of three, since the reconciler opens a connection or two every few seconds.
  const readings = [await server.measure(), await server.measure(), await server.measure()];
  const least = (key: keyof Reading) => Math.min(...readings.map((reading) => reading[key]));
  return { resident: least('resident'), live: least('live'), descriptors: least('descriptors') };
}

/** From the database itself, with no server to remember anything. */
async function expectStored({ host, passes }: Soak, url?: string) {
  const database = await openDatabase({ dataDir: host.installation.dataDir, url, onProgress: say });
  try {
    const store = storeOn(database.client);
    for (const [id, owner] of passes) {
      expect(await passedSteps(store, id), owner).toEqual(['apply']);
      for (const snapshot of [await store.snapshots.startOf(id, null), await store.snapshots.latest(id)]) {
        const hasState = Buffer.from(snapshot?.files ?? []).includes(`"${owner}"`);
        expect(hasState, `the state that ${owner} applied is saved`).toBe(true);
      }
    }
    expect(await store.attempts.activeIds()).toEqual([]);
  } finally {
    await database.close();
  }
}

test(
  `${SOAK_ATTEMPTS} attempts, ${AT_A_TIME} at a time, lose and leak nothing (seed ${SOAK_SEED}, ${SOAK_DATABASE})`,
  { timeout: 600_000 + SOAK_ATTEMPTS * 30_000 },
  async () => {
    const postgres = SOAK_DATABASE === 'postgres' ? await startPostgres() : undefined;
    const host = await openTestInstallation();
    const server = new ProbedServer([...FLAGS, '--data', host.installation.dataDir], postgres?.url);
    onTestFailed(() => void say(`The servers' log:\n${server.log.slice(-8000)}`));
    onTestFinished(async () => {
      await server.stop('SIGKILL');
      await host.close();
      await postgres?.close();
    });
    const volumes = async () => ((await host.docker.listVolumes()).Volumes ?? []).map(({ Name }) => Name);
    const volumesBefore = await volumes();
    await server.launch();
    const soak: Soak = {
      host,
      server,
      killing: pLimit(1),
      kills: [],
      disconnects: 0,
      passes: new Map(),
      wrongs: new Set(),
    };
    const { withKills, warmUp, lastHalf } = writeScript(SOAK_ATTEMPTS, SOAK_SEED);

    await playAll(soak, withKills);
    const { launches } = server;
    await playAll(soak, warmUp);
    const before = await measureAtRest(soak);
    say(`After ${soak.passes.size} attempts: ${inWords(before)}`);
    await playAll(soak, lastHalf);
    const after = await measureAtRest(soak);
    say(`After ${SOAK_ATTEMPTS} attempts: ${inWords(after)}`);
    const kills = countBy(soak.kills, (moment) => moment);
    say(`${soak.passes.size} passes, ${soak.disconnects} disconnects, kills: ${JSON.stringify(kills)}`);

    expect(server.launches, 'servers, after the last half').toBe(launches);
    expect(await server.stop('SIGTERM'), 'the exit status').toBe(0);
    expect.soft(await host.containers()).toEqual([]);
    expect.soft((await volumes()).filter((name) => !volumesBefore.includes(name))).toEqual([]);
    expect.soft([...soak.wrongs]).toEqual([]);
    expect.soft(Object.keys(kills).sort()).toEqual([...KILL_MOMENTS].sort());
    expect.soft(soak.kills.length).toBeGreaterThanOrEqual(SOAK_ATTEMPTS >= 30 ? 10 : KILL_MOMENTS.length);
    expect.soft(soak.disconnects).toBeGreaterThan(0);
    for (const key of ['resident', 'live', 'descriptors'] as const)
      expect.soft(after[key] / before[key], `the growth of ${key}`).toBeLessThan(MOST_GROWTH);
    expect(soak.passes.size).toBe(SOAK_ATTEMPTS);
    await expectStored(soak, postgres?.url);
  },
);
