import { join } from 'node:path';
import { Trials } from './checks/trials';
import { type Installation, packageRoot } from './host/installation';
import { DockerDriver } from './sandboxes/docker/docker-driver';
import type { Engine } from './sandboxes/docker/engine';
import { ensureImages } from './sandboxes/docker/image-builder';
import type { SandboxDriver } from './sandboxes/driver';
import { Throwaways } from './sandboxes/throwaways';
import { PreparedSnapshots } from './snapshots/prepared';

/** All that it takes to run a lesson, with or without a server around it. */
export interface Lab {
  driver: SandboxDriver;
  throwaways: Throwaways;
  prepared: PreparedSnapshots;
  trials: Trials;
}

/** Builds the images if need be. Close `throwaways` when done. */
export async function openLab(options: {
  engine: Engine;
  installation: Installation;
  onProgress(message: string): void;
  signal?: AbortSignal;
}): Promise<Lab> {
  const {
    engine: { docker },
    installation: { id, dataDir },
    onProgress,
    signal,
  } = options;
  const images = await ensureImages({ docker, installation: id, packageRoot, onProgress, signal });
  const driver = new DockerDriver(docker, id, images);
  const throwaways = new Throwaways(driver, dataDir);
  await throwaways.sweep(await driver.list());
  const prepared = new PreparedSnapshots(join(dataDir, 'prepared'), images, throwaways);
  return { driver, throwaways, prepared, trials: new Trials(throwaways) };
}
