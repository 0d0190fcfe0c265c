/** Bounds the routes that cost the host an exec, a sandbox or a search. Starts are bounded by `Admission`. */
import type { MiddlewareHandler } from 'hono';
import { clientAddress } from '../http/address';
import { type Env, learner } from '../http/routing';
import { LEARNER_REQUESTS_PER_MINUTE } from './limits';
import { Rate, type RateName, type SharedCounts } from './rate';
import { Turns } from './turns';

interface Rule {
  path: RegExp;
  method?: string;
  rate: Rate;
  /** A new cookie is free, so what needs no running sandbox is counted by address. */
  by: 'learner' | 'address';
  /** Bounds how many run at once. The rest wait. */
  turns?: Turns;
}

/** Counted in memory even among replicas, since a learner's requests all reach the server in charge. */
function byLearner(limit: number, name: RateName): Pick<Rule, 'by' | 'rate'> {
  return { by: 'learner', rate: new Rate(limit, name) };
}

function byAddressIn(
  shared: SharedCounts | undefined,
  limit: number,
  name: RateName,
): Pick<Rule, 'by' | 'rate'> {
  return { by: 'address', rate: new Rate(limit, name, shared) };
}

const ofAttempt = (rest: string): RegExp => new RegExp(`^/attempts/[^/]+/(${rest})$`);

/** A learner is counted by the first of their rules that matches, and so is an address. */
function rules(shared?: SharedCounts): Rule[] {
  const byAddress = byAddressIn.bind(undefined, shared);
  return [
    { path: ofAttempt('download'), ...byLearner(12, 'downloads'), turns: new Turns(1) },
    { path: ofAttempt('solution/changes|debrief/changes|debrief/reference'), ...byLearner(30, 'diffs') },
    { path: ofAttempt('graph|comparison|diagnostics|debrief'), ...byLearner(240, 'views') },
    // Apart from changes, so that a page that rereads much can still save.
    { path: ofAttempt('editor/.+'), method: 'GET', ...byLearner(300, 'fileReads'), turns: new Turns(3) },
    { path: ofAttempt('editor/.+|file'), ...byLearner(120, 'fileChanges'), turns: new Turns(3) },
    { path: /^\/attempts(\/|$)/, method: 'POST', ...byLearner(240, 'actions') },
    { path: /^\/(join|classes)(\/|$)/, ...byLearner(120, 'classes') },
    { path: /^\/search$/, ...byAddress(1200, 'networkSearches') },
    { path: /^\/learner(\/|$)/, ...byAddress(LEARNER_REQUESTS_PER_MINUTE, 'networkData') },
    // These make a throwaway for an attempt that need have no place on the host.
    {
      path: ofAttempt('download|debrief/changes|debrief/reference'),
      ...byAddress(180, 'networkDownloads'),
      turns: new Turns(2),
    },
  ];
}

export function limitRequests(shared?: SharedCounts): MiddlewareHandler<Env> {
  const all = rules(shared);
  return async (context, next) => {
    const path = context.req.path.replace(/^\/api\/v1/, '');
    // A HEAD runs the handler of its GET.
    const method = context.req.method === 'HEAD' ? 'GET' : context.req.method;
    const counted = (by: Rule['by'], then: () => Promise<void>): Promise<void> => {
      const rule = all.find(
        (some) => some.by === by && some.path.test(path) && (some.method ?? method) === method,
      );
      if (!rule) return then();
      const key = by === 'learner' ? learner(context) : clientAddress(context.env.incoming);
      return rule.rate.take(key).then(() => rule.turns?.run(key, then) ?? then());
    };
    await counted('learner', () => counted('address', next));
  };
}
