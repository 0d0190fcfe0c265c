/** Bounds the routes that cost the host an exec, a sandbox or a search. Starts have rates of their own. */
import { mapValues } from 'es-toolkit';
import { RATES, type Route } from '../../core/api/route';
import { Rate, type SharedCounts } from '../admission/rate';
import { KeyedLimit } from '../shared/keyed-limit';
import type { Caller } from './routing';

type WithinRates = <T>(
  route: Route,
  caller: Pick<Caller, 'learner' | 'address'>,
  work: () => Promise<T>,
) => Promise<T>;

export function requestRates(shared?: SharedCounts): WithinRates {
  const limits = mapValues(RATES, (limit, name) => ({
    by: limit.by,
    // A learner's requests all reach one replica, which can count them in memory.
    rate: new Rate(limit.perMinute, name, limit.by === 'address' ? shared : undefined),
    turns: 'atOnce' in limit ? new KeyedLimit(limit.atOnce) : undefined,
  }));
  return function within({ rates: [name, ...rates] = [], ...route }, caller, work) {
    if (!name) return work();
    const { by, rate, turns } = limits[name];
    const next = (): ReturnType<typeof work> => within({ ...route, rates }, caller, work);
    return rate.take(caller[by]).then(() => turns?.run(caller[by], next) ?? next());
  };
}
