import type { SharedCounts } from '../admission/rate';
import type { Calls } from './calls';
import type { Assignments } from './assignments';
import type { Peers } from './peers';
import type { Secret } from './secret';

/** What a server has besides, when it is one of several. See docs/scale.md. */
export interface Replica {
  peers: Peers;
  assignments: Assignments;
  calls: Calls;
  secret: Secret;
  counts: SharedCounts;
}
