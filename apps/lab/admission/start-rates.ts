import { type AdmissionLimits, startsPerLearner } from './limits';
import { Rate, type SharedCounts } from './rate';

export interface Asker {
  learner: string;
  address?: string;
}

/** How often new sandboxes may be asked for. */
export class StartRates {
  private readonly byAddress: Rate;
  private readonly byLearner: Rate;

  constructor(limits: AdmissionLimits, shared?: SharedCounts) {
    this.byAddress = new Rate(limits.startsPerMinute, 'networkStarts', shared);
    this.byLearner = new Rate(startsPerLearner(limits), 'starts');
  }

  /** Throws a refusal. */
  async count({ learner, address }: Asker): Promise<void> {
    await this.byLearner.take(learner);
    if (address !== undefined) await this.byAddress.take(address);
  }
}
