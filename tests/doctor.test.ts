import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { packageRoot } from '../apps/lab/host/installation';

const scratch = mkdtempSync(join(tmpdir(), 'tfgarden-doctor-'));
chmodSync(scratch, 0o777);
const servers: Server[] = [];
const FIT = { OSType: 'linux', MemTotal: 8e9, MemoryLimit: true, PidsLimit: true, CpuCfsQuota: true };

afterAll(() => {
  for (const server of servers) server.close();
  rmSync(scratch, { recursive: true });
});

/** An engine that describes itself as told, speaks only new versions of the API, and starts no container. */
async function standInEngine(name: string, info: object) {
  const socket = join(scratch, `${name}.sock`);
  const server = createServer(({ url = '' }, response) => {
    if (url.endsWith('/version'))
      response.end('{"Version":"29.0.0","MinAPIVersion":"1.44","ApiVersion":"1.52"}');
    else if (url === '/v1.44/info')
      response.end(JSON.stringify({ DockerRootDir: join(scratch, 'vm'), ...info }));
    else if (url.includes('%3Dbase'))
      response.end('[{"Id":"base","RepoTags":["tfgarden-other/base:bookworm"]}]');
    else if (url.startsWith('/v1.44/images/json')) response.end('[]');
    else if (url.startsWith('/v1.44/images/base/tag')) response.writeHead(201).end();
    else response.writeHead(500).end('{"message":"unknown mount option"}');
  });
  servers.push(server);
  await once(server.listen(socket), 'listening');
  return socket;
}

async function listeningPort() {
  const server = createServer().listen(0, '127.0.0.1');
  servers.push(server);
  await once(server, 'listening');
  return { server, port: String((server.address() as AddressInfo).port) };
}

/** `before` is JavaScript that changes what the process finds. */
async function doctor(options: { socket?: string; args?: string[]; before?: string; env?: object } = {}) {
  const { server, port } = await listeningPort();
  await once(server.close(), 'close');
  const preload = `--import=data:text/javascript,${encodeURIComponent(options.before ?? '')}`;
  const launcher = join(packageRoot, 'apps/cli/bootstrap/tfgarden.js');
  const args = [preload, launcher, 'doctor', '--port', port, '--data', 'data', ...(options.args ?? [])];
  const env = {
    ...process.env,
    ...options.env,
    ...(options.socket && { DOCKER_HOST: `unix://${options.socket}` }),
  };
  return new Promise<{ status: unknown; output: string; problems: string[] }>((resolve) => {
    execFile(process.execPath, args, { cwd: scratch, env }, (error, stdout, stderr) => {
      const problems = stdout.split('\n').filter((line) => line.startsWith('problem'));
      resolve({ status: error?.code ?? 0, output: stdout + stderr, problems });
    });
  });
}

const failsWith = (...patterns: RegExp[]) => ({
  status: 1,
  problems: patterns.map((pattern) => expect.stringMatching(pattern)),
});

const NO_SANDBOX = /No sandbox runs here.*unknown mount option/;

test('an engine that looks fit, but runs no sandbox, is not ready', async () => {
  expect(await doctor({ socket: await standInEngine('looks-fit', FIT) })).toMatchObject(
    failsWith(NO_SANDBOX),
  );
});

test('the real engine is ready, and nothing is created', async () => {
  const result = await doctor();
  expect(result).toMatchObject({ status: 0, problems: [] });
  expect(result.output).toContain(`answers at ${process.env.DOCKER_HOST}`);
  expect(result.output).toContain('A sandbox started');
  expect(existsSync(join(scratch, 'data'))).toBe(false);
});

test('Node too old', async () => {
  const result = await doctor({
    before: `Object.defineProperty(process.versions, 'node', { value: '20.18.3' })`,
  });
  expect(result).toMatchObject({
    status: 2,
    output: expect.stringMatching(/Node 20.18.3 is too old.*nodejs.org/),
  });
});

test('a DOCKER_HOST that does not answer is not passed over, and a port in use is reported with it', async () => {
  const { port } = await listeningPort();
  expect(await doctor({ socket: join(scratch, 'stopped.sock'), args: ['--port', port] })).toMatchObject(
    failsWith(
      /does not answer at DOCKER_HOST=.*stopped.sock.*Start that engine/,
      /Port \d+ is in use.*--port/,
    ),
  );
});

