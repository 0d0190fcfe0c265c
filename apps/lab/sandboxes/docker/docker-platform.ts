import { messageOf } from '../../../core/problem';
import { BASE_STACK } from '../../../core/stacks/stacks';
import { assertNoProblem } from '../../host/findings';
import { outages, PING_TIMEOUT_MS } from '../../host/outages';
import { sizingOf } from '../sizing';
import { assertRuntimeListed, assertRuntimeWorks } from '../runtime';
import type { Engine } from './engine-client';
import { imagesAreHeld, pruneImages } from './image-prune';
import { checkDataDisk, checkEngine, checkStackDisk } from './host-checks';
import { packageRoot } from '../../host/installation';
import type { Platform } from '../platform';
import { DockerDriver } from './docker-driver';
import { type EngineInfo, identityOf, imageFolders } from './engine-traits';
import { ImageBuilder } from './image-builder';

/** An engine that will not start is not tried again at every ping. */
const REVIVE_EVERY_MS = 30_000;

/** dockerode takes a signal here, though its typings do not say so. */
interface PingClient {
  ping(options: { abortSignal: AbortSignal }): Promise<unknown>;
}

/** Reports on the engine, and starts our own again if it dies, until the returned function is called. */
export function watchEngine({ docker, revive }: Engine, log: (message: string) => void): () => Promise<void> {
  let reviving: Promise<void> | undefined;
  let notBefore = 0;

  function tryToRevive(): void {
    if (performance.now() < notBefore) return;
    reviving ??= revive?.()
      .catch((cause: unknown) => {
        notBefore = performance.now() + REVIVE_EVERY_MS;
        log(messageOf(cause));
      })
      .finally(() => (reviving = undefined));
  }

  const stop = outages.watchEngine(() =>
    (docker as unknown as PingClient)
      .ping({ abortSignal: AbortSignal.timeout(PING_TIMEOUT_MS) })
      .catch((error: NodeJS.ErrnoException) => {
        tryToRevive();
        throw error.code === 'ABORT_ERR' ? new Error(`no reply in ${PING_TIMEOUT_MS / 1000} s`) : error;
      }),
  );
  return () => stop().then(() => reviving);
}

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
      const assertRoom = async (): Promise<void> =>
        assertNoProblem(await checkStackDisk(await info()), onProgress);
      const builder = await ImageBuilder.open({
        docker,
        installation: id,
        packageRoot,
        onProgress,
        signal,
        assertRoom,
      });
      await builder.provide(BASE_STACK);
      return new DockerDriver(docker, id, builder.images, { runtime, snapshotBytes, builder });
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
