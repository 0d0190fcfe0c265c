import type Docker from 'dockerode';
import type { Role } from '../driver';
import { CORES, HOSTNAME, limitsOf, SHM_MB, USER_IDS } from '../limits';

/** Relative weights, which matter only when the cores are all busy. Waiting for a core counts towards timeouts, so the gap is small. */
export const CPU_SHARES = { restrained: 64, background: 256, learner: 1024 };

/** Each fork, even one that fails, leaves the kernel work that no weight covers, so a fork bomb gets a lower ceiling. */
export const NANO_CPUS = { usual: CORES * 1e9, soft: CORES * 1e9, hard: 1e8 };

/** A host that runs out of memory takes a sandbox before the server or its database. Only a fork of the cloud has more. */
const OOM_SCORE = 900;

const MB = 2 ** 20;
/** For each writable folder. Empty files take no room, but the kernel and a snapshot must list them all. */
const MAX_INODES = 50_000;

/** With no `networkOwner`, the container gets a namespace of its own that has only loopback. */
export function containerSpec(
  role: Role,
  networkOwner?: string,
  runtime?: string,
): Docker.ContainerCreateOptions {
  const { memoryMb, pids, tmpfsMb } = limitsOf(role);
  const user = USER_IDS[role];
  return {
    User: `${user}:${user}`,
    Hostname: networkOwner ? undefined : HOSTNAME,
    HostConfig: {
      NetworkMode: networkOwner ? `container:${networkOwner}` : 'none',
      Runtime: runtime,
      // The workspace image has a first process of its own.
      Init: role === 'cloud',
      ReadonlyRootfs: true,
      CapDrop: ['ALL'],
      SecurityOpt: ['no-new-privileges'],
      Tmpfs: Object.fromEntries(
        Object.entries(tmpfsMb).map(([path, size]) => [
          path,
          `rw,exec,nosuid,nodev,size=${size}m,nr_inodes=${MAX_INODES},uid=${user},gid=${user},mode=0755`,
        ]),
      ),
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
