import { EventEmitter } from 'node:events';
import { outages } from '../host/outages';

/** Who a lease is for. A private link can hand it to another learner. */
export interface Holder {
  readonly id: string;
  readonly learner: string;
  /** When its learner last did something, by `outages.now`. */
  readonly activeAt?: number;
  /** One that is still starting may yet claim a spare. */
  readonly hasSandbox?: boolean;
}

/** The right to one sandbox on the host. Until it is granted, it is a turn in the queue. */
export class Lease extends EventEmitter<{ change: [] }> {
  /** Addresses are never stored, so after a restart there is none until the learner is heard from. */
  address?: string;
  /** Its address as another replica stored it, which stands in until then. */
  maskedAddress?: string;
  /** By `outages.now`. */
  grantedAt?: number;
  /** On the same clock. An instructor has put off its end until then, at least. */
  extendedTo = -Infinity;
  /** Its holder must stop: for another lesson of the same learner's, or for a new attempt at this one. */
  revoked?: 'displaced' | 'replaced';
  /** Its holder is about to release it. */
  leaving = false;
  /** The same learner's lease that is granted in its place. */
  successor?: Lease;
  /** Another sandbox of the learner's was paused for it. */
  madeRoom = false;
  /** It only stands in the queue, for a learner of another replica. */
  elsewhere = false;

  constructor(
    public holder: Holder,
    private readonly lifeMinutes: number,
  ) {
    super();
  }

  get isGranted(): boolean {
    return this.grantedAt !== undefined;
  }

  get leftMs(): number {
    return (
      Math.max((this.grantedAt ?? Infinity) + this.lifeMinutes * 60_000, this.extendedTo) - outages.now()
    );
  }
}
