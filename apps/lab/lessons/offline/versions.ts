/** What the workspace image holds, and whether a constraint allows it. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { once } from 'es-toolkit';
import semver from 'semver';
import type { Engine } from '../../../core/lesson/schema';
import { packageRoot } from '../../host/installation';

const PROVIDER_PACKAGE = 'terraform-provider-';

const packages = once((): Map<string, string> => {
  const lock = readFileSync(join(packageRoot, 'sandbox-images/workspace/build/conda.lock'), 'utf8');
  return new Map(
    [...lock.matchAll(/^(\S+) ==(\S+)/gm)].map(([, name = '', version = '']) => [name, version]),
  );
});

export function engineVersion(engine: Engine): string {
  const version = packages().get(engine);
  if (!version) throw new Error(`conda.lock has no ${engine}.`);
  return version;
}

/** Versions by source, such as `hashicorp/aws`. */
export function providerVersions(): Map<string, string> {
  return new Map(
    [...packages()]
      .filter(([name]) => name.startsWith(PROVIDER_PACKAGE))
      .map(([name, version]) => [`hashicorp/${name.slice(PROVIDER_PACKAGE.length)}`, version]),
  );
}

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
