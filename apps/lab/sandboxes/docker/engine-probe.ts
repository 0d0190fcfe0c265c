/** What only a running container can tell of an engine. */
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import type Docker from 'dockerode';
import { messageOf, Problem } from '../../../core/problem';
import { LABELS } from '../limits';
import { type IdRange, usableIds } from '../user-ids';
import { containerSpec } from './container-spec';
import { type EngineInfo, isPodman } from './engine-traits';

/** The image's own, which every engine maps. */
const PROBE_USER = 1000;

export interface EngineAbilities {
  podman: boolean;
  ids: IdRange;
}

/** Runs one container that is locked down as a sandbox's are. `image` needs only `cat`. */
export async function probeEngine(
  docker: Docker,
  { installation, image, runtime }: { installation: string; image: string; runtime?: string },
  naming: Pick<Docker.ContainerCreateOptions, 'name' | 'Labels'> = {},
): Promise<EngineAbilities> {
  let container: Docker.Container | undefined;
  try {
    const podman = isPodman((await docker.info()) as EngineInfo);
    container = await docker.createContainer({
      ...containerSpec('cloud', { user: PROBE_USER, podman, runtime }),
      Image: image,
      Cmd: ['cat', '/proc/self/uid_map'],
      Tty: true,
      Labels: { [LABELS.installation]: installation },
      ...naming,
    });
    await container.start();
    const { StatusCode } = (await container.wait()) as { StatusCode: number };
    const logs = await container.logs({ stdout: true, stderr: true, follow: true });
    const output = await text(logs.pipe(new PassThrough()));
    if (StatusCode !== 0) throw new Error(output);
    return { podman, ids: usableIds(output) };
  } catch (error) {
    throw new Problem(
      `The engine cannot run a container that is locked down as a sandbox is: ${messageOf(error).trim()}\n` +
        'docs/install.md names the engines that can.',
    );
  } finally {
    await container?.remove({ force: true }).catch(() => undefined);
  }
}
