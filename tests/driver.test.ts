import { once } from 'node:events';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { DockerDriver } from '../apps/lab/sandboxes/docker/docker-driver';
import { ROLES } from '../apps/lab/sandboxes/limits';
import { ask, driverContract } from './support/driver-contract';
import { openTestLab, type TestLab } from './support/lab';

let lab: TestLab;
beforeAll(async () => {
  lab = await openTestLab();
});
afterAll(() => lab?.close());

const shared = driverContract(() => ({
  driver: lab.driver,
  another: ({ installation = lab.installation.id, images = lab.driver.images } = {}) =>
    new DockerDriver(lab.docker, installation, images),
}));

test.each(ROLES)('under Docker, the %s has only loopback, and no volume', async (role) => {
  expect(await ask(shared(), role, 'tail -n +3 /proc/net/dev | cut -d: -f1')).toBe('lo');
  const name = `tfgarden-${lab.installation.id}-${shared().id}-${role}`;
  const { HostConfig: host, Mounts } = await lab.docker.getContainer(name).inspect();
  expect(Math.min(host.NanoCpus ?? 0, host.PidsLimit ?? 0)).toBeGreaterThan(0);
  expect(Mounts.filter(({ Type }) => Type !== 'tmpfs')).toEqual([]);
});

test.each(ROLES)('under Docker, the %s is the first to go when memory runs out', async (role) => {
  const scores = 'cat /proc/1/oom_score_adj /proc/self/oom_score_adj';
  expect(await ask(shared(), role, scores)).toBe('900\n900');
});

test('a sandbox that uses up a quota of the kernel’s leaves its neighbour’s whole', async () => {
  const watchAll = `python3 -c "import ctypes, itertools, sys
print(next(n for n in itertools.count() if ctypes.CDLL(None).inotify_init() < 0), flush=True); sys.stdin.read()"`;
  const greedy = await (await lab.driver.create('test')).open('workspace', ['sh', '-c', watchAll]);
  await once(greedy.stdout, 'readable');
  expect(Number(await ask(shared(), 'workspace', `${watchAll} </dev/null`))).toBeGreaterThan(64);
  greedy.close();
});
