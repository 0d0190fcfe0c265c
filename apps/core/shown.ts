/** Puts what the checker found into the reader's language. `languages` are the reader's, best first. */
import type { CheckResult, Outcome, Verdict } from './verdict';
import type { Diagnostic } from './workbench/diagnostics';
import { translate } from './messages/catalogs';
import { isMessage, type Text } from './messages/message';

export function shownOutcome(
  { status, expected, actual, diagnostic }: Pick<CheckResult, keyof Outcome>,
  languages: string[] = [],
): Pick<CheckResult<string>, keyof Outcome> {
  return {
    status,
    expected: translate(expected, languages),
    actual: translate(actual, languages),
    diagnostic: translate(diagnostic, languages),
  };
}

export function shownResult(result: CheckResult, languages: string[] = []): CheckResult<string> {
  const { id, goal, message, expected, parts } = result;
  return {
    id,
    ...shownOutcome(result, languages),
    goal: translate(goal, languages),
    message: translate(message, languages),
    negated: (isMessage(expected) && expected.key === 'expected.not') || undefined,
    parts: parts?.map((part) => shownResult(part, languages)),
  };
}

export function shownVerdict(
  { kind, checks, guards, notice }: Verdict,
  languages: string[] = [],
): Verdict<string> {
  return {
    kind,
    checks: checks.map((result) => shownResult(result, languages)),
    guards: guards.map((result) => shownResult(result, languages)),
    notice: translate(notice, languages),
  };
}

export function shownDiagnostics(diagnostics: Diagnostic<Text>[], languages: string[]): Diagnostic[] {
  return diagnostics.map((one) => ({
    ...one,
    summary: translate(one.summary, languages),
    detail: translate(one.detail, languages),
  }));
}
