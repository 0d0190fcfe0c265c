import { afterAll, assert, beforeAll, expect, test } from 'vitest';
import { missedIds } from '../apps/core/judge/results';
import { stepOf } from '../apps/core/lesson/bundle';
import { lessonSchema } from '../apps/core/lesson/schema';
import { shownVerdict } from '../apps/core/shown';
import { judgeAnswer } from '../apps/lab/proof/answer';
import { Copies } from '../apps/lab/proof/copies';
import type { Snapshot } from '../apps/core/snapshot';
import { fixtureLesson, wordsOf } from './support/answers';
import { openTestLab, type TestLab } from './support/lab';

const bundle = fixtureLesson('ruled');
const FIX = "sed -i 's/debug/info/' main.tf";
const put = (name: string, value: string) =>
  `aws ssm put-parameter --name ${name} --value ${value} --overwrite`;
let lab: TestLab;
let copies: Copies;
let start: Snapshot;

const play = (from: Snapshot, step: string, script: string) =>
  copies.use(from, (site) => judgeAnswer(lab, site, stepOf(bundle.lesson, step), script));
const outcome = async (script: string, from = start) => {
  const { verdict } = await play(from, 'fix', script);
  return { verdict, brief: [verdict.kind, ...missedIds(verdict)], words: wordsOf(verdict) };
};

beforeAll(async () => {
  lab = await openTestLab();
  copies = new Copies(lab, bundle);
  const { snapshot } = await play(await lab.prepared.get(bundle), 'read', 'touch read');
  assert(snapshot);
  start = snapshot;
});
afterAll(async () => {
  await copies?.close();
  await lab?.close();
});

test('the subject is free, as is a later step’s work and a guard that heals', async () => {
  const script = `sed -i 's/debug/warn/; s/400/731/' main.tf; ${put('/app/banner', 'closed')}; ${put('/app/banner', 'open')}`;
  expect((await outcome(script)).brief).toEqual(['pass']);
});

test('a first tag on a log group is free, and the emulator keeps it', async () => {
  const tag = `sed -i '/retention_in_days/a tags = { Team = "audit" }' main.tf`;
  const script = `${tag}; terraform apply -auto-approve; terraform plan -detailed-exitcode && ${FIX}`;
  expect((await outcome(script)).brief).toEqual(['pass']);
});

test('any other value must stay, and the learner is told which in their language', async () => {
  const { verdict, brief, words } = await outcome(`${FIX}; sed -i 's/400/7/' main.tf`);
  expect(brief).toEqual(['fail', 'nothing-else-changes']);
  expect(words).toBe('aws_cloudwatch_log_group.audit  (main.tf:3)\n  retention_in_days: 400 → 7');
  expect(shownVerdict(verdict, ['fr']).checks.at(-1)).toMatchObject({
    goal: 'Rien d’autre ne change',
    message: expect.stringContaining('Remettez la valeur'),
  });
});

test('a provider’s version stays pinned, though the pin may change', async () => {
  expect((await outcome(`${FIX}; sed -i 's/~> 5.70/5.70.0/' main.tf`)).brief).toEqual(['pass']);
  const { brief, words } = await outcome(`${FIX}; sed -i 's/, version = "~> 5.70"//' main.tf`);
  expect(brief).toEqual(['fail', 'nothing-is-hidden']);
  expect(words).toContain('- required_providers.version');
});

test('a secret that is copied by hand is found, except in a vault or with its state', async () => {
  const key = `key=$(terraform state pull | jq -r '.resources[].instances[].attributes.result // empty')`;
  const bucket = `${FIX}; ${key}; aws s3 mb s3://kept`;
  const safe = `${put('/app/key', '$key')} --type SecureString; aws s3 cp terraform.tfstate s3://kept/state`;
  expect((await outcome(`${bucket}; ${safe}`)).brief).toEqual(['pass']);
  const { brief, words } = await outcome(
    `${bucket}; ${put('/app/key', '$key')} --type String; echo $key | base64 | aws s3 cp - s3://kept/key`,
  );
  expect(brief).toEqual(['damaged', 'no-secret-leaks']);
  expect(words).toMatch(/^ssm \/app\/key\n {2}= random_password.key.result\ns3 kept key\n/);
});

test('a plan that would break a guard fails, and the real cloud is left alone', async () => {
  const { verdict, now } = await copies.use(start, async (site) => ({
    ...(await judgeAnswer(lab, site, stepOf(bundle.lesson, 'fix'), "sed -i 's/debug/off/' main.tf")),
    now: await site.runAsLearner(
      'aws ssm get-parameter --name /app/level --query Parameter.Value --output text',
    ),
  }));
  expect([verdict.kind, ...missedIds(verdict)]).toEqual(['fail', 'consequences-count', 'logs-on']);
  expect(now.transcript).toBe('debug');
});

