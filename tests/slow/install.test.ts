import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { openInstallation, packageRoot } from '../../apps/lab/host/installation';
import { holdersOf } from '../../apps/lab/host/holds';
import { findProgram, isRoot, runProgram } from '../../apps/lab/host/programs';
import { connectEngine } from '../../apps/lab/sandboxes/docker/engine';
import { cleanPrivateEngine } from '../../apps/lab/sandboxes/docker/engine-cleanup';
import { PrivateEngine } from '../../apps/lab/sandboxes/docker/engine-private';
import { ensureImages } from '../../apps/lab/sandboxes/docker/image-builder';

const LONG = 900_000;
const scratch = mkdtempSync(join(tmpdir(), 'tfgarden-install-'));
const origin = join(scratch, 'origin.git');
const clone = join(scratch, 'my clone');
const env = { ...process.env, NODE_ENV: undefined, XDG_DATA_HOME: join(scratch, 'share') };
const launcher = join(packageRoot, 'apps/cli/bootstrap/tfgarden.js');
const started: ChildProcess[] = [];
const guestBuiltHere = guestBundle(packageRoot);
const quiet = () => {};

const run = (cwd: string, program: string, ...args: string[]) =>
  runProgram(program, args, { cwd, env, maxBuffer: Infinity });
const clean = (...args: string[]) => run(scratch, process.execPath, launcher, 'clean', ...args);

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

async function liveProcesses() {
  const { stdout } = await runProgram('ps', ['-A', '-o', 'pid=,ppid=,stat=']);
  const rows = stdout
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/));
  return rows.filter(([, , state]) => !state.startsWith('Z')).map(([pid, parent]) => ({ pid, parent }));
}

async function familyOf(pid: string) {
  const all = await liveProcesses();
  const family = [pid];
  for (const member of family)
    family.push(...all.filter(({ parent }) => parent === member).map((row) => row.pid));
  return family;
}

/** Starts a server as a terminal would, in a process group of its own, and waits for it to print its URL. */
async function serve(cwd: string, program: string, ...args: string[]) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const child = spawn(program, [...args, '--port', String(port)], { cwd, env, detached: true });
  started.push(child);
  const closed = once(child, 'close');
  let output = '';
  await new Promise<void>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => new RegExp(`http://\\S+:${port}`).test((output += chunk)) && resolve());
    }
    closed.then(() => reject(new Error(`The server ended:\n${output}`)), reject);
  });
  return {
    output: () => output,
    async expectPages() {
      expect(await (await fetch(url)).text()).toContain('/lessons/cycle-error');
      expect((await fetch(`${url}/articles/opentofu`)).status).toBe(200);
      const lesson = await fetch(`${url}/lessons/cycle-error`);
      expect(lesson.status).toBe(200);
      const script = /src="(\/_next\/[^"]+)"/.exec(await lesson.text())?.[1];
      expect((await fetch(`${url}${script}`)).headers.get('content-type')).toContain('javascript');
    },
    async interrupt() {
      const family = await familyOf(String(child.pid));
      expect(family.length).toBeGreaterThan(1);
      process.kill(-Number(child.pid), 'SIGINT');
      const [status] = await closed;
      expect((await liveProcesses()).filter(({ pid }) => family.includes(pid))).toEqual([]);
      expect(status, output).toBe(0);
    },
  };
}

function modificationTimes(folder: string) {
  const names = ['.', ...readdirSync(folder, { recursive: true, encoding: 'utf8' })];
  return names.map((name) => `${name} ${lstatSync(join(folder, name)).mtimeMs}`);
}

function guestBundle(root: string) {
  const folder = join(root, 'dist/guest');
  return readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'base64')]);
}

async function expectInstallServes(name: string, source: string) {
  const prefix = join(scratch, name);
  await run(scratch, 'npm', 'install', '--global', '--prefix', prefix, source);
  const installed = join(prefix, 'lib/node_modules/tfgarden');
  const before = new Set(modificationTimes(installed));

  const server = await serve(scratch, join(prefix, 'bin/tfgarden'), 'serve', '--data', `${name}-data`);
  await server.expectPages();
  await server.interrupt();
  await run(scratch, join(prefix, 'bin/tfgarden'), 'new', `${name}-lesson`);
  await run(scratch, join(prefix, 'bin/tfgarden'), 'lint', `${name}-lesson`, 'cycle-error');
  expect(existsSync(join(scratch, `${name}-data/database`))).toBe(true);
  expect(modificationTimes(installed).filter((entry) => !before.has(entry))).toEqual([]);
  expect(guestBundle(installed)).toEqual(guestBuiltHere);
}

beforeAll(async () => {
  // The working tree as it stands, committed or not.
  const git = ['--git-dir', origin, '--work-tree', packageRoot];
  await run(scratch, 'git', 'init', '--bare', origin);
  await run(packageRoot, 'git', ...git, 'add', '--all');
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  await run(packageRoot, 'git', ...git, ...author, 'commit', '--no-verify', '-m', 'Snapshot');
  await run(scratch, 'git', 'clone', origin, clone);
});

afterAll(async () => {
  for (const child of started.filter(({ exitCode, signalCode }) => exitCode === null && !signalCode)) {
    process.kill(-Number(child.pid), 'SIGKILL');
    await once(child, 'exit');
  }
  for (const data of ['share/tfgarden', 'tarball-data', 'git-data']) await clean('--data', data);
  rmSync(scratch, { recursive: true, force: true });
});

