import { RATES } from '../../core/api/route';
import type { AdmissionLimits } from './limits';
import { Rate } from './rate';

/**
 * Among replicas, taking charge of a learner writes a row before any route has counted the request, and a new
 * cookie is free. So each server counts those in memory, by the limit that the request would meet next.
 */
export function claimRates({ startsPerMinute }: AdmissionLimits): Record<'start' | 'other', Rate> {
  return {
    start: new Rate(startsPerMinute, 'networkStarts'),
    other: new Rate(RATES.networkData.perMinute, 'networkData'),
  };
}
