/** The rules and the checks on Terraform 1.15 and aws 6. rules.test.ts has what holds on any stack. */
import { afterAll, beforeAll, expect, test } from 'vitest';
import { missedIds } from '../../apps/core/judge/results';
import { stepOf } from '../../apps/core/lesson/bundle';
import { lessonSchema } from '../../apps/core/lesson/schema';
import { judgeAnswer } from '../../apps/lab/proof/answer';
import { Copies } from '../../apps/lab/proof/copies';
import { fixtureLesson, wordsOf } from '../support/answers';
import { openTestLab, type TestLab } from '../support/lab';

const bundle = fixtureLesson('ruled-today');
const FIX = "sed -i 's/debug/info/' main.tf";
let lab: TestLab;
let copies: Copies;

async function outcome(script: string, step = stepOf(bundle.lesson, 'fix')) {
  const start = await lab.prepared.get(bundle);
  const { verdict } = await copies.use(start, (site) => judgeAnswer(lab, site, step, script));
  return { verdict, brief: [verdict.kind, ...missedIds(verdict)], words: wordsOf(verdict) };
}

beforeAll(async () => {
  lab = await openTestLab();
  copies = new Copies(lab, bundle);
});
afterAll(async () => {
  await copies?.close();
  await lab?.close();
});

test('a plan with ephemeral and write-only values passes, and is applied to a fork for the guards', async () => {
  expect((await outcome(FIX)).brief).toEqual(['pass']);
  expect((await outcome("sed -i 's/debug/off/' main.tf")).brief).toEqual([
    'fail',
    'consequences-count',
    'logs-on',
  ]);
});

test('a value inside a registry module must stay, and is placed at the module’s call', async () => {
  const { brief, words } = await outcome(`${FIX}; sed -i 's/400/7/' main.tf`);
  expect(brief).toEqual(['fail', 'nothing-else-changes']);
  expect(words).toBe('module.job.aws_cloudwatch_log_group.this  (main.tf:39)\n  retention_in_days: 400 → 7');
});

test('a module’s access is held, as are an ephemeral secret and the state’s lock file', async () => {
  const { brief, words } = await outcome(`${FIX}
    sed -i 's/s3:GetObject/s3:*/; /use_lockfile/d; s/\${var.password}/correct-horse-battery/' main.tf
    terraform init -reconfigure`);
  expect(brief[0]).toBe('fail');
  expect(words).toMatch(/module.job.aws_iam_policy.this.*\n.*s3:\*/);
  expect(words).toMatch(/main.tf:\d+\n {2}= var.password/);
  expect(words).toContain('use_lockfile: true');
});

test('an object is known by its region, among those of its name', async () => {
  const { brief, words } = await outcome(
    `${FIX}; aws logs delete-log-group --log-group-name /audit --region eu-west-1`,
  );
  expect(brief).toEqual(['damaged', 'damage-is-remembered']);
  expect(words).toContain('audit["eu-west-1"]');
  expect(words).not.toContain('us-east-1');
});

test.each(['terraform', 'tofu'])(
  'under %s, an ephemeral resource is no change, and code may name it',
  async (program) => {
    const salt = 'ephemeral.aws_secretsmanager_random_password.salt';
    const checks = [
      { plan: { empty: true } },
      { config: { address: 'aws_ssm_parameter.login', refers_to: salt } },
    ].map((check, at) => ({ id: `check-${at}`, message: 'No.', ...check }));
    const steps = [{ ...stepOf(bundle.lesson, 'fix'), checks }];
    const step = stepOf(lessonSchema.parse({ ...bundle.lesson, steps }), 'fix');
    const { brief, words } = await outcome(`rm -rf .terraform*; ${program} init`, step);
    expect(brief, words).toEqual(['pass']);
  },
);
