/** What every driver gives a sandbox. */
import { HOME, SCRATCH } from '../../core/sandbox-paths';
import type { Role } from './driver';

export const ROLES: Role[] = ['workspace', 'cloud', 'checker'];

export const LABELS = {
  installation: 'tfgarden.installation',
  sandbox: 'tfgarden.sandbox',
  owner: 'tfgarden.owner',
  learnerId: 'tfgarden.user-id',
};

export const HOSTNAME = 'garden';
/** For each container. */
export const CORES = 1;
export const SHM_MB = 4;

interface Limits {
  /** Tmpfs counts towards it. */
  memoryMb: number;
  /** Threads count too, and Terraform's providers have many. */
  pids: number;
  tmpfsMb: Record<string, number>;
}

const terraformLimits: Limits = {
  memoryMb: 1536,
  pids: 384,
  tmpfsMb: { [HOME]: 64, '/tmp': 64, [SCRATCH]: 64 },
};
export const LIMITS: Record<Role, Limits> = {
  workspace: terraformLimits,
  checker: terraformLimits,
  cloud: { memoryMb: 1024, pids: 256, tmpfsMb: { '/tmp': 128, '/var/lib/localstack': 64, [SCRATCH]: 4 } },
};
