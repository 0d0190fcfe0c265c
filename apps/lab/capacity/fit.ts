import type { Lab } from '../lab';
import type { Capacity } from './capacity';
import type { Sizing } from './sizing';

/** Keeps spares and throwaways within what the learners' sandboxes leave. Replicas each get a share of that. */
export function fitLab(
  { pool, throwaways }: Lab,
  capacity: Capacity,
  sizing: Sizing,
  servers = (): number => 1,
): void {
  throwaways.limitTo(sizing.copies);
  pool.keepWithin(() => Math.floor((sizing.sandboxes - capacity.running) / servers()) - throwaways.count);
}
