import { type AttemptState, progressIn } from '../../core/attempt/state';
import { mentions } from '../../core/evidence/mentions';
import { type Facts, withFacts } from '../../core/fields/facts';
import type { Step } from '../../core/lesson/schema';

/** Terraform's last word on a command, good or bad, which outdates what it said before. */
export const TERRAFORM_OUTCOME =
  /^[│ ]*(Error: |Success! |No changes\. |Plan: \d|(Apply|Destroy) complete!|\w+ has been successfully initialized)/m;

/** In the order that they will open: those that are `offered` come first. */
export function closedHints(state: AttemptState, step: Step, offered: string[] = []): Step['hints'] {
  const opened = progressIn(state, step.id).hints;
  const closed = step.hints.filter(({ id }) => !opened.includes(id));
  return [
    ...closed.filter(({ id }) => offered.includes(id)),
    ...closed.filter(({ when }) => when === undefined),
  ];
}

/** A hint that waits for something in the terminal stands in nobody's way, whether offered or not. */
export function hintsAreUsedUp(state: AttemptState, step: Step): boolean {
  return closedHints(state, step).length === 0;
}

/**
 * Ids of the hints that answer a command's output. An offer outlasts a look around with `ls` or `cat`, but not the
 * next thing that Terraform has to say.
 */
export function hintsOffered(step: Step, facts: Facts, output: string, before: string[]): string[] {
  const matching = step.hints.filter(({ when }) => when && mentions(output, withFacts(when, facts)));
  return matching.length > 0 || TERRAFORM_OUTCOME.test(output) ? matching.map(({ id }) => id) : before;
}
