/** What stands in a learner's way, named so that the same trouble has the same name for everyone. */
import type { Obstacle } from '../../core/classes/board';
import { damageIn } from '../../core/judge/results';
import type { Lesson, Step } from '../../core/lesson/schema';
import { goalOf, quoted } from '../../core/lesson/views';
import { english } from '../../core/messages/catalogs';
import { msg, printedIn } from '../../core/messages/message';
import { isRule } from '../../core/lesson/rule-ids';
import type { CheckResult, Verdict } from '../../core/verdict';

const LONGEST_HEADLINE = 100;

/** Without what follows a colon or a bracket: ids, and the members of a cycle in an order that varies. */
export function errorHeadline(output: string): string | undefined {
  const summary = /^[│ ]*Error: (.*)/m.exec(output)?.[1];
  return (
    summary
      ?.split(/: | \(/)[0]
      ?.trim()
      .slice(0, LONGEST_HEADLINE) || undefined
  );
}

export interface Miss {
  result: CheckResult;
  guard: boolean;
  /** Only these are reported afterwards, since everyone comes to each check in turn. */
  lasting: boolean;
}

const missing = (results: CheckResult[]): CheckResult[] =>
  results.filter(({ status }) => status === 'misses');

/**
 * Every broken guard, or else the first check that misses, since the later ones often just wait for it.
 * `before` is the step's previous round. With none, the learner has done nothing yet.
 */
export function missesIn(verdict: Verdict, before: Verdict | undefined): Miss[] {
  const broken = damageIn(verdict);
  if (broken.length > 0) return broken.map((result) => ({ result, guard: true, lasting: true }));
  const [result] = missing(verdict.checks);
  return result && before
    ? [{ result, guard: false, lasting: result.id === missing(before.checks)[0]?.id }]
    : [];
}

/** A question is missed only by a wrong reply, so one is enough, wherever it stands. */
export function wrongReplies({ checks }: Verdict, step: Step): Miss[] {
  const isQuestion = ({ id }: CheckResult): boolean =>
    step.checks.some((check) => check.id === id && check.question);
  return missing(checks)
    .filter(isQuestion)
    .map((result) => ({ result, guard: false, lasting: true }));
}

/** In inline Markdown. A live preview may have removed the guard, and its id then stands in. */
export function guardGoal(lesson: Lesson | undefined, id: string): string {
  const guard = lesson?.guards.find((guard) => guard.id === id);
  return guard ? quoted(goalOf(guard), {}) : isRule(id) ? english(msg(`rule.${id}`)) : id;
}

/** `shown` is the headline of the error that the terminal last showed. */
export function obstaclesOf(stepId: string, misses: Miss[], shown?: string): Obstacle[] {
  const error = shown ?? errorHeadline(misses.map(({ result }) => printedIn(result.diagnostic)).join('\n'));
  return [
    ...misses.map(({ result: { id, goal }, guard }): Obstacle =>
      guard
        ? { kind: 'damage', key: `damage ${id}`, text: english(goal) }
        : { kind: 'check', key: `check ${stepId} ${id}`, text: english(goal) },
    ),
    ...(error ? [{ kind: 'error', key: `error ${error}`, text: error } as const] : []),
  ];
}
