import { type AdmissionLimits, LEARNER_REQUESTS_PER_MINUTE } from './limits';
import { networkRefusal, Rate } from './rate';

/**
 * Among replicas, taking charge of a learner writes a row before any route has counted the request, and a new
 * cookie is free. So each server counts those in memory, by the limit that the request would meet next.
 */
export function claimRates({ startsPerMinute }: AdmissionLimits): Record<'start' | 'other', Rate> {
  const rate = (limit: number, what: string): Rate => new Rate(limit, networkRefusal(limit, what));
  return {
    start: rate(startsPerMinute, 'sandbox starts'),
    other: rate(LEARNER_REQUESTS_PER_MINUTE, 'requests for learners’ data'),
  };
}
