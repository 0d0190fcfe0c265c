/** Logs and counts requests by their route's pattern, since a path or query is the visitor's own text. */
import type { IncomingMessage, ServerResponse } from 'node:http';
import { throttle } from 'es-toolkit';
import { Problem } from '../../core/problem';
import { msSince, refusals, requests, requestSeconds } from '../operations/metrics';
import { logError, logEvent, logFailure } from '../operations/log';

export const ASSETS = '/_next/*';

const METHODS = ['GET', 'HEAD', 'POST', 'DELETE'];
/** Counted, but logged only when they fail. */
const ROUTINE = [ASSETS, '/healthz', '/readyz'];
const ATTEMPT = /^(?:\/api\/v1)?\/attempts\/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?:[/?]|$)/;
/** By nginx's custom: the client left before its answer. */
const ABANDONED = 499;

const routes = new WeakMap<IncomingMessage, string>();
const refused = new WeakMap<IncomingMessage, string>();

const routeOf = (request: IncomingMessage): string => routes.get(request) ?? 'other';
const attemptIn = ({ url = '' }: IncomingMessage): string | undefined => ATTEMPT.exec(url)?.[1];

export function nameRoute(request: IncomingMessage, pattern: string | undefined): void {
  if (pattern) routes.set(request, pattern);
}

/** Starts the clock. Call what it returns with the answer's status. */
export function timeRequest(request: IncomingMessage): (status: number) => void {
  const began = performance.now();
  const attempt = attemptIn(request);
  return (status) => {
    const route = routeOf(request);
    const method = METHODS.find((known) => known === request.method) ?? 'other';
    const ms = msSince(began);
    requests.inc({ method, route, status });
    requestSeconds.observe({ route }, ms / 1000);
    if (status < 400 && ROUTINE.includes(route)) return;
    const fields = { method, route, status, ms, attempt, code: refused.get(request) };
    logEvent('request', fields, status >= 500 ? 'warn' : 'info');
  };
}

export function watchRequest(request: IncomingMessage, response: ServerResponse): void {
  const answered = timeRequest(request);
  response.once('close', () => answered(response.headersSent ? response.statusCode : ABANDONED));
}

/** Anyone can cause a refusal, so its sentence must not be able to fill the log. */
const logRefusal = throttle((message: string) => logFailure(message), 1000, { edges: ['leading'] });

/** Counts a request's failure, and gives the log for what there is to say of it. */
export function noteFailure(request: IncomingMessage, error: unknown): (message: string) => void {
  if (!(error instanceof Problem))
    return (message) =>
      logError('request.failed', message, { route: routeOf(request), attempt: attemptIn(request) });
  refused.set(request, error.code);
  refusals.inc({ reason: error.code });
  return logRefusal;
}
