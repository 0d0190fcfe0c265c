/** What is counted as it happens. Every label takes its values from the code, never from a request or a lesson. */
import { Counter, Histogram, Registry } from 'prom-client';
import { logEvent } from './log';

export const counted = new Registry();
const registers = [counted];
const SLOW_BUCKETS = [0.25, 0.5, 1, 2, 4, 8, 15, 30, 60, 120, 300];

export const requests = new Counter({
  name: 'tfgarden_http_requests_total',
  help: 'Requests and socket handshakes, by route pattern.',
  labelNames: ['method', 'route', 'status'],
  registers,
});

export const requestSeconds = new Histogram({
  name: 'tfgarden_http_request_duration_seconds',
  help: 'From a request’s headers to the end of its answer.',
  labelNames: ['route'],
  buckets: [0.01, 0.05, 0.25, 1, 5, 30],
  registers,
});

export const refusals = new Counter({
  name: 'tfgarden_refusals_total',
  help: 'What was refused or held back, by the error’s code or the limit’s name.',
  labelNames: ['reason'],
  registers,
});

export const queries = new Counter({
  name: 'tfgarden_database_queries_total',
  help: 'SQL statements that the store has run.',
  registers,
});

export const rounds = new Counter({
  name: 'tfgarden_rounds_total',
  help: 'Rounds of checks, by verdict.',
  labelNames: ['verdict'],
  registers,
});
for (const verdict of ['pass', 'fail', 'damaged', 'busy', 'error']) rounds.inc({ verdict }, 0);

export const roundSeconds = new Histogram({
  name: 'tfgarden_round_duration_seconds',
  help: 'From a round’s turn to its verdict, with its wait for a core.',
  buckets: SLOW_BUCKETS,
  registers,
});

export const statusChanges = new Counter({
  name: 'tfgarden_attempt_status_changes_total',
  help: 'Attempts that came to a status: starting, ready, failed, expired and so on.',
  labelNames: ['status'],
  registers,
});

export const startSeconds = new Histogram({
  name: 'tfgarden_start_duration_seconds',
  help: 'From asking for a sandbox to having it, with any wait in the queue.',
  buckets: SLOW_BUCKETS,
  registers,
});

export const msSince = (began: number): number => Math.round(performance.now() - began);

/** For a limit that holds something back without failing a request. `reason` must be a constant. */
export function noteRefusal(reason: string, attempt?: string): void {
  refusals.inc({ reason });
  logEvent('refusal', { reason, attempt });
}
