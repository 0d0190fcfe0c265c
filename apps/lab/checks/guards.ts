/** Guards over time: what the gateway notes for them, and the breaks that the checker finds in its notes. */
import { zip } from 'es-toolkit';
import { needsOf } from '../../core/checks/leaves';
import type { JudgeReply, JudgeRequest } from '../../core/guest-messages';
import type { CloudCall } from '../../core/evidence/documents';
import { flatten } from '../../core/checks/conditions';
import { type Facts, factsUsed, withFacts } from '../../core/fields/facts';
import type { Guard, Lesson } from '../../core/lesson/schema';
import type { Outcome } from '../../core/verdict';
import { type Scan, wroteSince } from './checker';

export interface Break {
  guard: Guard;
  /** As it was at that moment. Its diagnostic names the call. */
  outcome: Outcome;
}

/** A guard of a later step is watched from when its facts are known. */
export function watchedCalls({ guards }: Lesson, facts: Facts): CloudCall[] {
  return needsOf(withFacts(guards, facts).flatMap(flatten)).cloud.filter(
    (call) => factsUsed(call).length === 0,
  );
}

/** Nothing to ask, if the cloud has not been written to since. */
export function historyOf(guards: Guard[], since: number, scan: Scan): JudgeRequest['history'] {
  return guards.length > 0 && wroteSince(scan, since) ? { guards, since } : undefined;
}

/** `present` is how each guard stands at the end, where that counts too. */
export function brokenGuards(
  guards: Guard[],
  breaks: JudgeReply['breaks'],
  present: Outcome[] = [],
): Break[] {
  return zip(guards, breaks, present).flatMap(([guard, noted, last]) => {
    const outcome = (guard?.heals ? undefined : noted) ?? last;
    return guard && outcome?.status === 'misses' ? [{ guard, outcome }] : [];
  });
}
