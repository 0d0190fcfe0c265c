import { afterAll, assert, beforeAll, describe, expect, test } from 'vitest';
import type { Trail } from '../apps/core/evidence/trail';
import type { Bundle } from '../apps/core/lesson/bundle';
import type { Fault } from '../apps/core/lesson/faults';
import { LessonSandbox } from '../apps/lab/checks/lesson-sandbox';
import { loadBundle } from '../apps/lab/lessons/load';
import { proveLesson } from '../apps/lab/proof/prove';
import { readCalls, readCloud, readTrail } from '../apps/lab/sandboxes/cloud';
import type { Role, Sandbox } from '../apps/lab/sandboxes/driver';
import { outputOf } from '../apps/lab/sandboxes/exec';
import { callsIn } from '../apps/lab/workbench/calls';
import type { Snapshot } from '../apps/core/snapshot';
import { STACK_NAMES, type StackName } from '../apps/core/stacks/stacks';
import { openTestLab, type TestLab } from './support/lab';

const SQUALL = loadBundle('tests/fixtures/declared-faults/squall');
const squallOn = (stack: StackName): Bundle => ({
  ...SQUALL,
  lesson: { ...SQUALL.lesson, sandbox: { ...SQUALL.lesson.sandbox, stack } },
});

/** Far quicker than the AWS CLI. `ssm` prints the status. */
const PRELUDE = `
  signed() { curl -sS -H "Authorization: AWS4-HMAC-SHA256 Credential=test/20240101/us-east-1/$1/aws4_request, Signature=0" "\${@:2}"; }
  ssm() { signed ssm $AWS_ENDPOINT_URL -H "X-Amz-Target: AmazonSSM.$1" -H 'Content-Type: application/x-amz-json-1.1' -d "$2" "\${@:3}"; }
  put() { ssm PutParameter '{"Name": "'$1'", "Value": "'\${2:-x}'", "Type": "String", "Overwrite": true}' -o /dev/null -w '%{http_code} '; }
`;
/** The cloud's container has the learner's user, and an SDK to read the errors with. */
const SDK = `
import functools, json, sys, botocore.session, botocore.config, botocore.exceptions
session, config = botocore.session.Session(), botocore.config.Config(retries={"total_max_attempts": 1})
session.set_credentials("test", "test")
client = functools.cache(lambda name: session.create_client(name, "us-east-1", endpoint_url="http://127.0.0.1:4566", config=config))
for service, method, given in json.load(sys.stdin):
    try:
        getattr(client(service), method)(**given)
        print("ok")
    except botocore.exceptions.ClientError as error:
        print(error.response["ResponseMetadata"]["HTTPStatusCode"], "{Code}: {Message}".format_map(error.response["Error"]))
`;
/** From the newer models, which lack nothing that the older have. */
const TABLE = `
import json
from botocore import xform_name
from garden_cloud.aws.catalog import SERVICES as OLD, is_read
from garden_cloud.ministack.catalog import SERVICES as NEW
from garden_cloud.ministack.models import description
cli = lambda name: "s3api" if name == "s3" else name
listed = lambda name, reads: " ".join(sorted(xform_name(one, "-") for one in description(name)["operations"] if is_read(one) == reads))
print(json.dumps({"services": {"terraform-1.9": sorted(map(cli, OLD)), "terraform-1.15": sorted(map(cli, NEW))},
  "operations": {cli(name): {"reads": listed(name, True), "writes": listed(name, False)} for name in sorted(NEW)}}, indent=2))
`;
const UNTIL_LIFTED = {
  cloud: { call: 'ssm get-parameter', input: { Name: 'freeze' }, query: 'Parameter.Value', equals: 'lifted' },
};

let lab: TestLab;
beforeAll(async () => void (lab = await openTestLab()));
afterAll(() => lab?.close());

