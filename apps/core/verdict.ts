/** `T` is `string` once it has been put into a reader's language. */
import type { Text } from './messages/message';

export interface Outcome<T = Text> {
  /** `blocked`: there was nothing to judge, as when the code does not plan. It never counts as damage. */
  status: 'holds' | 'misses' | 'blocked';
  expected?: T;
  actual?: T;
  /** Terraform's own words, or ours, on what is in the way. Preformatted text. */
  diagnostic?: T;
}

export interface CheckResult<T = Text> extends Omit<Outcome<T>, 'status'> {
  id: string;
  /** What the check wants, in a few words. Inline Markdown. */
  goal: T;
  /** `waiting`: a trial that runs only once everything else holds. */
  status: Outcome['status'] | 'waiting';
  /** The author's Markdown, when the check misses. */
  message?: T;
  /** Once shown: `expected` is the opposite of a condition. */
  negated?: true;
  /** The checks inside a trial. */
  parts?: CheckResult<T>[];
}

export interface Verdict<T = Text> {
  kind: 'pass' | 'fail' | 'damaged' | 'busy' | 'error';
  checks: CheckResult<T>[];
  /** Only the guards that do not hold. */
  guards: CheckResult<T>[];
  /** Plain text about the whole round: what is running, what went wrong, and the way out. */
  notice?: T;
}
