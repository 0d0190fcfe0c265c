import type { Check } from '../lesson/schema';
import { goalOf } from '../lesson/views';
import type { Text } from '../messages/message';
import { isRule } from '../lesson/rule-ids';
import type { CheckResult, Outcome, Verdict } from '../verdict';

export function checkResultOf(check: Check, found: Outcome & { message?: string }): CheckResult {
  const label = { id: check.id, goal: goalOf(check) };
  if (found.status === 'holds') return { ...label, status: 'holds' };
  // A blocked check has found nothing, so the author's account of the mistake would be a guess.
  return {
    ...label,
    ...found,
    message: found.status === 'misses' ? (found.message ?? check.message) : undefined,
  };
}

export function waiting(check: Check): CheckResult {
  return { id: check.id, goal: goalOf(check), status: 'waiting' };
}

export function allHold(results: CheckResult[]): boolean {
  return results.every(({ status }) => status === 'holds');
}

export function verdictOf(checks: CheckResult[], guardResults: CheckResult[]): Verdict {
  const guards = guardResults.filter(({ status }) => status !== 'holds');
  if (guards.some(({ status }) => status === 'misses')) return { kind: 'damaged', checks, guards };
  return { kind: allHold([...checks, ...guards]) ? 'pass' : 'fail', checks, guards };
}

/** The guards that are broken, or else the first rule that found harm: one mistake can break several, and counts once. */
export function damageIn({ guards }: Verdict): CheckResult[] {
  const missing = guards.filter(({ status }) => status === 'misses');
  const authors = missing.filter(({ id }) => !isRule(id));
  return authors.length ? authors : missing.slice(0, 1);
}

export function unjudged(kind: 'fail' | 'busy' | 'error', notice: Text): Verdict {
  return { kind, checks: [], guards: [], notice };
}

/** Ids of the checks, trial checks and guards that miss. */
export function missedIds({ checks, guards }: Verdict): string[] {
  return [...guards, ...checks.flatMap((check) => [check, ...(check.parts ?? [])])]
    .filter(({ status }) => status === 'misses')
    .map(({ id }) => id);
}
