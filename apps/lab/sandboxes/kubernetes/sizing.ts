import { sumBy } from 'es-toolkit';
import { BACKGROUND_SANDBOXES, type Sizing } from '../sizing';
import { REQUESTS } from './pod-spec';

const LEAST_CORES = 2;

/** What so many learners' Pods request, since a server is not shown the nodes. */
export function coresFor(capacity: number): number {
  const each = sumBy(Object.values(REQUESTS), ({ millicores }) => millicores);
  return Math.max(LEAST_CORES, Math.ceil((capacity * each) / 1000));
}

export function sizingFor(capacity: number): Sizing {
  const copies = coresFor(capacity);
  return { learners: capacity, copies, sandboxes: capacity + copies + BACKGROUND_SANDBOXES };
}
