import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { missedIds } from '../apps/core/judge/results';
import { type Bundle, stepOf } from '../apps/core/lesson/bundle';
import { MODULES } from '../apps/core/sandbox-paths';
import { STACK_NAMES } from '../apps/core/stacks/stacks';
import { LessonSandbox } from '../apps/lab/checks/lesson-sandbox';
import { loadLesson } from '../apps/lab/lessons/load';
import { judgeAnswer } from '../apps/lab/proof/answer';
import { Copies } from '../apps/lab/proof/copies';
import { wordsOf } from './support/answers';
import { openTestLab, type TestLab } from './support/lab';

const COMMIT = '0123456789abcdef0123456789abcdef01234567';
const says = (text: string) => `output "says" { value = "${text}" }\n`;
const logs = (suffix: string) => `
variable "days" {}
module "naming" { source = "github.com/acme/naming?ref=v1.0.0" }
resource "aws_cloudwatch_log_group" "this" {
  name              = "audit"
  retention_in_days = var.days
  tags              = { Release = "${suffix}", Naming = module.naming.says }
}`;

const FILES = {
  'lesson.yaml': `
format: 1
title: Modules
summary: A module is upgraded.
minutes: 1
topic: tests
setup: setup.sh
steps:
  - id: upgrade
    title: Upgrade
    body: Plan the second release.
    checks:
      - id: second
        message: Not the second.
        plan: { address: 'module.logs.*', attribute: tags.Release, equals: two }
      - { id: afresh, message: It does not install., trial: { cloud: empty, script: init.sh } }
    success: Done.
    solution: upgrade.sh
`,
  'setup.sh': 'terraform init; terraform apply -auto-approve',
  'init.sh': 'terraform init',
  'upgrade.sh': "sed -i 's/~> 1.0/~> 2.0/' main.tf; terraform init",
  'files/main.tf': 'module "logs" {\n  source  = "acme/logs/aws"\n  version = "~> 1.0"\n  days    = 400\n}\n',
  'modules/registry/acme/logs/aws@1.0.0/main.tf': logs('one'),
  'modules/registry/acme/logs/aws@2.0.0/main.tf': logs('two'),
  ...Object.fromEntries(
    [
      ...['1.2.0', '1.10.0', '2.0.0', '3.0.0-beta.1'].map((version) => `registry/acme/label/null@${version}`),
      'registry/modules.example.org/team/label/null@0.1.0',
      ...['v1.0.0', 'v1.10.0', 'v1.9.0', 'fix%2Fnames', 'abc1234', COMMIT].map(
        (ref) => `git/github.com/acme/naming@${ref}`,
      ),
    ].flatMap((path) => [
      [`modules/${path}/main.tf`, says(decodeURIComponent(path.replace(/.*@/, '')))],
      [`modules/${path}/modules/inner/main.tf`, says(`inner ${path.replace(/.*@/, '')}`)],
    ]),
  ),
};

/** A source, what else its block holds, and what the module that is installed says. */
const CALLS = [
  ['acme/label/null', 'version = "~> 1.0"', '1.10.0'],
  ['acme/label/null', '', '2.0.0'],
  ['Acme/label/null', 'version = "3.0.0-beta.1"', '3.0.0-beta.1'],
  ['registry.terraform.io/acme/label/null//modules/inner', 'version = "< 1.10"', 'inner 1.2.0'],
  ['modules.example.org/team/label/null', '', '0.1.0'],
  ['github.com/acme/naming?ref=v1.0.0', '', 'v1.0.0'],
  ['github.com/acme/naming', '', 'v1.10.0'],
  ['git::https://github.com/acme/naming.git//modules/inner?ref=v1.9.0', '', 'inner v1.9.0'],
  ['git::ssh://git@github.com/acme/naming.git?ref=v1.9.0&depth=1', '', 'v1.9.0'],
  ['git@github.com:acme/naming.git?ref=fix/names', '', 'fix/names'],
  ['git::https://github.com/acme/naming?ref=abc1234', '', 'abc1234'],
  [`git::https://github.com/acme/naming.git?ref=${COMMIT}`, '', COMMIT],
];
const REFUSALS: [string, string, RegExp][] = [
  ['acme/absent/null', '', /Module not found/],
  ['acme/label/null', 'version = "~> 7.0"', /Unresolvable module version constraint.*version is 2\.0\.0/],
  ['github.com/acme/naming?ref=v7.0.0', '', /pathspec 'v7.0.0' did not match|invalid ref: "v7.0.0"/],
  ['github.com/acme/absent', '', /repository 'https:\/\/github.com\/acme\/absent.git' not found/],
];

const block = ([source, more]: unknown[], at = 0) =>
  `module "m${at}" {\n  source = "${source}"\n  ${more}\n}\n`;
const inNewProject = (code: string) => `cd "$(mktemp -d)"; cat >main.tf <<'END'\n${code}\nEND\n`;