describe('from a fresh clone', () => {
  test(
    'npm start does every stage and serves, while a command run beside it waits its turn',
    { timeout: LONG },
    async () => {
      const [server, beside] = await Promise.all([
        serve(clone, 'npm', 'start', '--'),
        run(clone, 'npm', 'run', '-s', 'tfgarden', '--', '--help'),
      ]);
      await server.expectPages();
      await server.interrupt();
      expect(beside.stdout).toMatch(/^Usage: tfgarden/);
      for (const stage of ['Installing dependencies', 'Building the server', 'Building the pages']) {
        expect((server.output() + beside.stderr).split(`${stage}: done`)).toHaveLength(2);
      }
      expect((await run(clone, 'git', 'status', '--porcelain')).stdout).toBe('');
    },
  );

  test('a second start repeats no stage', async () => {
    const server = await serve(clone, 'npm', 'start', '--');
    await server.expectPages();
    await server.interrupt();
    expect(server.output()).not.toMatch(/Installing|Generating|Building|Creating|migrations/);
  });

  test('paths are relative to where the command was typed', async () => {
    await run(join(clone, 'docs'), 'npm', 'run', '-s', 'tfgarden', '--', 'clean', '--data', '../../typed');
    expect(existsSync(join(scratch, 'typed/installation-id'))).toBe(true);
  });
});

describe('installed', () => {
  test('from npm pack, it serves and writes nothing in its package', { timeout: LONG }, async () => {
    const { stdout } = await run(clone, 'npm', 'pack', '--silent', '--pack-destination', scratch);
    await expectInstallServes('tarball', join(scratch, stdout.trim()));
  });

  test('from a git URL, it serves and writes nothing in its package', { timeout: LONG }, async () => {
    await expectInstallServes('git', `git+file://${origin}`);
  });
});

test("clean refuses while the server runs, then removes this installation's things and no others", async () => {
  const { docker, release } = await connectEngine({ onProgress: quiet });
  const { id, dataDir } = await openInstallation(join(scratch, 'cleaned'));
  const server = await serve(scratch, process.execPath, launcher, 'serve', '--data', dataDir);
  await expect(clean('--data', dataDir)).rejects.toThrow(/is running \(process \d+\)\. Stop it/);
  await server.interrupt();

  const holdImages = (installation: string) =>
    ensureImages({ docker, installation, packageRoot, onProgress: quiet });
  const create = async (installation: string) =>
    docker.createContainer({
      Image: (await holdImages(installation))['terraform-1.9'].workspace,
      Cmd: ['true'],
      Labels: { 'tfgarden.installation': installation },
      Volumes: { '/volume': {} },
      HostConfig: { NetworkMode: 'none' },
    });
  const neighbour = await openInstallation(join(scratch, 'neighbour'));
  const [ours, theirs] = [await create(id), await create(neighbour.id)];
  const [volume] = (await ours.inspect()).Mounts;
  mkdirSync(join(dataDir, 'prepared'), { recursive: true });

  await clean('--data', dataDir);
  const tags = (await docker.listImages()).flatMap((image) => image.RepoTags ?? []).join(' ');
  const survivor = await theirs.inspect();
  await clean('--data', neighbour.dataDir);
  await expect(ours.inspect()).rejects.toMatchObject({ statusCode: 404 });
  await expect(docker.getVolume(String(volume.Name)).inspect()).rejects.toMatchObject({ statusCode: 404 });
  expect(survivor.Id).toBe(theirs.id);
  expect(tags).not.toContain(id);
  expect(tags).toContain(neighbour.id);
  expect(readdirSync(dataDir)).toContain('database');
  expect(readdirSync(dataDir)).not.toContain('prepared');
  await release();
});

describe.runIf(isRoot() && findProgram('dockerd'))('a private engine (needs root and dockerd)', () => {
  const runDir = join(scratch, 'run');
  const engine = new PrivateEngine(join(scratch, 'engine'), runDir);
  const daemons = () => holdersOf(join(runDir, 'daemon'));
  afterAll(() => engine.erase());

  test('is shared, and stops when its last user leaves', async () => {
    const [first, second] = await Promise.all([engine.acquire(quiet), engine.acquire(quiet)]);
    expect(daemons()).toHaveLength(1);
    await first.release();
    expect(String(await second.docker.ping())).toBe('OK');
    await second.release();
    expect(daemons()).toEqual([]);
  });

  test('starts again after kill -9', async () => {
    const before = await engine.acquire(quiet);
    process.kill(daemons()[0], 'SIGKILL');
    await vi.waitFor(() => expect(daemons()).toEqual([]), 60_000);
    const after = await engine.acquire(quiet);
    expect(String(await after.docker.ping())).toBe('OK');
    await Promise.all([before.release(), after.release()]);
    expect(daemons()).toEqual([]);
  });

  test('loses its data with the last installation that is cleaned', async () => {
    const { docker, release } = await engine.acquire(quiet);
    const emptyArchive = Buffer.alloc(1024);
    for (const installation of ['one', 'two']) {
      const response = await docker.importImage(emptyArchive as any, {
        repo: `tfgarden-${installation}/cloud`,
        tag: 'x',
      });
      await once(response.resume(), 'end');
    }
    await release();

    await cleanPrivateEngine(engine, 'one', quiet);
    expect(existsSync(engine.dataRoot)).toBe(true);
    await cleanPrivateEngine(engine, 'two', quiet);
    expect(existsSync(engine.dataRoot)).toBe(false);
    expect(daemons()).toEqual([]);
  });
});
