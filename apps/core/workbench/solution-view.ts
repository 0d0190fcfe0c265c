import { factVariables } from '../guest-values';
import { type Facts, withFacts } from '../fields/facts';
import type { Step } from '../lesson/schema';
import { quoted } from '../lesson/views';
import type { SolutionView } from './solution';

/** By question id, as the `reply` route takes them. */
export function rightReplies(step: Step, facts: Facts): Record<string, string> {
  return Object.fromEntries(
    withFacts(step.checks, facts).flatMap(({ id, question }) =>
      question ? [[id, question.correct[0] ?? '']] : [],
    ),
  );
}

/** The script as a learner could type it: their shell has no facts, and they reply on the page. */
function commandsOf(script: string, questions: string[], facts: Facts): string {
  const lines = script
    .split('\n')
    .filter((line, index) => index > 0 || !line.startsWith('#!'))
    .filter((line) => !questions.includes(/^answer\s+(\S+)\s/.exec(line)?.[1] ?? ''));
  const typed = lines.join('\n').trim();
  const named = new Set(typed.match(/\bFACT_\w+/g));
  const exports = Object.entries(factVariables(facts))
    .filter(([name]) => named.has(name))
    .map(([name, value]) => `export ${name}='${value.replaceAll("'", String.raw`'\''`)}'`);
  return [...exports, typed].join('\n');
}

export function solutionView(step: Step, script: string, facts: Facts): SolutionView {
  const right = rightReplies(step, facts);
  return {
    commands: commandsOf(script, Object.keys(right), facts),
    replies: step.checks.flatMap(({ id, question }) => {
      if (!question) return [];
      const choice = question.choices?.find((one) => one.id === right[id]);
      const reply = choice ? quoted(choice.text, facts) : (right[id] ?? '');
      return [{ id, prompt: quoted(question.prompt, facts), reply, choice: choice !== undefined }];
    }),
  };
}
