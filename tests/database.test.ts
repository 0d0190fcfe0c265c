import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { packageRoot } from '../apps/lab/host/installation';
import { holdersOf } from '../apps/lab/host/holds';
import { runProgram } from '../apps/lab/host/programs';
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
  const databases = () => holdersOf(join(dataDir, 'leases', 'database'));
  expect(databases()).toHaveLength(1);
  server.kill('SIGKILL');
  await vi.waitFor(() => expect(databases()).toEqual([]), 60_000);
});

test('rows survive kill -9 of the database itself', async () => {
  const server = await startWriter('crashed');
  const [database] = holdersOf(join(dataDir, 'leases', 'database'));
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
