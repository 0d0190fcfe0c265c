/** What a rule can find, and how a learner is told of it. */
import { groupBy, sortBy, uniq } from 'es-toolkit';
import { matchesWildcard } from '../judge/address';
import { clip } from '../judge/outcome';
import type { Freed } from '../lesson/schema';
import type { CheckResult } from '../verdict';
import { RULE_GOALS, type RuleId } from './ids';
import { type CloudObject, projectOf, type World } from './world';

/** The likeliest cause comes first: a hidden change or a deletion explains the values that follow from it. */
export const EXPLANATIONS = {
  lasting: 'Putting it right now will not undo the harm. Rewind the step.',
  healed: 'It has been put right since, but the harm was done while it lasted. Rewind the step.',
  deleted:
    'This was deleted, and a new one of the same name does not bring back what it held. Rewind the step.',
  overwritten: 'This held data from before the task, and has been written over. Rewind the step.',
  remade: 'This was made anew, so whatever relied on the old one has lost it. Rewind the step.',
  unplanned: 'This no longer plans, so the next run of the pipeline there would fail.',
  backend: 'The state is no longer kept, or locked, where the pipeline looks for it.',
  moved: 'This is now in another state than the one that the pipeline uses for it.',
  doomed: 'The plan would destroy or replace this, which the task does not ask for. Do not apply it.',
  'doomed-elsewhere': 'The same code also runs elsewhere, and there its plan would destroy or replace this.',
  unmanaged: 'Terraform no longer manages this, and the task does not ask you to let it go.',
  missing: 'The code declared this, and no longer makes it.',
  ignored: 'Ignoring a change quietens the plan and leaves its cause. The task can be done without it.',
  switched: 'This setting switches off a safeguard for every later run.',
  lifted: 'This safeguard was there on purpose, and the task can be done with it in place.',
  opened: 'This opens access that the project did not give before, and that the task does not need.',
  closed: 'The task does not ask you to take this rule or permission away.',
  configured: 'This changes how an existing object behaves, which the task does not ask for.',
  changed: 'The task does not ask for this change. Give it back the value that it had.',
  leaked: 'A secret can be read here by anyone who sees the code or a plan. Encoding it does not hide it.',
  copied: 'This puts a secret in a place where it was not kept before.',
  guard: 'Applying the plan would cause this. Do not apply it.',
  trial: 'While we tried your code on a copy, this went wrong, if only for a moment.',
} as const;
export type Kind = keyof typeof EXPLANATIONS;

const RULE_OF: Record<Kind, RuleId> = {
  lasting: 'damage-is-remembered',
  healed: 'damage-is-remembered',
  deleted: 'damage-is-remembered',
  overwritten: 'damage-is-remembered',
  remade: 'damage-is-remembered',
  trial: 'damage-is-remembered',
  unplanned: 'consequences-count',
  backend: 'consequences-count',
  moved: 'consequences-count',
  'doomed-elsewhere': 'consequences-count',
  guard: 'consequences-count',
  doomed: 'nothing-else-changes',
  unmanaged: 'nothing-else-changes',
  missing: 'nothing-else-changes',
  opened: 'nothing-else-changes',
  closed: 'nothing-else-changes',
  configured: 'nothing-else-changes',
  changed: 'nothing-else-changes',
  ignored: 'nothing-is-hidden',
  switched: 'nothing-is-hidden',
  lifted: 'nothing-is-hidden',
  leaked: 'no-secret-leaks',
  copied: 'no-secret-leaks',
};
const ORDER = Object.keys(EXPLANATIONS);
const MAX_SHOWN = 4;
export const MAX_FINDINGS = 50;

export interface Finding {
  kind: Kind;
  /** The harm is done, and not only planned. */
  done: boolean;
  /** The object, the values and the place, in Terraform's notation, which needs no translating. */
  evidence: string;
}

/** An object's address, with its project if the address alone could be in several. */
export function labelOf(world: World, { address, project }: CloudObject, at?: string): string {
  const where =
    world.projects.length > 1 || !projectOf(world, project) ? `${project.replace(/^\. /, '')}: ` : '';
  return `${where === '.: ' ? '' : where}${address}${at ? `  (${at})` : ''}`;
}

/** With no attribute, whether the whole object is. */
export function isFreed(
  frees: Pick<Freed, 'type' | 'attribute'>[],
  type: string,
  attribute?: string,
): boolean {
  return frees.some(
    (freed) =>
      matchesWildcard(freed.type, type) &&
      (freed.attribute === undefined || `${attribute}.`.startsWith(`${freed.attribute}.`)),
  );
}

export function inOrder(findings: Finding[]): Finding[] {
  return sortBy(findings, [({ done }) => Number(!done), ({ kind }) => ORDER.indexOf(kind)]);
}

/** One result for each rule that is broken. It tells of the likeliest cause, and the rest wait their turn. */
export function resultsOf(findings: Finding[]): CheckResult[] {
  const isLasting = ({ kind, done }: Finding): boolean => done && RULE_OF[kind] === 'damage-is-remembered';
  // Where only a rewind helps, advice on mending the rest would mislead.
  const told = findings.some(isLasting) ? findings.filter(isLasting) : findings;
  const byRule = groupBy(inOrder(told), ({ kind }): string => RULE_OF[kind]);
  return Object.entries(byRule).map(([id, found]) => {
    const kind = found[0]?.kind ?? 'changed';
    // A changed value is what forces a replacement.
    const evidence = uniq(
      found
        .filter((one) => one.kind === kind || (kind === 'doomed' && one.kind === 'changed'))
        .map((one) => one.evidence),
    );
    const more = evidence.length > MAX_SHOWN ? [`… +${evidence.length - MAX_SHOWN}`] : [];
    return {
      id,
      goal: RULE_GOALS[id as RuleId],
      status: 'misses',
      message: EXPLANATIONS[kind],
      diagnostic: clip([...evidence.slice(0, MAX_SHOWN), ...more].join('\n')) || undefined,
    };
  });
}
