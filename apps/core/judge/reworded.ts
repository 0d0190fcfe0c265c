import { judgeQuestion } from './question';
import type { Text } from '../messages/message';
import type { CheckResult, Verdict } from '../verdict';
import { type Facts, factsUsed, withFacts } from '../fields/facts';
import type { Check, Lesson } from '../lesson/schema';
import { goalOf } from '../lesson/views';

interface Wording {
  lesson: Lesson;
  stepId: string | null;
  facts: Facts;
  replies: Record<string, string>;
}

/** Rounds judge the lesson as written. This puts their verdict in the words of a translation. */
export function reworded<V extends Verdict>(verdict: V, { lesson, stepId, facts, replies }: Wording): V {
  const say = (text: string, judged: Text): Text => {
    const filled = withFacts(text, facts);
    // A trial's own facts went with its sandbox, and only the words that it was judged with hold them.
    return factsUsed(filled).length > 0 ? judged : filled;
  };
  const reword = (results: CheckResult[], checks: Check[] = []): CheckResult[] =>
    results.map((result) => {
      const check = checks.find(({ id }) => id === result.id);
      // A rule's parts are the guards that it found at risk.
      if (!check) return { ...result, parts: result.parts && reword(result.parts, lesson.guards) };
      const feedback = check.question && judgeQuestion(check.question, replies[check.id]).message;
      return {
        ...result,
        goal: say(goalOf(check), result.goal),
        message: result.message && say(feedback ?? check.message, result.message),
        parts: result.parts && reword(result.parts, check.trial?.checks),
      };
    });
  const step = lesson.steps.find(({ id }) => id === stepId);
  return {
    ...verdict,
    checks: reword(verdict.checks, step?.checks),
    guards: reword(verdict.guards, lesson.guards),
  };
}
