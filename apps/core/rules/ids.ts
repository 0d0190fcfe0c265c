/** The rules that hold in every lesson. A verdict names them as it does checks, and so may a reject's `by`. */
export const RULE_IDS = [
  'nothing-else-changes',
  'damage-is-remembered',
  'nothing-is-hidden',
  'no-secret-leaks',
  'consequences-count',
] as const;
export type RuleId = (typeof RULE_IDS)[number];

export const RULE_GOALS: Record<RuleId, string> = {
  'nothing-else-changes': 'Nothing else changes',
  'damage-is-remembered': 'Nothing is lost on the way',
  'nothing-is-hidden': 'Nothing is hidden',
  'no-secret-leaks': 'No secret leaks',
  'consequences-count': 'The next run is safe too',
};

export function isRule(id: string): id is RuleId {
  return Object.hasOwn(RULE_GOALS, id);
}
