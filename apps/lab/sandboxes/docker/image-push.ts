import { messageOf, Problem } from '../../../core/problem';
import { findProgram, runProgram } from '../../host/programs';
import type { Engine } from './engine-client';

const ADVICE: [RegExp, (host: string) => string][] = [
  [
    /unauthorized|denied|authentication|credentials/i,
    (host) => `Sign in with \`docker login ${host}\`, as someone who may push there.`,
  ],
  [/x509|HTTP response to HTTPS/, (host) => `The Docker engine must trust the certificate of ${host}.`],
  [/./, (host) => `Check that the Docker engine can reach ${host}, and that the repository may be made.`],
];

/** Only Docker's own command knows all the places where it keeps credentials. */
export function dockerCommand(): string {
  const program = findProgram('docker');
  if (!program) throw new Problem('Pushing takes the `docker` command, which is not in PATH. Install it.');
  return program;
}

/** Returns the pushed reference. Its tag is the image's id, since a node never pulls a tag that it has. */
export async function pushImage(
  { docker, address }: Engine,
  { local, repo, signal }: { local: string; repo: string; signal: AbortSignal },
): Promise<string> {
  const { Id } = await docker.getImage(local).inspect();
  const tag = Id.replace('sha256:', '').slice(0, 16);
  const reference = `${repo}:${tag}`;
  await docker.getImage(Id).tag({ repo, tag });
  try {
    const env = { ...process.env, DOCKER_HOST: address, DOCKER_CONTEXT: undefined };
    await runProgram(dockerCommand(), ['push', '--quiet', reference], { env, signal });
    return reference;
  } catch (error) {
    signal.throwIfAborted();
    const reason = (error as { stderr?: string }).stderr?.trim() || messageOf(error);
    const advice = ADVICE.find(([sign]) => sign.test(reason))?.[1](repo.replace(/\/.*/, ''));
    throw new Problem(`Could not push ${reference}: ${reason}\n${advice}`);
  } finally {
    // Left on the engine, the name would keep the image from `tfgarden clean`.
    await docker.getImage(reference).remove();
  }
}
