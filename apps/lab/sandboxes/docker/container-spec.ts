import type Docker from 'dockerode';
import { mapValues } from 'es-toolkit';
import type { Role } from '../driver';
import { CORES, HOSTNAME, LIMITS, SHM_MB } from '../limits';

/** Relative weights, which matter only when the cores are all busy. Waiting for a core counts towards timeouts, so the gap is small. */
export const CPU_SHARES = { restrained: 64, background: 256, learner: 1024 };

/** Each fork, even one that fails, leaves the kernel work that no weight covers, so a fork bomb gets a lower ceiling. */
export const NANO_CPUS = { usual: CORES * 1e9, soft: CORES * 1e9, hard: 1e8 };

/** A host that runs out of memory takes a sandbox before the server or its database. Only a fork of the cloud has more. */
const OOM_SCORE = 900;

const MB = 2 ** 20;
/** For each writable folder. Empty files take no room, but the kernel and a snapshot must list them all. */
const MAX_INODES = 50_000;

/** Podman would hand a sandbox the host's proxy, with its password, the host's subscriptions and a folder of any size. */
const PODMAN_BLANKS = {
  env: ['http', 'https', 'ftp', 'no'].flatMap((kind) => [`${kind}_proxy=`, `${kind}_proxy=`.toUpperCase()]),
  folders: { '/run/secrets': 'ro,size=4k,notmpcopyup', '/var/tmp': 'ro,size=4k,notmpcopyup' },
};

interface ContainerSettings {
  user: number;
  podman: boolean;
  /** With none, the container gets a namespace of its own that has only loopback. */
  networkOwner?: string;
  runtime?: string;
  /** Names for the loopback. Those who join a network get its owner's. */
  hosts?: string[];
}

export function containerSpec(
  role: Role,
  { user, podman, networkOwner, runtime, hosts }: ContainerSettings,
): Docker.ContainerCreateOptions {
  const { memoryMb, pids, tmpfsMb } = LIMITS[role];
  // Podman takes no limit on files, which the limit on memory then holds.
  const ownership = podman ? 'U,notmpcopyup' : `nr_inodes=${MAX_INODES},uid=${user},gid=${user}`;
  return {
    User: `${user}:${user}`,
    Env: podman ? PODMAN_BLANKS.env : [],
    Hostname: networkOwner ? undefined : HOSTNAME,
    HostConfig: {
      NetworkMode: networkOwner ? `container:${networkOwner}` : 'none',
      ExtraHosts: networkOwner ? undefined : hosts?.map((name) => `${name}:127.0.0.1`),
      Runtime: runtime,
      ReadonlyRootfs: true,
      CapDrop: ['ALL'],
      SecurityOpt: ['no-new-privileges'],
      Tmpfs: {
        ...(podman && PODMAN_BLANKS.folders),
        ...mapValues(tmpfsMb, (size) => `rw,exec,nosuid,nodev,size=${size}m,${ownership},mode=0755`),
      },
      ShmSize: SHM_MB * MB,
      Memory: memoryMb * MB,
      MemorySwap: memoryMb * MB,
      OomScoreAdj: OOM_SCORE,
      NanoCpus: NANO_CPUS.usual,
      CpuShares: CPU_SHARES.background,
      PidsLimit: pids,
      Ulimits: [{ Name: 'core', Soft: 0, Hard: 0 }],
      LogConfig:
        role === 'cloud'
          ? { Type: 'json-file', Config: { 'max-size': '1m', 'max-file': '1' } }
          : { Type: 'none', Config: {} },
    },
  };
}
