import Docker from 'dockerode';
import { messageOf, Problem } from '../../../core/problem';

const PREFERRED_API_MINOR = 41;
const ANSWER_TIMEOUT_MS = 10_000;

export interface Engine {
  docker: Docker;
  address: string;
  release(): Promise<void>;
  /** Starts it again if its process has ended. Only an engine of our own has this. */
  revive?(): Promise<void>;
}

export type Answer = { docker: Docker } | { docker?: undefined; denied: boolean; reason: string };

/** dockerode takes a signal here, though its typings do not say so. */
interface VersionClient {
  version(options: { abortSignal: AbortSignal }): Promise<Docker.DockerVersion | undefined>;
}

function clientFor(address: string, version?: string): Docker {
  // dockerode itself reads a tcp:// or ssh:// DOCKER_HOST, with its TLS settings.
  if (!address.startsWith('unix://')) return new Docker({ version });
  return new Docker({ socketPath: address.slice('unix://'.length), host: undefined, version });
}

/** dockerode does not negotiate, and newer engines refuse old versions of the API. */
export function pinApiVersion(range: { MinAPIVersion?: string; ApiVersion: string }): string {
  const minor = (version: string): number => Number(version.split('.')[1]);
  const wanted = Math.max(PREFERRED_API_MINOR, minor(range.MinAPIVersion ?? '1.0'));
  return `v1.${Math.min(wanted, minor(range.ApiVersion))}`;
}

export async function askEngine(address: string): Promise<Answer> {
  try {
    const client = clientFor(address) as unknown as VersionClient;
    const range = await client.version({ abortSignal: AbortSignal.timeout(ANSWER_TIMEOUT_MS) });
    if (!range?.ApiVersion) return { denied: false, reason: 'what answers there is not Docker' };
    return { docker: clientFor(address, pinApiVersion(range)) };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const reason = code === 'ABORT_ERR' ? `no reply in ${ANSWER_TIMEOUT_MS / 1000} s` : messageOf(error);
    return { denied: code === 'EACCES' || code === 'EPERM', reason };
  }
}

export function notPermitted(address: string): Problem {
  return new Problem(
    `You are not permitted to use Docker at ${address}. ` +
      'Run `sudo usermod -aG docker $USER`, then log out and in again.',
  );
}

/** For `catch`: passes over the engine's answers of these statuses. */
export function ignoring(...statuses: number[]): (error: { statusCode?: number }) => undefined {
  return (error) => {
    if (!statuses.includes(error.statusCode ?? 0)) throw error;
  };
}
