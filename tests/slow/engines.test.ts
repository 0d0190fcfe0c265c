import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { packageRoot } from '../../apps/lab/host/installation';
import { DockerDriver } from '../../apps/lab/sandboxes/docker/docker-driver';
import { dockerPlatform } from '../../apps/lab/sandboxes/docker/docker-platform';
import { ensureImages } from '../../apps/lab/sandboxes/docker/image-builder';
import { heldTags } from '../../apps/lab/sandboxes/docker/image-tags';
import { tfgarden } from '../support/cli';
import { ask, driverContract } from '../support/driver-contract';
import { HOST_SECRET, type OtherEngine, startPodman, startRemappingDocker } from '../support/other-engines';

const BUILD_MS = 1_200_000;

describe.each([
  ['Podman', startPodman],
  ['Docker with userns-remap', startRemappingDocker],
])('%s', (_, start) => {
  let engine: OtherEngine;
  let driver: DockerDriver;
  const progress: string[] = [];
  const run = (...args: string[]) =>
    tfgarden(args, { dataDir: join(engine.folder, 'garden'), env: { DOCKER_HOST: engine.address } });

  beforeAll(async () => {
    engine = await start();
    const onProgress = (line: string) => progress.push(line);
    const images = await ensureImages({
      docker: engine.docker,
      installation: 'test',
      packageRoot,
      onProgress,
    });
    driver = new DockerDriver(engine.docker, 'test', images);
  }, BUILD_MS);
  afterAll(() => engine?.close());

  const shared = driverContract(() => ({
    driver,
    another: ({ installation = 'test', images = driver.images } = {}) =>
      new DockerDriver(engine.docker, installation, images),
  }));

  test('shows the build’s progress, and stays the same engine', async () => {
    expect(progress).toContain('workspace image, step 5 of 5: setting up the shell');
    const { identity } = dockerPlatform({ ...engine, release: async () => undefined });
    expect(await identity()).toEqual(await identity());
  });

  test('hands a sandbox nothing of the host’s proxy', async () => {
    expect(await ask(shared(), 'workspace', 'env')).not.toContain(HOST_SECRET);
  });

  test('tells how much of its limits a container uses', async () => {
    const { memory = 0, processes = 0, cpuMs = 0 } = (await shared().vitals?.('cloud')) ?? {};
    expect(Math.min(memory, processes, cpuMs)).toBeGreaterThan(0);
    await shared().restrain?.('hard');
  });

  test('is ready, proves a lesson on the images that it has, and is left as it was', async () => {
    const tags = await heldTags(engine.docker);
    expect(await run('doctor', '--port', '0')).toMatchObject({ status: 0 });
    const proof = await run('test', 'cycle-error');
    expect(proof).toMatchObject({ status: 0, stderr: expect.not.stringContaining('image, step') });
    expect(await run('clean')).toMatchObject({ status: 0 });
    expect((await heldTags(engine.docker)).sort()).toEqual(tags.sort());
  });
});
