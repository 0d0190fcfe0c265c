import { stripVTControlCharacters } from 'node:util';
import { expect } from 'vitest';
import type { Facts } from '../../apps/core/fields/facts';
import { factVariables } from '../../apps/core/guest-values';
import { COMMAND_LOG } from '../../apps/core/sandbox-paths';
import type { StackName } from '../../apps/core/stacks/stacks';
import { CACHE, JOURNAL } from '../../apps/guest/provider-cache/paths';
import { cloudStatus } from '../../apps/lab/sandboxes/cloud';
import type { Role, Sandbox } from '../../apps/lab/sandboxes/driver';
import type { TestLab } from '../support/lab';

/** The real provider, started by Terraform. Collecting garbage less often only makes the test shorter. */
export const STOCK = { TFGARDEN_STOCK: '1', GOGC: '400' };
export const TRIMMED = /: \d{1,3} of \d{4} types$/m;
export const WHOLE = /: all types/;

/** Lines that Terraform prints as each resource's turn comes, which is in any order. */
const PROGRESS =
  /^\S+: (Refreshing state|Reading|Read complete|Preparing import|Importing|Import complete|Creating|Creation complete|Modifying|Modifications complete|Destroying|Destruction complete|Provisioning)|^\S+ \(local-exec\)|^- (Finding|Installing|Installed|Reusing|Using) /;

/** What differs between two stock runs as well. */
const CHANCE: [RegExp, string][] = [
  [/\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:?\d\d)/g, '<time>'],
  [/(?<=sgrule-)\d+/g, '<hash of an id>'],
  [/(?<=complete after )\w+/g, '<duration>'],
  [/^.*: Still \w+\.\.\. .*elapsed\].*\n/gm, ''],
];
const RANDOM_ID =
  /\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\b|(?<=\b(i|eni|vol|igw|sgr|eipalloc|eipassoc|lt|vpc|subnet|tgw|tgw-attach|rtb|rtbassoc|acl|sg|dopt|assoc)-)[\da-f]{8,17}\b/g;

/** Terraform walks a cycle from any of its members. */
const CYCLE = /(?<=Cycle: )[\w.,()[\]" -]+/g;

/** Ids that both sides began with, in `inherited`, stay. So does the order of each resource's own progress. */
function masked(output: string, inherited: string): string {
  const text = output
    .replace(CYCLE, (members) => members.split(', ').sort().join(', '))
    .replace(RANDOM_ID, (id) => (inherited.includes(id) ? id : '<id>'));
  const lines = CHANCE.reduce((rest, [pattern, mask]) => rest.replace(pattern, mask), text).split('\n');
  // Whichever comes first carries the end of the colour before it.
  const plain = lines.map(stripVTControlCharacters);
  const subjectOf = (line: string) => /(?<=^- .*hashicorp\/)\w+|^[^-\s][^:\s]*/.exec(line)?.[0] ?? '';
  const progress = plain
    .filter((line) => PROGRESS.test(line))
    .sort((a, b) => subjectOf(a).localeCompare(subjectOf(b)));
  return lines.map((line, at) => (PROGRESS.test(plain[at] ?? '') ? progress.shift() : line)).join('\n');
}

/** `plan_json` and `state_json` print those documents, with the lists that Terraform builds from a map sorted. */
const PRELUDE = `
  plan_json() { \${2:-terraform} show -json "$1" | jq '.relevant_attributes |= (. // [] | sort)'; }
  state_json() { \${1:-terraform} state pull | jq '.check_results |= (. // [] | sort)'; }
  wait_for() { until eval "$1"; do ((SECONDS < 200)) || exit 99; sleep 0.05; done; }
  cd ~/tf-garden 2>/dev/null`;

export async function bash(sandbox: Sandbox, script: string, env = {}, role: Role = 'workspace') {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const { exitCode, stdout, stderr } = await sandbox.exec(
    role,
    ['env', ...variables, 'bash', '-c', `${PRELUDE}\n${script}`],
    { timeoutMs: 280_000, maxOutputBytes: 8 * 2 ** 20 },
  );
  return { exitCode, stdout: String(stdout), stderr };
}

/** What the cache has done since this was last asked. */
export async function takeJournal(sandbox: Sandbox, role: Role = 'workspace') {
  return (await bash(sandbox, `cat ${JOURNAL}; rm -f ${JOURNAL}`, {}, role)).stdout;
}

/** The process ids of the broker and of real providers. */
export const BROKER = 'pgrep -x garden-provider';
export const PROVIDERS = 'pgrep -f "^/opt/tfgarden/mirror/"';
export const SOCKETS_LEFT = `find ${CACHE}/sockets -mindepth 1`;

export interface Pair {
  cached: Sandbox;
  stock: Sandbox;
  facts?: { cached: Facts; stock: Facts };
  /** The text of the files that both began with. */
  inherited?: string;
  stockEnv?: Record<string, string>;
}

export async function openPair({ driver }: TestLab, stack?: StackName): Promise<Pair> {
  const [cached, stock] = await Promise.all([
    driver.create('test', { stack }),
    driver.create('test', { stack }),
  ]);
  await Promise.all([cloudStatus(cached), cloudStatus(stock)]);
  return { cached, stock };
}

/** Runs a script both ways at once, and expects the same of both. Gives that, and the cache's journal. */
export async function bothWays(
  { cached, stock, facts, inherited = '', stockEnv = STOCK }: Pair,
  script: string,
) {
  async function side(sandbox: Sandbox, env: object) {
    await takeJournal(sandbox);
    const { exitCode, stdout, stderr } = await bash(sandbox, script, {
      TFGARDEN_COMMAND_LOG: COMMAND_LOG,
      ...env,
    });
    const journal = await takeJournal(sandbox);
    return {
      journal,
      result: { exitCode, stdout: masked(stdout, inherited), stderr: masked(stderr, inherited) },
    };
  }
  const [ours, theirs] = await Promise.all([
    side(cached, factVariables(facts?.cached ?? {})),
    side(stock, { ...factVariables(facts?.stock ?? {}), ...stockEnv }),
  ]);
  expect(ours.result, script).toEqual(theirs.result);
  expect(theirs.journal, 'the stock side used the cache').toBe('');
  expect(ours.journal).not.toContain('run directly');
  return { ...ours.result, journal: ours.journal };
}

/** Compares a script that must succeed, and says how the cache must have served it. Gives its output. */
export async function expectSame(pair: Pair, script: string, served: RegExp = TRIMMED) {
  const { exitCode, stdout, stderr, journal } = await bothWays(pair, `set -e -o pipefail\n${script}`);
  expect(exitCode, stdout + stderr).toBe(0);
  expect(journal).toMatch(served);
  if (served === TRIMMED) expect(journal).not.toMatch(WHOLE);
  return stdout + stderr;
}

/** A script that writes the files into a new folder, and goes there. */
export function project(name: string, files: Record<string, string>) {
  const writes = Object.entries(files).map(
    ([path, text]) => `mkdir -p "$(dirname ${path})"; cat >${path} <<'END'\n${text}\nEND`,
  );
  return [`mkdir -p ~/${name}; cd ~/${name}`, ...writes, ''].join('\n');
}
