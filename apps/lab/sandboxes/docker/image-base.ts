import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { messageOf, Problem } from '../../../core/problem';
import type { BuildJob } from './image-build';
import { followEvents, PLATFORM } from './image-events';
import { BASE_VERSION, OURS_LABEL, type Tag } from './image-tags';

const DEBIAN = `debian:${BASE_VERSION}-slim`;
const REGISTRY_ANSWER_MS = 20_000;
const PULL_MS = 600_000;

/** Debian's own image where a registry answers, and otherwise the same made from its packages. */
export async function createBase(job: BuildJob, as: Tag): Promise<void> {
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

async function pullDebian({ docker, signal }: BuildJob, as: Tag): Promise<void> {
  const image = docker.getImage(DEBIAN);
  const [theirs] = await docker.listImages({ filters: { reference: [DEBIAN] } });
  if (theirs && (await image.inspect()).Architecture === 'amd64') return image.tag(as);

  // The engine starts its response only once the registry has answered.
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), REGISTRY_ANSWER_MS);
  const abortSignal = AbortSignal.any([signal, silence.signal, AbortSignal.timeout(PULL_MS)]);
  const response = await docker
    .pull(DEBIAN, { platform: PLATFORM, abortSignal })
    .finally(() => clearTimeout(timer));
  await followEvents(response, abortSignal);
  await image.tag(as);
  // Leave Debian's name as it was: absent, or on the user's image for another architecture.
  if (theirs) await docker.getImage(theirs.Id).tag({ repo: 'debian', tag: `${BASE_VERSION}-slim` });
  else await image.remove().catch(() => {}); // Another installation's pull may have removed it first.
}

async function requireMmdebstrap({ onProgress, signal }: BuildJob, pullFailure: string): Promise<void> {
  if (spawnSync('mmdebstrap', ['--version']).status === 0) return;
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) {
    throw new Problem(
      `Could not pull ${DEBIAN} (${pullFailure}). Let Docker reach a registry, load that image with ` +
        '`docker load`, or install mmdebstrap, which makes it from Debian packages.',
    );
  }
  onProgress('base image: installing mmdebstrap with apt');
  const options = { signal, env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  const apt = (...args: string[]): Promise<unknown> =>
    promisify(execFile)('apt-get', ['-qq', '-o', 'DPkg::Lock::Timeout=120', ...args], options);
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

async function bootstrapDebian({ docker, signal }: BuildJob, as: Tag): Promise<void> {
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
  // Imported under no name, so that half an archive never passes for the base image.
  let id = '';
  try {
    const options = { platform: PLATFORM, changes: `LABEL ${OURS_LABEL}=base`, abortSignal: signal };
    const response = await docker.importImage(child.stdout, options);
    await followEvents(response, signal, ({ status }) => (id = status ?? id));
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
