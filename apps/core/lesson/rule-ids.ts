/** The rules that hold in every lesson. A verdict names them as it does checks, and so may a reject's `by`. */
export const RULE_IDS = [
  'nothing-else-changes',
  'damage-is-remembered',
  'nothing-is-hidden',
  'no-secret-leaks',
  'consequences-count',
] as const;
export type RuleId = (typeof RULE_IDS)[number];

export function isRule(id: string): id is RuleId {
  return RULE_IDS.includes(id as RuleId);
}
