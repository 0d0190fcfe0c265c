import { createHash } from 'node:crypto';

export function hashOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex');
}

const known = new WeakMap<object, string>();

/** For something large that never changes, and goes into a key at every round. */
export function lastingHashOf(value: object): string {
  const hash = known.get(value) ?? hashOf(value);
  known.set(value, hash);
  return hash;
}
