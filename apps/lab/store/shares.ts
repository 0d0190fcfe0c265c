import { createHash } from 'node:crypto';
import { networkOf } from '../shared/network';

/** So few that a share names nobody: each stands for a million IPv4 addresses. */
const SHARES = 4096;

/** The share of the storage that an address's attempts count towards. It needs no key, so it outlasts a restart. */
export function shareOf(address: string): number {
  return createHash('sha256').update(networkOf(address)).digest().readUInt16BE() % SHARES;
}

export interface Holding {
  share: number;
  bytes: number;
  attemptIds: string[];
}
