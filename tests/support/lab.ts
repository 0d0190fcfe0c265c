import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openInstallation } from '../../apps/lab/host/installation';
import { openLab } from '../../apps/lab/lab';
import { dockerPlatform } from '../../apps/lab/sandboxes/docker/docker-platform';
import { connectEngine } from '../../apps/lab/sandboxes/docker/engine';
import { releaseTags } from '../../apps/lab/sandboxes/docker/image-tags';

const quiet = () => undefined;

/** An installation of the test's own, which `close` removes with all its containers. */
export async function openTestInstallation() {
  const installation = await openInstallation(await mkdtemp(join(tmpdir(), 'tfgarden-')));
  const engine = await connectEngine({ onProgress: quiet });
  const { docker } = engine;
  const containers = () =>
    docker.listContainers({ all: true, filters: { label: [`tfgarden.installation=${installation.id}`] } });
  return {
    installation,
    engine,
    docker,
    containers,
    async close() {
      await Promise.allSettled(
        (await containers()).map(({ Id }) => docker.getContainer(Id).remove({ force: true, v: true })),
      );
      await releaseTags(docker, installation.id);
      await engine.release();
      await rm(installation.dataDir, { recursive: true, force: true });
    },
  };
}

export async function openTestLab() {
  const host = await openTestInstallation();
  const lab = await openLab({ ...host, platform: dockerPlatform(host.engine), onProgress: quiet });
  return { ...host, ...lab, close: () => lab.close().then(host.close) };
}

export type TestLab = Awaited<ReturnType<typeof openTestLab>>;
