/** The way from a learner's request to a sandbox, past every limit. */
import type { AttemptEvent } from '../../core/attempt/events';
import { statusOf } from '../../core/attempt/stored';
import type { Bundle } from '../../core/lesson/bundle';
import { memberAddress } from '../admission/limits';
import type { StartRates } from '../admission/start-rates';
import { KeyedLimit } from '../shared/keyed-limit';
import type { Capacity } from '../capacity/capacity';
import type { Disk } from '../disk/disk';
import { outages } from '../host/outages';
import type { Store } from '../store/store';
import type { Attempt } from './attempt';
import type { Attempts } from './attempts';

export interface Asker {
  learner: string;
  /** Of their network. */
  address: string;
  /** For an attempt in a class, with why that class gives no sandbox for the lesson just now, if it does not. */
  member?: { id: string; classId: string; refusal?: Error };
}

export const addressOf = ({ learner, address, member }: Asker): string =>
  member ? memberAddress(member.classId, learner) : address;

export class Starts {
  /** One at a time for each learner, so that a double click finds the first click's attempt. */
  readonly turns = new KeyedLimit(1);
  /** The version that each attempt was made from here, until it first runs. */
  private readonly untouched = new WeakMap<Attempt, Bundle>();

  constructor(
    private readonly attempts: Attempts,
    private readonly dependencies: { store: Store; capacity: Capacity; disk: Disk; rates: StartRates },
  ) {}

  /** Continues the learner's attempt at a lesson, or makes one. Attempts in a class and those outside it are apart. */
  begin(asker: Asker, bundle: Bundle, fresh: boolean): Promise<Attempt> {
    const { learner, member } = asker;
    const isUnderWay = (attempt: Attempt): boolean =>
      attempt.learner === learner &&
      attempt.classId === member?.classId &&
      attempt.bundle.slug === bundle.slug &&
      attempt.lease !== undefined;
    return this.turns.run(learner, async () => {
      // Before any attempt is read or stored, so that a flood is refused cheaply.
      if (fresh || !this.attempts.all().some(isUnderWay)) await this.count(asker);
      const id = await this.dependencies.store.starts.chosenId({
        learner,
        slug: bundle.slug,
        memberId: member?.id,
      });
      const chosen = id ? await this.attempts.owned(learner, id) : undefined;
      // Starting an untouched attempt over, as the second half of a double click does, would change nothing.
      if (!chosen || (fresh && this.untouched.get(chosen) !== bundle))
        return this.make(asker, bundle, chosen);
      // A class that has closed gives no sandbox, but its members still reach their work.
      if (!member?.refusal) await this.resume(chosen, asker);
      return chosen;
    });
  }

  /** Throws a refusal past the rate of starts. */
  count(asker: Asker): Promise<void> {
    return this.dependencies.rates.count({ learner: asker.learner, address: addressOf(asker) });
  }

  async resume(attempt: Attempt, asker: Asker): Promise<void> {
    attempt.touch();
    const { lease } = attempt;
    if (lease) lease.address ??= addressOf(asker);
    if (!lease || lease.leaving || lease.leftMs <= 0) await this.send(attempt, { type: 'resume' }, asker);
  }

  /** For an event that gives the attempt a new sandbox, whether or not it has one. */
  async send(attempt: Attempt, event: AttemptEvent, asker: Asker): Promise<void> {
    const { store, capacity, disk } = this.dependencies;
    const address = addressOf(asker);
    outages.assertNone();
    // The reconciler might never find one that rewinds without pause with a sandbox to expire.
    if (attempt.lifeLeftMs <= 0) await attempt.expire();
    store.snapshots.countTowards(attempt.id, address);
    await attempt.send(event, () => {
      if (asker.member?.refusal) throw asker.member.refusal;
      disk.assertRoom('resume', address);
      return capacity.acquire(attempt, address);
    });
  }

  private async make(asker: Asker, bundle: Bundle, replaces?: Attempt): Promise<Attempt> {
    const { store, capacity, disk } = this.dependencies;
    const { learner, member } = asker;
    const address = addressOf(asker);
    if (member?.refusal) throw member.refusal;
    outages.assertNone();
    disk.assertRoom('new', address);
    const attempt = await this.attempts.create({ learner, member }, bundle, (id) => {
      store.snapshots.countTowards(id, address);
      return capacity.acquire({ id, learner }, address, replaces?.lease);
    });
    this.untouched.set(attempt, bundle);
    attempt.on('transition', ({ state }) => {
      if (statusOf(state.phase) !== 'starting' || Object.keys(state.steps).length > 0)
        this.untouched.delete(attempt);
    });
    return attempt;
  }
}
