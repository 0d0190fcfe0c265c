/** A sandbox runs as two users of its own, so that it shares no file and no quota of the kernel's with anyone. */
import { randomInt } from 'node:crypto';
import type { Role } from './driver';

/** From `first`, up to but not including `end`. */
export interface IdRange {
  first: number;
  end: number;
}

/** Above all that useradd, systemd and SSSD hand out by default, and too wide for two sandboxes to meet by chance. */
export const UNUSED_IDS: IdRange = { first: 2_001_000_000, end: 2_147_000_000 };
/** Of the ids that a user namespace usually has, those above the image's own users and below `nobody`. */
const MAPPED_IDS: IdRange = { first: 2000, end: 65_000 };

/** `idMap` is a container's /proc/self/uid_map. */
export function usableIds(idMap: string): IdRange {
  const mapped = idMap
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
  for (const wanted of [UNUSED_IDS, MAPPED_IDS])
    for (const [first = 0, , count = 0] of mapped) {
      const shared = { first: Math.max(first, wanted.first), end: Math.min(first + count, wanted.end) };
      if (shared.end - shared.first >= MAPPED_IDS.first) return shared;
    }
  throw new Error('The engine maps too few user ids. Give it 65536 in /etc/subuid and /etc/subgid.');
}

/** The learner's id, which is even. `taken` are those of other sandboxes. */
export function drawLearnerId({ first, end }: IdRange, taken: ReadonlySet<number> = new Set()): number {
  const [least, pairs] = [Math.ceil(first / 2), Math.floor(end / 2) - Math.ceil(first / 2)];
  const start = randomInt(pairs);
  for (let step = 0; step < pairs; step += 1) {
    const id = 2 * (least + ((start + step) % pairs));
    if (!taken.has(id)) return id;
  }
  throw new Error('Every user id that the engine maps belongs to a sandbox.');
}

/** And its group's. The cloud's gateway knows the checker's connections by the id after its own. */
export function userIdOf(role: Role, learnerId: number): number {
  return role === 'checker' ? learnerId + 1 : learnerId;
}
