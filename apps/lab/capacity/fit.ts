import type { Lab } from '../lab';
import type { Admission } from './capacity';
import type { Sizing } from './sizing';

/** Keeps spares and throwaways within what the learners' sandboxes leave. Replicas each get a share of that. */
export function fitLab(
  { pool, throwaways }: Lab,
  admission: Admission,
  sizing: Sizing,
  servers = (): number => 1,
): void {
  throwaways.limitTo(sizing.copies);
  pool.keepWithin(() => Math.floor((sizing.sandboxes - admission.running) / servers()) - throwaways.count);
}
