import { z } from 'zod';

const text = z.string().max(8000);

/** `blocked`: there was nothing to judge, as when the code does not plan. It never counts as damage. */
export const outcomeSchema = z.object({
  status: z.enum(['holds', 'misses', 'blocked']),
  expected: text.optional(),
  actual: text.optional(),
  /** Terraform's own words, or ours, on what is in the way. Preformatted text. */
  diagnostic: text.optional(),
});
export type Outcome = z.infer<typeof outcomeSchema>;

export interface CheckResult extends Omit<Outcome, 'status'> {
  id: string;
  /** What the check wants, in a few words. Inline Markdown. */
  goal: string;
  /** `waiting`: a trial that runs only once everything else holds. */
  status: Outcome['status'] | 'waiting';
  /** The author's Markdown, when the check misses. */
  message?: string;
  /** The checks inside a trial. */
  parts?: CheckResult[];
}

export interface Verdict {
  kind: 'pass' | 'fail' | 'damaged' | 'busy' | 'error';
  checks: CheckResult[];
  /** Only the guards that do not hold. */
  guards: CheckResult[];
  /** Plain text about the whole round: what is running, what went wrong, and the way out. */
  notice?: string;
}