test('Docker not permitted', async () => {
  const socket = await standInEngine('forbidden', FIT);
  chmodSync(socket, 0);
  // Root may open any socket, so it becomes nobody for as long as it takes to connect.
  const before = `
    import net from 'node:net';
    const connect = net.Socket.prototype.connect;
    if (process.getuid() === 0) net.Socket.prototype.connect = function (...args) {
      process.seteuid(65534);
      try { return connect.apply(this, args); } finally { process.seteuid(0); }
    };`;
  expect(await doctor({ socket, before })).toMatchObject(failsWith(/not permitted.*usermod -aG docker/));
});

test('limits that the engine cannot enforce', async () => {
  const socket = await standInEngine('unlimited', { ...FIT, MemoryLimit: false, PidsLimit: false });
  expect(await doctor({ socket })).toMatchObject(
    failsWith(/cannot enforce memory or process limits.*cgroup/),
  );
});

test('too little memory stops a start; a little only warns', async () => {
  const tiny = await doctor({ socket: await standInEngine('tiny', { ...FIT, MemTotal: 1e9 }) });
  expect(tiny).toMatchObject(failsWith(/Too little memory.*1.0 GB.*Add memory/));
  const small = await doctor({ socket: await standInEngine('small', { ...FIT, MemTotal: 3e9 }) });
  expect(small).toMatchObject({
    ...failsWith(NO_SANDBOX),
    output: expect.stringMatching(/warning +Little memory/),
  });
});

test('Windows outside WSL', async () => {
  const before = `Object.defineProperty(process, 'platform', { value: 'win32' })`;
  expect(await doctor({ before })).toMatchObject({
    status: 2,
    output: expect.stringContaining('wsl --install'),
  });
});

test('Docker from the snap', async () => {
  const socket = await standInEngine('snap', {
    ...FIT,
    DockerRootDir: '/var/snap/docker/common/var-lib-docker',
  });
  expect(await doctor({ socket })).toMatchObject(failsWith(/from the snap.*docker.io or docker-ce/));
});

test('arm64 with no emulator, unless the engine is in a virtual machine', async () => {
  const arm = { ...FIT, Architecture: 'aarch64', Name: hostname() };
  const local = await doctor({ socket: await standInEngine('arm', { ...arm, DockerRootDir: scratch }) });
  expect(local).toMatchObject(failsWith(/aarch64.*qemu-user-static/));
  expect(await doctor({ socket: await standInEngine('arm-vm', arm) })).toMatchObject(failsWith(NO_SANDBOX));
});

test('the containerd store needs more disk', async () => {
  const before = `
    import fs from 'node:fs/promises';
    import { syncBuiltinESMExports } from 'node:module';
    fs.statfs = async () => ({ bavail: 7_000_000, bsize: 1000 });
    syncBuiltinESMExports();`;
  const local = { ...FIT, DockerRootDir: scratch };
  expect(await doctor({ socket: await standInEngine('overlay', local), before })).toMatchObject(
    failsWith(NO_SANDBOX),
  );
  const DriverStatus = [['driver-type', 'io.containerd.snapshotter.v1']];
  const { problems } = await doctor({
    socket: await standInEngine('containerd', { ...local, DriverStatus }),
    before,
  });
  expect(problems[0]).toMatch(/Too little disk to build the images.*7.0 GB of the 8.0 GB/);
});

test('too little disk', async () => {
  const before = `
    import fs from 'node:fs/promises';
    import { syncBuiltinESMExports } from 'node:module';
    fs.statfs = async () => ({ bavail: 100_000, bsize: 1000 });
    syncBuiltinESMExports();`;
  const result = await doctor({ socket: await standInEngine('fit', FIT), before });
  expect(result).toMatchObject(failsWith(NO_SANDBOX, /Too little disk.*0.1 GB.*Free some space/));
});

test('a variable that serve would refuse', async () => {
  expect(await doctor({ env: { TFGARDEN_CAPACITY: 'abc' } })).toMatchObject(failsWith(/TFGARDEN_CAPACITY/));
});

test('a data folder that is a file', async () => {
  writeFileSync(join(scratch, 'notes.txt'), '');
  expect(await doctor({ args: ['--data', 'notes.txt'] })).toMatchObject(
    failsWith(/Cannot keep data in .*notes.txt/),
  );
});
