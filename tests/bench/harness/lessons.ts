/** Plays the bundled lessons by their own solutions. */
import { factVariables } from '../../../apps/core/guest-values';
import { type Bundle, scriptOf, stepsBefore } from '../../../apps/core/lesson/bundle';
import type { Facts } from '../../../apps/core/fields/facts';
import type { Step } from '../../../apps/core/lesson/schema';
import { findLesson, loadBundle } from '../../../apps/lab/lessons/load';
import type { Learner } from './learner';
import type { Ran } from './shell';

export const CYCLE = 'cycle-error';
export const TAINTED = 'tainted-resource';
/** On the stack terraform-1.15. */
export const UPGRADE = 'upgrade-aws-6';

/** What a plan prints once `cycle-error` or `upgrade-aws-6` is repaired, and while `tainted-resource` has its cloud and its mark. */
export const PLANNED = {
  [CYCLE]: 'Plan: 3 to add, 0 to change, 0 to destroy',
  [TAINTED]: 'Plan: 1 to add, 0 to change, 1 to destroy',
  [UPGRADE]: 'Plan: 1 to import, 0 to add, 0 to change, 0 to destroy',
};

export function bundleOf(slug: string): Bundle {
  return loadBundle(findLesson(slug));
}

/** Any text, as one word on one line of bash. */
function asWord(text: string): string {
  return `"$(base64 -d <<<'${Buffer.from(text).toString('base64')}')"`;
}

/** Runs the step's solution in the terminal, and sends its `answer` lines as replies. */
export async function solve(learner: Learner, bundle: Bundle, step: Step, facts: Facts = {}): Promise<Ran> {
  const script = `answer() { printf '\\n@reply %s\\n' "$*"; }\n${scriptOf(bundle, step.solution)}`;
  const variables = Object.entries(factVariables(facts)).map(([name, value]) => `${name}=${asWord(value)} `);
  const ran = await learner.shell.attempt(`${variables.join('')}bash -c ${asWord(script)} </dev/null`);
  const printed = Buffer.from(ran.output, 'latin1').toString();
  for (const [, question, reply] of printed.matchAll(/^@reply (\S+) (.*)$/gm)) {
    if (!learner.hasPassed(step.id)) await learner.act('reply', { question, reply });
  }
  return ran;
}

export async function playUpTo(learner: Learner, stepId: string): Promise<void> {
  const bundle = bundleOf(learner.view.lesson.slug);
  for (const step of stepsBefore(bundle.lesson, stepId)) {
    await learner.settled();
    await solve(learner, bundle, step);
    await learner.passed(step.id);
  }
  await learner.settled();
}
