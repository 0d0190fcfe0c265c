import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import pg from 'pg';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import type { Bundle } from '../apps/core/lesson/bundle';
import { debriefOf } from '../apps/lab/debrief/debrief';
import { packageRoot } from '../apps/lab/host/installation';
import { leaseHolders } from '../apps/lab/host/leases';
import { runProgram } from '../apps/lab/host/programs';
import { AttemptStore } from '../apps/lab/store/attempt-store';
import { openDatabase } from '../apps/lab/store/database';
import { startEmbedded } from '../apps/lab/store/embedded';
import manifest from '../package.json' with { type: 'json' };

const scratch = mkdtempSync(join(tmpdir(), 'tfgarden-database-'));
// Too long for a socket path, and awkward in a URL.
const dataDir = join(scratch, 'сад & garden '.repeat(8).trim());
const writer = join(packageRoot, 'test-results', `database-writer-${process.pid}.js`);
const row = (hash: string) => ({ data: { hash, slug: 'demo', bundle: new Uint8Array([0, 255]) } });
const open = (progress: string[] = [], url?: string) =>
  openDatabase({ dataDir, url, onProgress: (message) => progress.push(message) });

/** A server in miniature: it writes a row when it starts, and another when it is interrupted. */
const WRITER = `
  import { openDatabase } from './apps/lab/store/database';
  const [dataDir, name] = process.argv.slice(2);
  const { client, close } = await openDatabase({ dataDir, onProgress() {} });
  const write = (hash) => client.lessonVersion.create({ data: { hash, slug: 'demo', bundle: new Uint8Array() } });
  process.on('SIGINT', () => write(name + '-saved').then(close));
  await write(name);
  console.log('written');`;

