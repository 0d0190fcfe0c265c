import { type AdmissionLimits, startsPerLearner } from './limits';
import { networkRefusal, Rate, type SharedCounts } from './rate';

export interface Asker {
  learner: string;
  address?: string;
}

/** How often new sandboxes may be asked for. */
export class StartRates {
  private readonly byAddress: Rate;
  private readonly byLearner: Rate;

  constructor(limits: AdmissionLimits, shared?: SharedCounts) {
    const [perAddress, perLearner] = [limits.startsPerMinute, startsPerLearner(limits)];
    this.byAddress = new Rate(perAddress, networkRefusal(perAddress, 'sandbox starts'), shared);
    this.byLearner = new Rate(
      perLearner,
      `You have reached the limit of ${perLearner} sandbox starts a minute. Try again shortly.`,
    );
  }

  /** Throws a refusal. */
  async count({ learner, address }: Asker): Promise<void> {
    await this.byLearner.take(learner);
    if (address !== undefined) await this.byAddress.take(address);
  }
}
