/** What the rest of the lab tells the log and the metrics. */
import { logEvent } from './log';
import { refusals } from './metrics';

export const msSince = (began: number): number => Math.round(performance.now() - began);

/** For a limit that holds something back without failing a request. `reason` must be a constant. */
export function noteRefusal(reason: string, attempt?: string): void {
  refusals.inc({ reason });
  logEvent('refusal', { reason, attempt });
}