test('a break between two rounds is remembered across a save, and names its command', async () => {
  const saved = await copies.use(start, async (site) => {
    await site.runAsLearner(`${put('/app/level', 'off')}; ${put('/app/level', 'debug')}`);
    return site.saveWhole(lab.driver.images, true);
  });
  const { brief, words } = await outcome(FIX, saved);
  expect(brief).toEqual(['damaged', 'logs-on', 'damage-is-remembered']);
  expect(words).toContain(`ssm PutParameter /app/level\n  $ ${put('/app/level', 'off')}`);
});

test('what is deleted outside any state, in a step with no rules, is found by the next step', async () => {
  const deletion = 'aws logs delete-log-stream --log-group-name /audit --log-stream-name main';
  const { snapshot } = await play(await lab.prepared.get(bundle), 'read', `touch read; ${deletion}`);
  const { brief, words } = await outcome(FIX, snapshot);
  expect(brief).toEqual(['damaged', 'damage-is-remembered']);
  expect(words).toBe(`logs DeleteLogStream /audit main\n  $ ${deletion}`);
});

test('a snapshot from before the rules is judged by its checks, and its pass takes a baseline', async () => {
  const old = { ...start, manifest: { ...start.manifest, start: undefined } };
  const { verdict, snapshot } = await play(old, 'fix', `${FIX}; sed -i 's/400/7/' main.tf`);
  expect(verdict.kind).toBe('pass');
  assert(snapshot);
  const next = await play(snapshot, 'longer', `sed -i 's/= 7$/= 731/; s/"String"/"StringList"/' main.tf`);
  expect(wordsOf(next.verdict)).toContain('type: "String" → "StringList"');
});

test('an answer that the gateway could not note passes only where a right answer is as large', async () => {
  const event = `[{"timestamp":%s000,"message":"%0210000d"}]`;
  const flood = `printf '${event}' $(date +%s) 0 >/tmp/events
    aws logs put-log-events --log-group-name /audit --log-stream-name main --log-events file:///tmp/events`;
  const cloud = { call: 'logs get-log-events', input: { logGroupName: '/audit', logStreamName: 'main' } };
  const guard = {
    id: 'quiet',
    message: 'Noisy.',
    cloud: { ...cloud, query: 'length(events)', less_than: 5 },
  };
  const lesson = lessonSchema.parse({
    ...bundle.lesson,
    guards: [guard],
    steps: [stepOf(bundle.lesson, 'fix')],
  });
  const briefs = [];
  for (const solution of [FIX, `${flood}; ${FIX}`]) {
    const variant = { ...bundle, lesson, scripts: { ...bundle.scripts, 'scripts/fix.sh': solution } };
    const others = new Copies(lab, variant);
    const { verdict } = await others
      .use(await lab.prepared.get(variant), (one) =>
        judgeAnswer(lab, one, stepOf(lesson, 'fix'), `${flood}; ${FIX}`),
      )
      .finally(() => others.close());
    briefs.push([verdict.kind, ...missedIds(verdict)]);
  }
  expect(briefs).toEqual([['fail', 'damage-is-remembered'], ['pass']]);
});

test('a draft whose solution does not pass has no references from that step on', async () => {
  const draft = { ...bundle, scripts: { ...bundle.scripts, 'scripts/fix.sh': 'true' } };
  expect(Object.keys((await lab.references.get(draft)).answers)).toEqual(['read']);
});

test('a policy that only an apply shows is held to the rules, whatever the trial makes of the files', async () => {
  const late = fixtureLesson('late-policy');
  const widen = `${late.scripts['scripts/fix.sh']}\nsed -i 's/s3:GetObject/s3:*/' main.tf`;
  const narrowing = `sed -i 's/s3:[*]/s3:GetObject/' main.tf\n${late.scripts['scripts/apply.sh']}`;
  const briefs = [];
  for (const [scripts, answers] of [
    [{}, [late.scripts['scripts/fix.sh'], widen]],
    [{ 'scripts/apply.sh': narrowing }, [widen]],
  ] as const) {
    const variant = { ...late, scripts: { ...late.scripts, ...scripts } };
    await lab.references.get(variant);
    const others = new Copies(lab, variant);
    for (const answer of answers) {
      const { verdict } = await others.use(await lab.prepared.get(variant), (one) =>
        judgeAnswer(lab, one, stepOf(late.lesson, 'fix'), answer),
      );
      briefs.push([verdict.kind, ...missedIds(verdict)]);
    }
    await others.close();
  }
  expect(briefs).toEqual([['pass'], ['fail', 'nothing-else-changes'], ['fail', 'nothing-else-changes']]);
});