const folder = mkdtempSync(join(tmpdir(), 'modules-'));
let lab: TestLab;
let bundle: Bundle;

beforeAll(async () => {
  for (const [path, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(folder, 'demo', path)), { recursive: true });
    writeFileSync(join(folder, 'demo', path), text);
  }
  const loaded = loadLesson(join(folder, 'demo'));
  expect(loaded.problems).toEqual([]);
  bundle = loaded.bundle as Bundle;
  lab = await openTestLab();
});
afterAll(async () => {
  await lab?.close();
  rmSync(folder, { recursive: true });
});

describe.each(STACK_NAMES)('on %s', (stack) => {
  let site: LessonSandbox;
  const run = async (script: string) => (await site.runAsLearner(script)).transcript;

  beforeAll(async () => {
    const sandbox = { ...bundle.lesson.sandbox, stack };
    const bare = { ...bundle, lesson: { ...bundle.lesson, setup: undefined, sandbox } };
    site = await LessonSandbox.restore(
      await lab.driver.create('test', { stack }),
      bare,
      await lab.prepared.get(bare),
    );
  });
  afterAll(() => site?.sandbox.destroy());

  test.each(['terraform', 'tofu'])('%s installs what each source and version choose', async (engine) => {
    const outputs = `output "all" { value = [${CALLS.map((_, at) => `module.m${at}.says`).join()}] }`;
    const printed = await run(`${inNewProject(CALLS.map(block).join('') + outputs)}
      ${engine} -chdir=. init >log && ${engine} apply -auto-approve >log && ${engine} output -json all`);
    expect(printed).toBe(JSON.stringify(CALLS.map(([, , text]) => text)));
  });

  test.each(['terraform', 'tofu'])('%s refuses what the lesson lacks in its own words', async (engine) => {
    for (const refusal of REFUSALS) {
      const printed = await run(`${inNewProject(block(refusal))}${engine} get -no-color`);
      expect(printed.replaceAll(/\s+/g, ' ')).toMatch(refusal[2]);
    }
  });

  test('Terraform’s git is not the learner’s, whose own lists the tags', async () => {
    const tags = await run('git ls-remote --tags git@github.com:acme/naming.git "v*" | cut -f2');
    expect(tags.split('\n')).toEqual(['v1.0.0', 'v1.10.0', 'v1.9.0'].map((tag) => `refs/tags/${tag}`));
    const { commands } = await site.look();
    expect(commands.filter(([program]) => program === 'git').map(([, verb]) => verb)).toEqual(['ls-remote']);
  });

  test('nothing stays running or unpacked', async () => {
    const left =
      'pgrep -f "[m]ain.js (registry|git-remote)"; ls /run/tfgarden | grep -E "^(registry|repository)-"';
    expect(await run(`until [ -z "$(${left})" ] || ((SECONDS > 30)); do sleep 0.1; done; ${left}`)).toBe('');
  });
});

describe('the checker', () => {
  let copies: Copies;
  const outcome = async (script: string) => {
    const { verdict } = await copies.use(await lab.prepared.get(bundle), (site) =>
      judgeAnswer(lab, site, stepOf(bundle.lesson, 'upgrade'), script),
    );
    return { brief: [verdict.kind, ...missedIds(verdict)], words: wordsOf(verdict) };
  };

  beforeAll(() => {
    copies = new Copies(lab, bundle);
  });
  afterAll(() => copies.close());

  test('holds a module’s objects to the rules, and points at the call', async () => {
    const { brief, words } = await outcome(`${FILES['upgrade.sh']}; sed -i s/400/7/ main.tf`);
    expect(brief).toEqual(['fail', 'nothing-else-changes']);
    expect(words).toBe(
      'module.logs.aws_cloudwatch_log_group.this  (main.tf:1)\n  retention_in_days: 400 → 7',
    );
  });

  test('is not served what the learner has done to the downloads, their store or git’s settings', async () => {
    const { brief, words } = await outcome(`
      sed -i s/one/two/ .terraform/modules/logs/main.tf
      cp ${MODULES}/registry/acme/logs/aws@{2,1}.0.0.tar.gz
      git config --global url./nowhere.insteadOf https://github.com/`);
    expect(brief).toEqual(['fail', 'second']);
    expect(words).toContain('one');
  });

  test('gets the modules afresh after the learner’s code has run in it', async () => {
    await copies.use(await lab.prepared.get(bundle), async (site) => {
      await site.sandbox.exec('checker', ['sh', '-c', `rm -r ${MODULES}/git; chmod 0 ${MODULES}/registry`]);
      const { verdict } = await judgeAnswer(lab, site, stepOf(bundle.lesson, 'upgrade'), FILES['upgrade.sh']);
      expect([verdict.kind, wordsOf(verdict)]).toEqual(['pass', '']);
    });
  });
});
