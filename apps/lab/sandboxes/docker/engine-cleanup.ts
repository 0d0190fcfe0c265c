import { existsSync } from 'node:fs';
import type Docker from 'dockerode';
import { sortBy } from 'es-toolkit';
import { isRoot } from '../../host/programs';
import { LABELS } from '../limits';
import { chooseEngine } from './engine';
import { type PrivateEngine, privateEngine } from './engine-private';
import { heldTags, releaseTags } from './image-tags';

type OnProgress = (message: string) => void;

/** Removes an installation from the engine in use, and from the private one if that has ever run. */
export async function cleanEngines(installation: string, onProgress: OnProgress): Promise<void> {
  const choice = await chooseEngine();
  if (choice.kind === 'running') await removeInstallation(choice.docker, installation, onProgress);
  const pointedElsewhere = choice.kind === 'running' && process.env.DOCKER_HOST;
  if (choice.kind !== 'install' && !pointedElsewhere && isRoot() && existsSync(privateEngine.dataRoot)) {
    await cleanPrivateEngine(privateEngine, installation, onProgress);
  }
}

export async function cleanPrivateEngine(
  engine: PrivateEngine,
  installation: string,
  onProgress: OnProgress,
): Promise<void> {
  const { docker, release } = await engine.acquire(onProgress);
  let empty: boolean;
  try {
    await removeInstallation(docker, installation, onProgress);
    empty = await isEmpty(docker);
  } finally {
    await release();
  }
  if (!empty)
    onProgress('Kept the private Docker engine: another installation has images or containers in it');
  else if (await engine.erase())
    onProgress(`Removed the private Docker engine's data from ${engine.dataRoot}`);
  else onProgress('Kept the private Docker engine: another process is using it');
}

async function removeInstallation(
  docker: Docker,
  installation: string,
  onProgress: OnProgress,
): Promise<void> {
  const filters = { label: [`${LABELS.installation}=${installation}`] };
  const containers = await docker.listContainers({ all: true, filters });
  onProgress(`Removing this installation's containers (${containers.length}) and images`);
  // Podman keeps a container for as long as others are in its network.
  const holdsNetwork = ({ Names }: Docker.ContainerInfo): number => Number(Names[0]?.endsWith('-checker'));
  for (const { Id } of sortBy(containers, [holdsNetwork]))
    await docker.getContainer(Id).remove({ force: true, v: true });
  await releaseTags(docker, installation);
}

async function isEmpty(docker: Docker): Promise<boolean> {
  const containers = await docker.listContainers({ all: true, filters: { label: [LABELS.installation] } });
  return containers.length === 0 && (await heldTags(docker)).length === 0;
}
