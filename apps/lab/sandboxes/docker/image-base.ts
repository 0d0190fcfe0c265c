import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { messageOf, Problem } from '../../../core/problem';
import { isRoot, runProgram } from '../../host/programs';
import { type BuildJob, followEvents, PLATFORM } from './image-build';
import { BASE_VERSION, findBase, OURS_LABEL, type Tag, tagOf } from './image-tags';

const DEBIAN = `debian:${BASE_VERSION}-slim`;
const REGISTRY_ANSWER_MS = 20_000;
const PULL_MS = 600_000;

/** Gives an installation its tag on the base image, which is made if the engine has none. */
export async function ensureBase(job: BuildJob, installation: string): Promise<Tag> {
  const base = tagOf(installation, 'base', BASE_VERSION);
  const found = await findBase(job.docker);
  await (found ? job.docker.getImage(found).tag(base) : createBase(job, base));
  return base;
}

/** Debian's own image where a registry answers, and otherwise the same made from its packages. */
async function createBase(job: BuildJob, as: Tag): Promise<void> {
  job.onProgress(`base image: pulling ${DEBIAN}`);
  try {
    await pullDebian(job, as);
  } catch (error) {
    job.signal.throwIfAborted();
    await requireMmdebstrap(job, messageOf(error));
    job.onProgress("base image: no registry answered, so making it from Debian's packages");
    await bootstrapDebian(job, as);
  }
}

async function pullDebian(job: BuildJob, as: Tag): Promise<void> {
  const { docker, signal } = job;
  const image = docker.getImage(DEBIAN);
  const [theirs] = await docker.listImages({ filters: { reference: [DEBIAN] } });
  if (theirs && (await image.inspect()).Architecture === 'amd64') return flatten(job, DEBIAN, as);

  // The engine starts its response only once the registry has answered.
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), REGISTRY_ANSWER_MS);
  const abortSignal = AbortSignal.any([signal, silence.signal, AbortSignal.timeout(PULL_MS)]);
  const response = await docker
    .pull(DEBIAN, { platform: PLATFORM, abortSignal })
    .finally(() => clearTimeout(timer));
  await followEvents(response, abortSignal);
  await flatten(job, DEBIAN, as);
  // Leave Debian's name as it was: absent, or on the user's image for another architecture.
  if (theirs) await docker.getImage(theirs.Id).tag({ repo: 'debian', tag: `${BASE_VERSION}-slim` });
  else await image.remove().catch(() => {}); // Another installation's pull may have removed it first.
}

/**
 * Copies the x86-64 files into an image of one platform. In the containerd store a pulled name stands for every
 * platform, and on an arm64 host the builder would go on with the host's.
 */
export async function flatten(job: BuildJob, image: string, as: Tag): Promise<void> {
  const container = await job.docker.createContainer({ Image: image, Cmd: ['true'], platform: PLATFORM });
  try {
    await job.docker.getImage(await importFiles(job, await container.export())).tag(as);
  } finally {
    await container.remove({ v: true });
  }
}

/** Returns the image's id. It has no name yet, so that half an archive never passes for the base image. */
async function importFiles({ docker, signal }: BuildJob, archive: NodeJS.ReadableStream): Promise<string> {
  let id = '';
  const options = { platform: PLATFORM, changes: `LABEL ${OURS_LABEL}=base`, abortSignal: signal };
  await followEvents(await docker.importImage(archive, options), signal, ({ status }) => (id = status ?? id));
  return id;
}

async function requireMmdebstrap({ onProgress, signal }: BuildJob, pullFailure: string): Promise<void> {
  if (spawnSync('mmdebstrap', ['--version']).status === 0) return;
  if (!isRoot() || !existsSync('/etc/debian_version')) {
    throw new Problem(
      `Could not pull ${DEBIAN} (${pullFailure}). Let Docker reach a registry, load that image with ` +
        '`docker load`, or install mmdebstrap, which makes it from Debian packages.',
    );
  }
  onProgress('base image: installing mmdebstrap with apt');
  const options = { signal, env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  const apt = (...args: string[]): Promise<unknown> =>
    runProgram('apt-get', ['-qq', '-o', 'DPkg::Lock::Timeout=120', ...args], options);
  try {
    // One unreachable source fails the update, though the rest may be enough.
    await apt('update').catch(() => signal.throwIfAborted());
    await apt('install', '--no-install-recommends', 'mmdebstrap', 'debian-archive-keyring');
  } catch (error) {
    signal.throwIfAborted();
    throw new Problem(
      `Could not pull ${DEBIAN} (${pullFailure}), nor install mmdebstrap: ${messageOf(error)}`,
    );
  }
}

async function bootstrapDebian(job: BuildJob, as: Tag): Promise<void> {
  const { docker, signal } = job;
  // Its own process group, so that an interruption reaches apt and dpkg too, and it can unmount.
  const child = spawn('mmdebstrap', ['--variant=minbase', '--architectures=amd64', BASE_VERSION], {
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: true,
  });
  const stop = (): void => {
    if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGINT');
  };
  signal.addEventListener('abort', stop);
  const finished = Promise.all([once(child, 'exit'), text(child.stderr)]);
  let id: string;
  try {
    id = await importFiles(job, child.stdout);
  } catch (error) {
    stop();
    child.stdout.destroy();
    const [, log] = await finished;
    signal.throwIfAborted();
    throw bootstrapFailure(`${log}${messageOf(error)}`);
  } finally {
    signal.removeEventListener('abort', stop);
  }
  const [[exitCode], log] = await finished;
  if (exitCode === 0) return docker.getImage(id).tag(as);
  await docker.getImage(id).remove();
  throw bootstrapFailure(log);
}

function bootstrapFailure(log: string): Problem {
  const lastLines = log.trim().split('\n').slice(-15).join('\n');
  return new Problem(
    `Could not make the base image with mmdebstrap:\n${lastLines}\n` +
      `Check that Debian's packages can be reached, or load ${DEBIAN} with \`docker load\`.`,
  );
}
