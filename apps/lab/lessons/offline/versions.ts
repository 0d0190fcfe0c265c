/** Whether a constraint allows a version. */
import semver from 'semver';
import { STACK_NAMES, type StackName } from '../../../core/stacks/stacks';

/** Terraform's constraints are not npm's: `5.70` is exactly 5.70.0, and `~> 5.1` runs up to 6. */
function allows(clause: string, version: string): boolean | undefined {
  const [, operator = '=', number = ''] =
    /^(~>|[!<>]?=|[<>])?\s*v?(\d+(?:\.\d+){0,2}(?:-[\w.]+)?)$/.exec(clause) ?? [];
  const bound = semver.coerce(number, { includePrerelease: true });
  if (!bound) return undefined;
  if (operator !== '~>') return semver.cmp(version, operator as semver.Operator, bound);
  const isPatchOnly = number.split('.').length > 2;
  return (
    semver.gte(version, bound) &&
    semver.major(version) === bound.major &&
    (!isPatchOnly || semver.minor(version) === bound.minor)
  );
}

/** A constraint that does not parse excludes nothing: Terraform has its own error for it. */
export function excludes(constraint: string | undefined, version: string): boolean {
  const verdicts = (constraint ?? '').split(',').map((clause) => allows(clause.trim(), version));
  return verdicts.includes(false) && !verdicts.includes(undefined);
}

/** A sentence to add to a complaint, if some stack would not give it. */
export function otherStack(suits: (stack: StackName) => boolean): string {
  const stack = STACK_NAMES.find(suits);
  return stack ? ` With sandbox: { stack: ${stack} }, it works as it is.` : '';
}
