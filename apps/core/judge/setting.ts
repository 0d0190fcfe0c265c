/** Says where a check looked and which variables it set, since the learner's own plan may show no such thing. */
import { asText } from '../lesson/facts';
import type { Target } from '../lesson/fields';
import type { Outcome } from '../verdict';
import { clip } from './outcome';

const MAX_VALUE = 400;
const MAX_VARIABLES = 2000;

/** As the learner would type them, to see the same plan. */
function withVariables(vars: NonNullable<Target['vars']>, expectation: string): string {
  const assignments = Object.entries(vars).map(([name, value]) =>
    `${name}=${clip(asText(value), MAX_VALUE)}`.replaceAll("'", String.raw`'\''`),
  );
  if (assignments.length === 0) return expectation;
  return `with -var '${clip(assignments.join("' -var '"), MAX_VARIABLES)}': ${expectation}`;
}

export function inSetting({ dir, workspace, vars = {} }: Target, found: Outcome): Outcome {
  // A blocked check shows no message, so nothing else would say that the error came from other values.
  const isBlockedByVariables = found.status === 'blocked' && Object.keys(vars).length > 0;
  let expected = isBlockedByVariables ? 'plan succeeds' : found.expected;
  if (!expected) return found;
  expected = withVariables(vars, expected);
  if (workspace !== undefined) expected = `in the workspace ${workspace}: ${expected}`;
  if (dir !== undefined && dir !== '.') expected = `in the folder ${dir}: ${expected}`;
  return { ...found, expected: clip(expected) };
}