describe.each(STACK_NAMES)('on %s', (stack) => {
  const squall = squallOn(stack);
  const step = { ...(squall.lesson.steps[0] as Bundle['lesson']['steps'][number]), faults: [] };
  let sandbox: Sandbox;
  let blank: Snapshot;
  let site: LessonSandbox;

  async function begin(faults: Fault[], from = blank, scripts = {}) {
    await site?.checker.idle();
    site = await LessonSandbox.reset(
      sandbox,
      { ...squall, scripts, lesson: { ...squall.lesson, faults } },
      from,
    );
    await site.faults.follow(step);
  }
  const learner = async (script: string) => (await site.runAsLearner(PRELUDE + script)).transcript.trim();
  const bare = async (role: Role, script: string) =>
    String(await outputOf(sandbox, role, ['bash', '-c', PRELUDE + script])).trim();
  const sdk = async (calls: [string, string, object][]) =>
    String(await outputOf(sandbox, 'cloud', ['python', '-c', SDK], { stdin: JSON.stringify(calls) }))
      .trim()
      .split('\n');
  const trial = async (cloud: 'copy' | 'empty', script: string) =>
    site.onFork(await site.look(), cloud, async (fork) =>
      (await fork.run(site.hidden(PRELUDE + script, 120_000))).transcript.trim(),
    );

  beforeAll(async () => {
    sandbox = await lab.driver.create('faults-test', { stack });
    const manifest = { format: 1, images: lab.driver.images, facts: {}, entered: true } as const;
    blank = { manifest, files: new Uint8Array(1024) };
  });
  afterAll(() => sandbox?.destroy());

  test('each protocol has AWS’s own errors', async () => {
    const services = ['ec2', 's3api', 'iam', 'dynamodb', 'sqs', 'route53', 'scheduler'];
    const calls: [string, string, object][] = [
      ['ec2', 'describe_vpcs', {}],
      ['s3', 'list_buckets', {}],
      ['iam', 'list_roles', {}],
      ['dynamodb', 'list_tables', {}],
      ['sqs', 'list_queues', {}],
      ['route53', 'list_hosted_zones', {}],
      ['scheduler', 'list_schedules', {}],
    ];
    const errors = [
      { error: 'throttled' },
      { error: 'denied' },
      { error: 'ServiceUnavailable', message: '<é> & "x"' },
    ];
    await begin(
      errors.flatMap((error) => services.map((name) => ({ call: `${name} *`, ...error, times: 1 }))),
    );
    const said = await sdk([...calls, ...calls, ...calls, ['sqs', 'list_queues', {}]]);
    expect(said.slice(0, 7)).toEqual([
      '503 RequestLimitExceeded: Request limit exceeded.',
      '503 SlowDown: Please reduce your request rate.',
      '400 Throttling: Rate exceeded',
      '400 ThrottlingException: Rate exceeded',
      '403 RequestThrottled: Request is throttled.',
      '400 Throttling: Rate exceeded',
      '429 TooManyRequestsException: Rate exceeded',
    ]);
    expect(said.slice(7, 14).map((line) => line.split(':')[0])).toEqual([
      '403 UnauthorizedOperation',
      '403 AccessDenied',
      '403 AccessDenied',
      '400 AccessDeniedException',
      '403 AccessDenied',
      '403 AccessDenied',
      '403 AccessDeniedException',
    ]);
    expect(said[8]).toContain(
      ':root is not authorized to perform: s3:ListAllMyBuckets with an explicit deny',
    );
    expect(said[9]).toContain('is not authorized to perform: iam:ListRoles');
    expect(said.slice(14)).toEqual([...calls.map(() => '503 ServiceUnavailable: <é> & "x"'), 'ok']);
    const noted = (await readCalls(sandbox)).calls.flatMap(({ error }) => error ?? []);
    expect(noted.map(({ code, message }) => `${code}: ${message}`)).toEqual(
      said.slice(0, -1).map((line) => line.slice(4)),
    );
  });

  test('an object goes by its name, a pattern, its ARN or its path, also in a batch or a copy', async () => {
    const denied = (call: string, object: string) => ({ call, object, error: 'Nope' });
    await begin([
      denied('s3api create-bucket', 'old-*'),
      denied('s3api put-object', 'new-bed/a[1]'),
      denied('sns delete-topic', 'alerts'),
      denied('ec2 terminate-instances', 'i-2'),
      denied('s3api delete-*', 'new-bed/a1'),
      denied('s3api get-object', 'new-bed/sealed é'),
      denied('ssm delete-parameter', 'kept'),
      denied('ssm get-parameter', 'kept'),
      denied('sqs send-message', 'jobs'),
      denied('dynamodb put-item', 'beds'),
      denied('dynamodb get-item', 'beds'),
      { call: 'azure create', object: 'held', error: 'denied' },
    ]);
    const [Bucket, Key] = ['new-bed', { id: { S: '1' } }];
    const QueueUrl = 'http://127.0.0.1:4566/000000000000/jobs';
    const cases: [boolean, string, string, object][] = [
      [true, 's3', 'create_bucket', { Bucket: 'old-bed' }],
      [false, 's3', 'create_bucket', { Bucket }],
      [true, 's3', 'put_object', { Bucket, Key: 'a[1]' }],
      [false, 's3', 'put_object', { Bucket, Key: 'a1' }],
      [true, 'sns', 'delete_topic', { TopicArn: 'arn:aws:sns:us-east-1:000000000000:alerts' }],
      [false, 'sns', 'delete_topic', { TopicArn: 'arn:aws:sns:us-east-1:000000000000:no-alerts' }],
      [true, 'ec2', 'terminate_instances', { InstanceIds: ['i-1', 'i-2'] }],
      [true, 's3', 'delete_objects', { Bucket, Delete: { Objects: [{ Key: 'b' }, { Key: 'a1' }] } }],
      [false, 's3', 'delete_objects', { Bucket, Delete: { Objects: [{ Key: 'b' }] } }],
      [true, 's3', 'copy_object', { Bucket, Key: 'a[1]', CopySource: 'new-bed/a1' }],
      [false, 's3', 'copy_object', { Bucket, Key: 'b', CopySource: 'new-bed/a[1]' }],
      [true, 's3', 'copy_object', { Bucket, Key: 'b', CopySource: 'new-bed/sealed é' }],
      [true, 's3', 'create_multipart_upload', { Bucket, Key: 'a[1]' }],
      [true, 's3', 'complete_multipart_upload', { Bucket, Key: 'a[1]', UploadId: 'begun' }],
      [true, 'ssm', 'delete_parameters', { Names: ['other', 'kept'] }],
      [true, 'ssm', 'get_parameters', { Names: ['other', 'kept'] }],
      [true, 'sqs', 'send_message_batch', { QueueUrl, Entries: [{ Id: '1', MessageBody: 'x' }] }],
      [true, 'dynamodb', 'batch_write_item', { RequestItems: { beds: [{ PutRequest: { Item: Key } }] } }],
      [true, 'dynamodb', 'execute_statement', { Statement: "INSERT INTO beds VALUE {'id': '1'}" }],
      [true, 'dynamodb', 'batch_get_item', { RequestItems: { beds: { Keys: [Key] } } }],
      [true, 'dynamodb', 'transact_get_items', { TransactItems: [{ Get: { TableName: 'beds', Key } }] }],
    ];
    const said = await sdk(cases.map(([, ...call]) => call));
    expect(cases.map(([, ...call], at) => [said[at]?.includes('Nope'), ...call])).toEqual(cases);
    const [buckets] = Object.values(await readCloud(sandbox, [{ call: 's3api list-buckets' }]));
    expect(buckets).toMatchObject({ output: { Buckets: [{ Name: 'new-bed' }] } });
    const groups = 'https://127.0.0.1:4567/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups';
    expect(await learner(`curl -sS -X PUT ${groups}/{held,free} -d '{"location": "eastus"}'`)).toMatch(
      /^\{"error": \{"code": "AuthorizationFailed".*"name": "free"/s,
    );
  });

  test('a count lasts through a snapshot, and the learner uses it during a setup, but no setup, check or trial', async () => {
    const faults = [{ call: 'ssm *-parameter', error: 'throttled', times: 3 }];
    // The CLI of a learner who works meanwhile has no pass, and curl never shows one.
    const setup = `${PRELUDE} as() { ssm GetParameter '{"Name": "by-setup"}' -A "$1" -o /dev/null -w '%{http_code} '; }
      test "$(put by-setup; as "aws-cli/2 exec-env/$AWS_EXECUTION_ENV"; as aws-cli/2)" = '200 200 400 '`;
    await begin(faults, blank, { 'setup.sh': setup });
    const start = await site.saveWhole(lab.driver.images, true);
    await site.setUp({ setup: 'setup.sh', remember: {} });
    expect(await learner('put a')).toBe('400');
    expect(await bare('checker', 'put by-check')).toBe('200');
    expect(await trial('copy', 'put by-trial')).toBe('200');
    const [read] = Object.values(
      await readCloud(sandbox, [{ call: 'ssm get-parameter', input: { Name: 'by-setup' } }]),
    );
    expect(read).toHaveProperty('output');
    expect((await readCalls(sandbox)).calls.map(({ names }) => names)).toEqual([['by-setup'], ['a']]);

    await begin(faults, await site.saveWhole(lab.driver.images, true));
    expect(await learner('put a; put a')).toBe('400 200');
    await begin(faults, start);
    expect(await learner('put a; put a; put a; put a')).toBe('400 400 400 200');
  });

  test('a condition is judged at the call, ends its fault for good, and is a trial’s own to meet', async () => {
    const faults = [{ call: 'ssm put-parameter', object: 'release', error: 'denied', until: UNTIL_LIFTED }];
    await begin(faults);
    expect(await trial('copy', 'put release; put freeze lifted; put release')).toBe('400 200 200');
    expect(await bare('checker', 'put release')).toBe('200');
    expect(await learner('put release; put freeze on; put release; put freeze lifted; put release')).toBe(
      '400 200 400 200 200',
    );
    await learner('put freeze on');
    await begin(faults, await site.saveWhole(lab.driver.images, true));
    expect(await learner('put release')).toBe('200');
    expect(await trial('copy', 'put release')).toBe('200');
    expect(await trial('empty', 'put release')).toBe('400');
  });

  test('an answer is not played under a condition that the cloud cannot be asked', async () => {
    await begin([
      { call: 'ssm put-parameter', error: 'denied', until: { cloud: { call: 'ssm get-parameter' } } },
    ]);
    await expect(learner('true')).rejects.toThrow('could not be asked for ssm get-parameter');
  });

  test('reads push out no write, and an error never quotes a secret', async () => {
    await begin([
      { call: 'ssm put-parameter', object: 'vault', error: 'Invalid', message: 'Bad: hunter22.' },
    ]);
    await learner(`put first; put vault hunter22
      ssm DescribeParameters '{}' $(yes $AWS_ENDPOINT_URL | head -n 1010) > /dev/null`);
    const { calls, dropped } = await readCalls(sandbox);
    expect(calls.filter(({ read }) => read)).toHaveLength(1000);
    expect(dropped).toBeGreaterThan(0);
    expect(calls.filter(({ read }) => !read)).toMatchObject([
      { names: ['first'] },
      { names: ['vault'], error: { code: 'Invalid', message: 'Bad: ***.' } },
    ]);
    expect((JSON.parse(await readTrail(sandbox)) as Trail).writes).toMatchObject([
      { object: { Name: 'first' } },
    ]);
  });

  test('Terraform retries its way through a throttle', async () => {
    await begin(squall.lesson.faults ?? [], await lab.prepared.get(squall));
    expect(await learner('terraform apply -auto-approve -no-color')).toContain('1 added');
    const { commands } = await callsIn(sandbox);
    assert(commands[0]);
    expect(commands.map(({ command }) => command)).toEqual(['terraform apply -auto-approve -no-color']);
    expect(commands[0].calls.filter(({ call }) => call === 'CreateLogGroup')).toMatchObject([
      { outcome: 'refused', error: { code: 'ThrottlingException' }, names: ['/garden/beds'], count: 2 },
      { outcome: 'written', count: 1 },
    ]);
  });
});

test('a lesson with faults is proved', { timeout: 600_000 }, async () => {
  const squall = squallOn('terraform-1.15');
  const { proved, cases } = await proveLesson(lab, squall);
  expect(proved, JSON.stringify(cases)).toBe(true);
  expect(cases.map(({ verdict }) => verdict.kind)).toEqual(['fail', 'pass', 'fail', 'pass']);
  expect(JSON.stringify(cases[2]?.verdict)).toContain('AccessDeniedException');
  expect(Object.keys((await lab.references.get(squall)).answers)).toEqual(['apply', 'release']);
});

test('a denial names whoever’s keys were used', async () => {
  const squall = squallOn('terraform-1.15');
  const lesson = { ...squall.lesson, faults: [{ call: 'sqs list-queues', error: 'denied' }] };
  const sandbox = await lab.driver.create('faults-test', lesson.sandbox);
  const site = await LessonSandbox.restore(sandbox, { ...squall, lesson }, await lab.prepared.get(squall));
  const script = `aws iam create-user --user-name ada
    read -r AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY < <(aws iam create-access-key --user-name ada \\
      --query 'AccessKey.[AccessKeyId, SecretAccessKey]' --output text)
    aws sqs list-queues`;
  expect((await site.runAsLearner(script, lesson.steps[0])).transcript).toContain(
    'User: arn:aws:iam::000000000000:user/ada is not authorized to perform: sqs:listqueues',
  );
});

test('lint knows the calls of each stack', async () => {
  const sandbox = await lab.driver.create('faults-test', { stack: 'terraform-1.15' });
  const table = String(await outputOf(sandbox, 'cloud', ['python', '-c', TABLE]));
  await expect(table).toMatchFileSnapshot('../apps/lab/lessons/aws-calls.json');
});
