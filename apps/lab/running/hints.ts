import { isEqual } from 'es-toolkit';
import { mentions } from '../../core/judge/mentions';
import type { Step } from '../../core/lesson/schema';
import { withFacts } from '../../core/lesson/facts';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import type { Attempt } from '../attempts/attempt';

/** In the order that they will open: those that answer something on the screen come first. */
export function closedHints(attempt: Attempt, step: Step): Step['hints'] {
  const opened = attempt.stepRecord(step.id).hints;
  const closed = step.hints.filter(({ id }) => !opened.includes(id));
  return [
    ...closed.filter(({ id }) => attempt.offeredHints.has(id)),
    ...closed.filter(({ when }) => when === undefined),
  ];
}

export async function openHint(attempt: Attempt): Promise<void> {
  const { step } = attempt;
  const [hint] = step ? closedHints(attempt, step) : [];
  if (!step || !hint) throw new Problem(msg('step.noHints'), 'conflict');
  await attempt.updateStep(step.id, { hints: [...attempt.stepRecord(step.id).hints, hint.id] });
  attempt.emit('happened', { kind: 'hint', id: hint.id });
}

/** A hint that waits for something in the terminal stands in nobody's way, whether offered or not. */
export function solutionIsOpen(attempt: Attempt, step: Step): boolean {
  return attempt.hasSolutions && closedHints(attempt, step).every(({ when }) => when !== undefined);
}

/** Terraform's last word on a command, good or bad, which outdates what it said before. */
export const TERRAFORM_OUTCOME =
  /^[│ ]*(Error: |Success! |No changes\. |Plan: \d|(Apply|Destroy) complete!|\w+ has been successfully initialized)/m;

/** An offer outlasts a look around with `ls` or `cat`, but not the next thing that Terraform has to say. */
export function offerHints(attempt: Attempt, output: string): void {
  const matching = (attempt.step?.hints ?? [])
    .filter(({ when }) => when && mentions(output, withFacts(when, attempt.record.facts)))
    .map(({ id }) => id);
  if (matching.length === 0 && !TERRAFORM_OUTCOME.test(output)) return;
  if (isEqual(new Set(matching), attempt.offeredHints)) return;
  attempt.offeredHints = new Set(matching);
  attempt.changed();
}

export function assertSolutions(attempt: Attempt): void {
  if (!attempt.hasSolutions) throw new Problem(msg('class.noSolutions'), 'conflict');
}
