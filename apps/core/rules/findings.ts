/** What a rule can find, and how a learner is told of it. */
import { groupBy, sortBy, uniqBy } from 'es-toolkit';
import { matchesWildcard } from '../evidence/address';
import type { Freed } from '../lesson/schema';
import { clipText, joined, msg, type Text } from '../messages/message';
import type { CheckResult } from '../verdict';
import type { RuleId } from '../lesson/rule-ids';
import { type CloudObject, projectOf, type World } from './world';

/** The likeliest cause comes first: a hidden change or a deletion explains the values that follow from it. */
const RULE_OF = {
  lasting: 'damage-is-remembered',
  healed: 'damage-is-remembered',
  deleted: 'damage-is-remembered',
  overwritten: 'damage-is-remembered',
  remade: 'damage-is-remembered',
  unplanned: 'consequences-count',
  backend: 'consequences-count',
  moved: 'consequences-count',
  doomed: 'nothing-else-changes',
  'doomed-elsewhere': 'consequences-count',
  unmanaged: 'nothing-else-changes',
  missing: 'nothing-else-changes',
  ignored: 'nothing-is-hidden',
  switched: 'nothing-is-hidden',
  lifted: 'nothing-is-hidden',
  opened: 'nothing-else-changes',
  closed: 'nothing-else-changes',
  configured: 'nothing-else-changes',
  changed: 'nothing-else-changes',
  leaked: 'no-secret-leaks',
  copied: 'no-secret-leaks',
  unread: 'consequences-count',
  forgotten: 'damage-is-remembered',
  guard: 'consequences-count',
  trial: 'damage-is-remembered',
} satisfies Record<string, RuleId>;
export type Kind = keyof typeof RULE_OF;
export const KINDS = Object.keys(RULE_OF) as Kind[];

const MAX_SHOWN = 4;
export const MAX_FINDINGS = 50;

export interface Finding {
  kind: Kind;
  /** The harm is done, and not only planned. */
  done: boolean;
  /** The object, the values and the place, in Terraform's notation, which needs no translating. */
  evidence: Text;
}

export function finding(kind: Kind, evidence: Text, done = false): Finding {
  return { kind, done, evidence };
}

/** What lies past a bound is not seen, and so cannot pass. */
export function pastBound(kind: 'unread' | 'forgotten', bound: Text): Finding {
  return finding(kind, bound);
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
  return sortBy(findings, [({ done }) => Number(!done), ({ kind }) => KINDS.indexOf(kind)]);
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
    const evidence = uniqBy(
      found
        .filter((one) => one.kind === kind || (kind === 'doomed' && one.kind === 'changed'))
        .map((one) => one.evidence),
      (text) => JSON.stringify(text),
    );
    const more = evidence.length > MAX_SHOWN ? [`… +${evidence.length - MAX_SHOWN}`] : [];
    return {
      id,
      goal: msg(`rule.${RULE_OF[kind]}`),
      status: 'misses',
      message: msg(`finding.${kind}`),
      diagnostic: clipText(joined([...evidence.slice(0, MAX_SHOWN), ...more], '\n')) || undefined,
    };
  });
}