async function startWriter(name: string) {
  const child = spawn(process.execPath, [writer, dataDir, name], {
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  await once(child.stdout, 'data');
  return child;
}

async function storedHashes(progress: string[] = []) {
  const { client, close } = await open(progress);
  return (await client.lessonVersion.findMany().finally(close)).map(({ hash }) => hash);
}

const bundle = {
  slug: 'demo',
  lesson: {
    guards: [],
    steps: [
      { id: 'fix', title: 'Fix it', hints: [{ id: 'where', text: 'Here.' }], checks: [], solution: 'fix.sh' },
    ],
  },
  scripts: { 'fix.sh': 'terraform apply' },
} as unknown as Bundle;

async function openStore(url?: string) {
  const { client, close } = await open([], url);
  onTestFinished(close);
  return { client, store: new AttemptStore(client) };
}

beforeAll(() => {
  mkdirSync(dataDir);
  const stdin = { contents: WRITER, resolveDir: packageRoot };
  buildSync({ stdin, outfile: writer, bundle: true, format: 'esm', platform: 'node', packages: 'external' });
});

afterAll(() => {
  for (const path of [scratch, writer]) rmSync(path, { recursive: true, force: true });
});

test('the first start creates and migrates; the second does neither, and finds the rows', async () => {
  const first: string[] = [];
  const { client, close } = await open(first);
  await client.lessonVersion.create(row('first'));
  await close();
  expect(first).toEqual([expect.stringContaining('Creating'), expect.stringContaining('migrations')]);

  const second: string[] = [];
  expect(await storedHashes(second)).toEqual(['first']);
  expect(second).toEqual([]);
});

test('the migrations give the schema that the client expects', async () => {
  const server = await startEmbedded(dataDir, () => {});
  const diff = ['migrate', 'diff', '--from-config-datasource', '--to-schema', 'prisma/schema.prisma'];
  const env = { ...process.env, DATABASE_URL: server.url, CHECKPOINT_DISABLE: '1' };
  const { stdout } = await runProgram('node_modules/.bin/prisma', diff, { cwd: packageRoot, env }).finally(
    server.stop,
  );
  expect(stdout).toContain('No difference');
});

test('the package installs no Prisma CLI, since the server migrates by itself', () => {
  expect(manifest.dependencies).not.toHaveProperty('prisma');
});

test('a failed transaction takes no other write with it, and later queries work', async () => {
  const { client, close } = await open();
  const doomed = client.$transaction(async (transaction) => {
    await transaction.lessonVersion.create(row('doomed'));
    await transaction.lessonVersion.create(row('doomed'));
  });
  const results = await Promise.allSettled([doomed, client.lessonVersion.create(row('bystander'))]);
  await expect(client.lessonVersion.create(row('bystander'))).rejects.toMatchObject({ code: 'P2002' });
  const found = await client.lessonVersion.findMany({ where: { hash: { in: ['doomed', 'bystander'] } } });
  await close();
  expect(results.map(({ status }) => status)).toEqual(['rejected', 'fulfilled']);
  expect(found).toMatchObject([{ hash: 'bystander', bundle: new Uint8Array([0, 255]) }]);
});

test('a second server is refused by name, and after kill -9 of the first it starts with every row', async () => {
  const first = await startWriter('killed');
  await expect(open()).rejects.toThrow(
    `Another server (process ${first.pid}) is using the database in ${dataDir}`,
  );
  first.kill('SIGKILL');
  await once(first, 'exit');
  expect(await storedHashes()).toContain('killed');
});

test('the database ends with a server that is killed', async () => {
  const server = await startWriter('orphaned');
  const databases = () => leaseHolders(join(dataDir, 'leases', 'database'));
  expect(databases()).toHaveLength(1);
  server.kill('SIGKILL');
  await vi.waitFor(() => expect(databases()).toEqual([]), 60_000);
});

test('rows survive kill -9 of the database itself', async () => {
  const server = await startWriter('crashed');
  const [database] = leaseHolders(join(dataDir, 'leases', 'database'));
  process.kill(Number(database), 'SIGKILL');
  await once(server, 'exit');
  expect(await storedHashes()).toContain('crashed');
});

test('Ctrl-C leaves the database up while the server saves its work', async () => {
  const server = await startWriter('interrupted');
  process.kill(-Number(server.pid), 'SIGINT');
  expect(await once(server, 'exit')).toEqual([0, null]);
  expect(await storedHashes()).toContain('interrupted-saved');
});

test('DATABASE_URL selects another server, which is migrated', async () => {
  const other = await startEmbedded(join(scratch, 'other'), () => {});
  const { client, close } = await open([], other.url);
  expect(await client.lessonVersion.count()).toBe(0);
  await close();
  await other.stop();
});

test('a bad DATABASE_URL is explained without its password', async () => {
  await expect(open([], 'mysql://garden')).rejects.toThrow('DATABASE_URL must look like postgresql://');
  const failure = await open([], `postgresql://me:hunter2@localhost/db?host=${scratch}`).catch(String);
  expect(failure).toMatch(/Cannot use the database.*Check DATABASE_URL/);
  expect(failure).not.toContain('hunter2');
});

test('a database of the first release opens with its attempt whole, and can debrief it', async () => {
  const old = await startEmbedded(join(scratch, 'old'), () => {});
  onTestFinished(old.stop);
  const sql = new pg.Client({ connectionString: old.url });
  await sql.connect();
  await sql.query(readFileSync(join(packageRoot, 'prisma/migrations/0001_initial/migration.sql'), 'utf8'));
  await sql.query(`INSERT INTO "LessonVersion" (hash, slug, bundle) VALUES ('v1', 'demo', $1)`, [
    gzipSync(JSON.stringify(bundle)),
  ]);
  await sql.query(`
    INSERT INTO "Attempt" (id, learner, slug, "lessonHash", facts, status, "createdAt", "updatedAt", "finishedAt")
      VALUES ('a', 'me', 'demo', 'v1', '{"id": "vpc-1"}', 'ended', '2025-01-01 10:00', now(), '2025-01-01 10:07');
    INSERT INTO "StepProgress" ("attemptId", "stepId", "passedAt", hints, replies)
      VALUES ('a', 'fix', '2025-01-01 10:07', '{where}', '{"why": "taint"}');
    INSERT INTO "Snapshot" ("attemptId", "stepStart", manifest, files, cloud)
      VALUES ('a', true, '{"format": 1}', '\\x00ff', '\\x01')`);
  await sql.end();
  const env = { ...process.env, DATABASE_URL: old.url, CHECKPOINT_DISABLE: '1' };
  await runProgram('node_modules/.bin/prisma', ['migrate', 'resolve', '--applied', '0001_initial'], {
    cwd: packageRoot,
    env,
  });

  const { store } = await openStore(old.url);
  expect(await store.get('a')).toMatchObject({
    status: 'ended',
    facts: { id: 'vpc-1' },
    steps: { fix: { hints: ['where'], replies: { why: 'taint' }, skipped: false, solutionShown: false } },
  });
  expect(await store.progress('me')).toMatchObject({
    demo: { attemptId: 'a', passedSteps: 1, finished: true },
  });
  expect(await store.latestSnapshot('a')).toMatchObject({
    files: new Uint8Array([0, 255]),
    cloud: new Uint8Array([1]),
  });
  expect(debriefOf(await store.bundle('v1'), {}, await store.journal.history('a'))).toMatchObject({
    journal: 'none',
    totals: { spentMs: 7 * 60_000, hints: 1 },
    steps: [{ moments: [{ kind: 'hint', text: 'Here.' }, { kind: 'pass' }] }],
  });
});
