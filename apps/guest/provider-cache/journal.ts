import { appendFileSync, statSync, truncateSync } from 'node:fs';
import { JOURNAL } from './paths';

const MAX_BYTES = 256 * 1024;

/** Says what the cache did, for whoever wonders why a command was slow. */
export function record(line: string): void {
  try {
    if ((statSync(JOURNAL, { throwIfNoEntry: false })?.size ?? 0) > MAX_BYTES) truncateSync(JOURNAL);
    appendFileSync(JOURNAL, `${line}\n`);
  } catch {
    // A full disk must not fail the command.
  }
}
