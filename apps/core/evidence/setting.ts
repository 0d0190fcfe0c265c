/** Says where a check looked and which variables it set, since the learner's own plan may show no such thing. */
import { asText } from '../fields/facts';
import type { Target } from '../fields/fields';
import { clipText, msg, type Text } from '../messages/message';
import type { Outcome } from '../verdict';
import { clip } from './outcome';

const MAX_VALUE = 400;
const MAX_VARIABLES = 2000;

/** As the learner would type them, to see the same plan. */
function withVariables(vars: NonNullable<Target['vars']>, expectation: Text): Text {
  const assignments = Object.entries(vars).map(([name, value]) =>
    `${name}=${clip(asText(value), MAX_VALUE)}`.replaceAll("'", String.raw`'\''`),
  );
  if (assignments.length === 0) return expectation;
  const flags = `-var '${clip(assignments.join("' -var '"), MAX_VARIABLES)}'`;
  return msg('expected.withVariables', { flags, expectation });
}

export function inSetting({ dir, workspace, vars = {} }: Target, found: Outcome): Outcome {
  // A blocked check shows no message, so nothing else would say that the error came from other values.
  const isBlockedByVariables = found.status === 'blocked' && Object.keys(vars).length > 0;
  let expected = isBlockedByVariables ? msg('expected.succeeds', { command: 'plan' }) : found.expected;
  if (!expected) return found;
  expected = withVariables(vars, expected);
  if (workspace !== undefined)
    expected = msg('expected.inWorkspace', { name: workspace, expectation: expected });
  if (dir !== undefined && dir !== '.')
    expected = msg('expected.inFolder', { name: dir, expectation: expected });
  return { ...found, expected: clipText(expected) };
}
