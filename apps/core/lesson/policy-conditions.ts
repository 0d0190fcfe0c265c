/** What in a policy's `Condition` the emulator would refuse, or would never find in a request. */
import type { Path } from '../fields/facts';
import { didYouMean, likeliest } from '../fields/suggest';
import { CONDITION_KEYS, isSetKey } from './condition-keys';
import { type Finding, UNREADABLE } from './findings';

const ORDERS = ['Equals', 'NotEquals', 'LessThan', 'LessThanEquals', 'GreaterThan', 'GreaterThanEquals'];
const MATCHES = ['Equals', 'NotEquals', 'Like', 'NotLike'];
const OPERATORS = [
  ...[...MATCHES, 'EqualsIgnoreCase', 'NotEqualsIgnoreCase'].map((test) => `String${test}`),
  ...MATCHES.map((test) => `Arn${test}`),
  ...ORDERS.flatMap((test) => [`Numeric${test}`, `Date${test}`]),
  ...['Bool', 'BinaryEquals', 'IpAddress', 'NotIpAddress'],
]
  .flatMap((operator) => [operator, `${operator}IfExists`])
  .concat('Null')
  .flatMap((operator) => [operator, `ForAllValues:${operator}`, `ForAnyValue:${operator}`]);

function lowered(names: string[]): string[] {
  return names.map((name) => name.toLowerCase());
}

/** Compares in lower case, as IAM does, and answers in the usual spelling. */
function suggestion(name: string, known: string[]): string {
  const best = likeliest(name, lowered(known));
  return didYouMean(
    best ?? name,
    known.filter((one) => one.toLowerCase() === best),
  );
}

export function conditionFindings(condition: Record<string, object> | undefined, path: Path): Finding[] {
  return Object.entries(condition ?? {}).flatMap(([operator, tests]): Finding[] => {
    if (operator === UNREADABLE) return [];
    if (!lowered(OPERATORS).includes(operator.toLowerCase())) {
      const advice =
        suggestion(operator, OPERATORS) || ' Give one such as StringEquals, with the keys under it.';
      return [
        { path: [...path, operator], message: `There is no condition operator "${operator}".${advice}` },
      ];
    }
    return Object.keys(tests)
      .filter((key) => key !== UNREADABLE && !isSetKey(key))
      .map((key) => ({
        path: [...path, operator, key],
        message: `The emulator never sets the condition key "${key}", so this may not decide as AWS would.${suggestion(key, CONDITION_KEYS)} docs/stacks.md lists the keys that it sets.`,
        severity: 'warning',
      }));
  });
}
