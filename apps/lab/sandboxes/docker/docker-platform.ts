import { assertNoProblem } from '../../host/findings';
import { sizingOf } from '../sizing';
import { assertRuntimeListed, assertRuntimeWorks } from '../runtime';
import type { Engine } from './engine-client';
import { imagesAreHeld, pruneImages } from './image-prune';
import { checkDataDisk, checkEngine } from './host-checks';
import { packageRoot } from '../../host/installation';
import type { Platform } from '../platform';
import { DockerDriver } from './docker-driver';
import { type EngineInfo, identityOf, imageFolders } from './engine-traits';
import { watchEngine } from './engine-watch';
import { ensureImages } from './image-builder';

/** `runtime` is an OCI runtime of the engine's, in place of its default. */
export function dockerPlatform(engine: Engine, runtime?: string): Platform {
  const { docker } = engine;
  const info = (): Promise<EngineInfo> => docker.info() as Promise<EngineInfo>;
  return {
    identity: async () => ({ '--driver': 'docker', 'Docker engine': identityOf(await info()) }),
    cores: async () => (await info()).NCPU,
    async sizing(capacity) {
      const { MemTotal, NCPU } = await info();
      return sizingOf({ memoryBytes: MemTotal, cores: NCPU }, capacity);
    },
    folders: async () => imageFolders(await info()),
    assertFit: async ({ dataDir, onWarning }) =>
      assertNoProblem([await checkDataDisk(dataDir), ...(await checkEngine(engine))], onWarning),
    watch: (log) => watchEngine(engine, log),
    async openDriver({ installation: { id }, onProgress, signal, snapshotBytes }) {
      if (runtime) assertRuntimeListed(runtime, Object.keys((await info()).Runtimes ?? {}));
      const images = await ensureImages({ docker, installation: id, packageRoot, onProgress, signal });
      return new DockerDriver(docker, id, images, { runtime, snapshotBytes });
    },
    async assertSandboxesFit(throwaways, onProgress) {
      if (!runtime) return;
      onProgress(`Trying a sandbox under the runtime ${runtime}`);
      await assertRuntimeWorks(runtime, throwaways);
    },
    pruneImages: ({ id, dataDir }, current) =>
      pruneImages({ docker, installation: id, packageRoot, current, isHeld: () => imagesAreHeld(dataDir) }),
    release: () => engine.release(),
  };
}
