import type { OFFLINE_FINDINGS } from '../../../core/lesson/schema';
import type { Entry } from './outline';

/** One folder's configuration. */
export interface Module {
  ordinary: Entry[];
  overrides: Entry[];
  /** False if a file did not parse, and so may declare anything. */
  isWhole: boolean;
}

/** Something that cannot work in a sandbox. */
export interface Obstacle {
  kind: (typeof OFFLINE_FINDINGS)[number];
  at: Entry;
  message: string;
  /** Without it, a warning. */
  severity?: 'error';
}

/** What `pick` finds, less what an override file replaces. */
export function inEffect<Found>(
  { ordinary, overrides }: Module,
  pick: (entries: Entry[]) => Found[],
  identity: (found: Found) => string = () => '',
): Found[] {
  const replacing = pick(overrides);
  const replaced = new Set(replacing.map(identity));
  return [...pick(ordinary).filter((found) => !replaced.has(identity(found))), ...replacing];
}
