import { gunzipSync } from 'node:zlib';
import { afterAll, assert, beforeAll, describe, expect, test } from 'vitest';
import { stepOf } from '../apps/core/lesson/bundle';
import { MANAGED_POLICIES } from '../apps/core/lesson/managed-policies';
import type { World } from '../apps/core/rules/world';
import type { Snapshot } from '../apps/core/snapshot';
import { LessonSandbox } from '../apps/lab/checks/lesson-sandbox';
import { loadCloud, saveCloud } from '../apps/lab/sandboxes/cloud';
import type { Sandbox } from '../apps/lab/sandboxes/driver';
import { fixtureLesson } from './support/answers';
import { askAws, type AwsCall, type Caller } from './support/aws-calls';
import { openTestLab, type TestLab } from './support/lab';

const bundle = fixtureLesson('identities');
const IAM = 'arn:aws:iam::000000000000';
const DANA = `User: ${IAM}:user/dana is not authorized to perform:`;
const WORKER = `${IAM}:role/worker`;
const OK = /^\{/;
let lab: TestLab;
let sandbox: Sandbox;
let site: LessonSandbox;
let start: Snapshot;

/** A row ends with what is answered: a part of it, or a pattern. */
async function expectAnswers(rows: [...call: Required<AwsCall>, answer: string | RegExp][]) {
  const answers = await askAws(
    sandbox,
    rows.map(([caller, call, input]) => [caller, call, input]),
  );
  rows.forEach(([, call, , answer], at) => expect.soft(answers[at], `${at}: ${call}`).toMatch(answer));
}

const policy = (...Statement: object[]) => JSON.stringify({ Version: '2012-10-17', Statement });
const assume = (role: string, more = {}) => ({
  RoleArn: `${IAM}:role/${role}`,
  RoleSessionName: 'me',
  ...more,
});
const sh = async (script: string) => (await site.runAsLearner(script)).transcript;

function keysIn(reply = ''): string[] {
  const { Credentials: given } = JSON.parse(reply) as { Credentials: Record<string, string> };
  return ['AccessKeyId', 'SecretAccessKey', 'SessionToken'].map((name) => given[name] ?? '');
}

beforeAll(async () => {
  lab = await openTestLab();
  start = await lab.prepared.get(bundle);
  sandbox = await lab.driver.create('test', bundle.lesson.sandbox);
  site = await LessonSandbox.restore(sandbox, bundle, start);
});
afterAll(() => lab?.close());

describe('in a lesson with identities', () => {
  test('each service refuses in its own words, and names the resource', async () => {
    const none = (action: string) => `because no identity-based policy allows the ${action} action`;
    const refused = (code: string, action: string, on: string) =>
      `${code}: ${DANA} ${action} on resource: ${on} ${none(action)}`;
    const arn = (service: string, resource: string) =>
      `arn:aws:${service}:us-east-1:000000000000:${resource}`;
    const alarm = { AlarmNames: ['slow'] };
    await expectAnswers([
      ['default', 'sts get_caller_identity', {}, `${IAM}:user/dana`],
      ['default', 'iam get_user', {}, `${IAM}:user/dana`],
      [
        'default',
        's3 create_bucket',
        { Bucket: 'mine' },
        refused('AccessDenied', 's3:CreateBucket', '"arn:aws:s3:::mine"'),
      ],
      [
        'default',
        'ec2 describe_vpcs',
        {},
        `UnauthorizedOperation: You are not authorized to perform this operation. ${DANA} ec2:DescribeVpcs because`,
      ],
      ['default', 'ec2 create_vpc', { CidrBlock: '10.0.0.0/16' }, `on resource: ${arn('ec2', 'vpc/*')} `],
      [
        'default',
        'dynamodb delete_table',
        { TableName: 'orders' },
        refused('AccessDeniedException', 'dynamodb:DeleteTable', arn('dynamodb', 'table/orders')),
      ],
      [
        'default',
        'lambda get_function_concurrency',
        { FunctionName: 'f' },
        refused('AccessDeniedException', 'lambda:GetFunctionConcurrency', arn('lambda', 'function:f')),
      ],
      [
        'default',
        'sqs create_queue',
        { QueueName: 'q' },
        refused('AccessDenied', 'sqs:createqueue', arn('sqs', 'q')),
      ],
      [
        'default',
        'sns create_topic',
        { Name: 't' },
        refused('AuthorizationError', 'SNS:CreateTopic', arn('sns', 't')),
      ],
      [
        'default',
        'cloudwatch delete_alarms',
        alarm,
        refused('AccessDenied', 'cloudwatch:DeleteAlarms', arn('cloudwatch', 'alarm:slow')),
      ],
      [
        'default',
        'route53 get_hosted_zone',
        { Id: 'Z1' },
        refused('AccessDenied', 'route53:GetHostedZone', 'arn:aws:route53:::hostedzone/Z1'),
      ],
      [
        'default',
        'iam delete_role',
        { RoleName: 'worker' },
        refused('AccessDenied', 'iam:DeleteRole', WORKER),
      ],
    ]);
  });

  test('variables, conditions, boundaries and resources’ policies all count', async () => {
    const object = (Key: string) => ({ Bucket: 'vault', Key });
    const on = (Effect: string, Principal: unknown, folder: string, more = {}) => ({
      ...{ Effect, Principal, Action: 's3:PutObject', Resource: `arn:aws:s3:::vault/${folder}/*` },
      ...more,
    });
    const Policy = policy(
      on('Allow', { AWS: `${IAM}:user/dana` }, 'shared'),
      on('Allow', { AWS: `${IAM}:root` }, 'delegated'),
      on('Deny', '*', 'dana/locked'),
      on('Deny', '*', 'dana', { Condition: { Bool: { 'aws:SecureTransport': 'false' } } }),
    );
    const launch = { ImageId: 'ami-12345678', InstanceType: 'm5.large', MinCount: 1, MaxCount: 1 };
    await expectAnswers([
      ['admin', 's3 put_bucket_policy', { Bucket: 'vault', Policy }, OK],
      ['default', 's3 put_object', object('dana/a b'), OK],
      ['default', 's3 put_object', object('eve/a'), 'no identity-based policy allows'],
      ['default', 's3 put_object', object('shared/a'), OK],
      ['default', 's3 put_object', object('delegated/a'), 'no identity-based policy allows'],
      [
        'default',
        's3 put_object',
        object('dana/locked/a'),
        /with an explicit deny in a resource-based policy$/,
      ],
      [
        'default',
        's3 copy_object',
        { ...object('dana/b'), CopySource: 'vault/shared/a' },
        `${DANA} s3:GetObject on`,
      ],
      [
        'builder',
        'ec2 run_instances',
        launch,
        /instance\/\* with an explicit deny in an identity-based policy/,
      ],
      ['builder', 'sqs create_queue', { QueueName: 'q' }, 'with an explicit deny'],
      ['builder', 'sqs create_queue', { QueueName: 'q', tags: { Team: 'a' } }, OK],
      ['bounded', 's3 list_buckets', {}, OK],
      ['bounded', 'iam list_roles', {}, 'because no permissions boundary allows the iam:ListRoles action'],
    ]);
  });

  test('a Deny on an ARN holds for calls that no table lists', async () => {
    const [vpc = ''] = await askAws(sandbox, [['admin', 'ec2 describe_route_tables']]);
    const [table, association] = [/rtb-\w+/, /rtbassoc-\w+/].map((id) => id.exec(vpc)?.[0]);
    const calls: [call: string, input: object, resource: string][] = [
      ['rds delete_db_snapshot', { DBSnapshotIdentifier: 'old' }, ':snapshot:old'],
      [
        'rds create_db_snapshot',
        { DBInstanceIdentifier: 'db', DBSnapshotIdentifier: 'new' },
        ':snapshot:new',
      ],
      ['rds delete_db_instance', { DBInstanceIdentifier: 'main' }, ':db:main'],
      ['elasticache delete_cache_parameter_group', { CacheParameterGroupName: 'p' }, ':parametergroup:p'],
      ['redshift delete_cluster_subnet_group', { ClusterSubnetGroupName: 's' }, ':subnetgroup:s'],
      ['ec2 delete_transit_gateway', { TransitGatewayId: 'tgw-12345678' }, ':transit-gateway/tgw-12345678'],
      ['ec2 disassociate_route_table', { AssociationId: association }, `:route-table/${table}`],
      ['ec2 delete_placement_group', { GroupName: 'near' }, '/near'],
      ['cloudfront delete_cache_policy', { Id: 'c' }, 'cloudfront::000000000000:cache-policy/c'],
      ['route53 delete_health_check', { HealthCheckId: 'h' }, 'route53:::healthcheck/h'],
      ['acm request_certificate', { DomainName: 'a.test' }, ''],
    ];
    await expectAnswers([
      ...calls.map(([call, input, resource]): Parameters<typeof expectAnswers>[0][0] => [
        'fenced',
        call,
        input,
        `${resource} with an explicit deny`,
      ]),
      ['fenced', 'ec2 describe_vpcs', {}, OK],
    ]);
  });

  test('a role is assumed only by whom it trusts, and its session outlasts a snapshot', async () => {
    const refused = (role: string) =>
      new RegExp(`^AccessDenied: ${DANA} sts:AssumeRole on resource: \\S+/${role}$`);
    const Policy = policy({ Effect: 'Allow', Action: 's3:ListAllMyBuckets', Resource: '*' });
    const [reply] = await askAws(sandbox, [['admin', 'sts assume_role', assume('untrusting', { Policy })]]);
    await loadCloud(sandbox, await saveCloud(sandbox));
    await expectAnswers([
      [keysIn(reply), 's3 list_buckets', {}, OK],
      [keysIn(reply), 'iam list_roles', {}, 'because no session policy allows'],
      ['default', 'sts assume_role', assume('deploy'), OK],
      [
        'default',
        'sts assume_role',
        assume('deploy', { DurationSeconds: 7200 }),
        'exceeds the MaxSessionDuration',
      ],
      ['default', 'sts assume_role', assume('untrusting'), refused('untrusting')],
      ['default', 'sts assume_role', assume('unknown'), refused('unknown')],
      ['default', 'sts assume_role', assume('vendor'), refused('vendor')],
      ['default', 'sts assume_role', assume('vendor', { ExternalId: 'acme' }), OK],
      ['admin', 'sts assume_role', assume('worker'), 'AccessDenied'],
    ]);
  });

  test('whatever hands a role to a service needs iam:PassRole', async () => {
    const PASS = `perform: iam:PassRole on resource: ${WORKER} because no identity-based policy`;
    const lambda = (Role: string) => ({
      FunctionName: 'f',
      Role,
      PackageType: 'Image',
      Code: { ImageUri: 'app:1' },
    });
    const member = { InstanceProfileName: 'web', RoleName: 'worker' };
    const IamInstanceProfile = { Name: 'web' };
    const launch = { InstanceType: 't3.micro', MinCount: 1, MaxCount: 1 };
    const LaunchTemplate = { LaunchTemplateName: 'web' };
    const Target = { Arn: 'arn:aws:sqs:us-east-1:000000000000:q', RoleArn: WORKER };
    const Rules = [{ Status: 'Enabled', Destination: { Bucket: 'arn:aws:s3:::copy' } }];
    await expectAnswers([
      ['builder', 'lambda create_function', lambda(`${IAM}:role/deploy`), 'iam:PassRole'],
      ['admin', 'lambda create_function', lambda(`${IAM}:role/deploy`), 'cannot be assumed by Lambda'],
      ['builder', 'lambda create_function', lambda(WORKER), OK],
      ['builder', 'iam create_instance_profile', { InstanceProfileName: 'web' }, OK],
      ['builder', 'iam add_role_to_instance_profile', member, PASS],
      ['admin', 'iam add_role_to_instance_profile', member, OK],
      ['builder', 'ec2 run_instances', { ...launch, IamInstanceProfile }, PASS],
      [
        'builder',
        'ec2 create_launch_template',
        { ...LaunchTemplate, LaunchTemplateData: { IamInstanceProfile } },
        OK,
      ],
      ['builder', 'ec2 run_instances', { ...launch, LaunchTemplate }, PASS],
      [
        'builder',
        'autoscaling create_auto_scaling_group',
        { AutoScalingGroupName: 'g', MinSize: 0, MaxSize: 1, LaunchTemplate },
        PASS,
      ],
      [
        'builder',
        'ec2 create_flow_logs',
        { ResourceIds: ['vpc-1'], ResourceType: 'VPC', DeliverLogsPermissionArn: WORKER },
        PASS,
      ],
      [
        'builder',
        'ecs register_task_definition',
        { family: 'f', containerDefinitions: [], taskRoleArn: 'worker' },
        PASS,
      ],
      ['builder', 'eks create_cluster', { name: 'k', roleArn: WORKER, resourcesVpcConfig: {} }, PASS],
      [
        'builder',
        'stepfunctions create_state_machine',
        { name: 's', definition: '{}', roleArn: WORKER },
        PASS,
      ],
      ['builder', 'events put_targets', { Rule: 'r', Targets: [{ Id: 'a', ...Target }] }, PASS],
      [
        'builder',
        'scheduler create_schedule',
        { Name: 's', ScheduleExpression: 'rate(1 day)', FlexibleTimeWindow: { Mode: 'OFF' }, Target },
        PASS,
      ],
      ['builder', 'rds modify_db_instance', { DBInstanceIdentifier: 'db', MonitoringRoleArn: WORKER }, PASS],
      [
        'builder',
        'apigateway update_account',
        { patchOperations: [{ op: 'replace', path: '/cloudwatchRoleArn', value: WORKER }] },
        PASS,
      ],
      [
        'builder',
        's3 put_bucket_replication',
        { Bucket: 'vault', ReplicationConfiguration: { Role: WORKER, Rules } },
        PASS,
      ],
      [
        'builder',
        'ssm put_parameter',
        { Name: 'role', Type: 'String', Value: WORKER, Tags: [{ Key: 'Role', Value: WORKER }] },
        OK,
      ],
    ]);
  });

  test('no key gets round the policies, nor does anything that the setup left', async () => {
    const [id = '', secret = ''] = (await sh(`awk '/^aws_/ { print $3 }' ~/.aws/credentials`)).split('\n');
    const left = keysIn(await sh('cat ~/left-session.json'));
    const bucket = { Bucket: 'mine' };
    const strangers: Caller[] = [
      ['test', 'test'],
      ['000000000000', 'test'],
      ['123456789012', 'test'],
      ['AKIAIOSFODNN7EXAMPLE', 'x'],
    ];
    await expectAnswers([
      ...strangers.flatMap((keys): Parameters<typeof expectAnswers>[0] => [
        [
          keys,
          'sts get_caller_identity',
          {},
          'InvalidClientTokenId: The security token included in the request is invalid.',
        ],
        [keys, 's3 create_bucket', bucket, 'InvalidAccessKeyId'],
      ]),
      [['test', 'test'], 'ec2 describe_vpcs', {}, 'AuthFailure'],
      [['test', 'test'], 'dynamodb list_tables', {}, 'UnrecognizedClientException'],
      [[id, secret], 'sts get_caller_identity', {}, OK],
      [[id, 'test'], 'sts get_caller_identity', {}, 'SignatureDoesNotMatch'],
      [null, 's3 create_bucket', bucket, 'AccessDenied'],
      [null, 's3 list_buckets', {}, 'AccessDenied'],
      [null, 's3 put_object', { Bucket: 'vault', Key: 'a' }, 'AccessDenied'],
      [null, 'iam list_roles', {}, 'MissingAuthenticationToken'],
      [left, 's3 create_bucket', bucket, 'ExpiredToken'],
    ]);
    expect(await sh('aws --profile untrusting s3 ls')).toContain(`${DANA} sts:AssumeRole`);
    expect(await sh('export $(grep ^AWS_ ~/left-env); env | grep -c pass-; aws s3 ls')).toMatch(
      /^1\n[^]*InvalidAccessKeyId/,
    );
  });

  test('the learner’s shell gains nothing while a step’s setup runs', async () => {
    const script = 'aws s3 mb s3://by-setup; touch /tmp/begun; until [ -e /tmp/tried ]; do sleep 0.1; done';
    site.bundle = { ...bundle, scripts: { ...bundle.scripts, waiting: script } };
    const [, tried] = await Promise.all([
      site.setUp({ setup: 'waiting', remember: {} }),
      sh(
        `timeout 60 sh -c 'until [ -e /tmp/begun ]; do sleep 0.1; done'; aws s3 mb s3://mine; touch /tmp/tried`,
      ),
    ]);
    expect(tried).toContain(`${DANA} s3:CreateBucket`);
  });

  test('checks and worlds are read as the administrator, and plans are made as the learner', async () => {
    const { outcomes } = await site.examine(await site.look(), {
      conditions: stepOf(bundle.lesson, 'plan').checks,
    });
    expect(outcomes.map(({ status }) => status)).toEqual(['holds', 'holds', 'blocked']);
    expect(JSON.stringify(outcomes[2]).replaceAll('\\n', ' ').replaceAll(/\s+/g, ' ')).toMatch(
      /assumed-role\/deploy\/\S+ is not authorized to perform: ssm:GetParameter/,
    );

    expect(JSON.stringify(outcomes[2])).toContain('advice.credentials');

    const packed = start.manifest.start?.baseline?.world;
    assert(packed);
    const world = JSON.parse(String(gunzipSync(Buffer.from(packed, 'base64')))) as World;
    expect(world.projects).toEqual([{ root: '.', workspace: 'default', selected: true }]);
  });

  test.each(['copy', 'empty'] as const)(
    'a trial on a cloud that is %s acts as the learner',
    async (cloud) => {
      const script = site.hidden('aws --profile deploy s3 mb s3://mine', 60_000);
      const { transcript } = await site.onFork(await site.look(), cloud, (fork) => fork.run(script));
      expect(transcript).toMatch(/assumed-role\/deploy\/\S+ is not authorized to perform: s3:CreateBucket/);
    },
  );
});

describe('a learner who is a role', () => {
  const declare = async (Resource: string) => {
    const reader = {
      trusts: [`${IAM}:root`],
      policies: { read: [{ Effect: 'Allow' as const, Action: 's3:*', Resource }] },
    };
    const identities = { learner: 'reader', roles: { reader } };
    site.bundle = {
      ...bundle,
      lesson: { ...bundle.lesson, sandbox: { ...bundle.lesson.sandbox, identities } },
    };
    await loadCloud(sandbox);
    await site.declareIdentities();
  };

  test('has that role’s rights, also in an address that they sign', async () => {
    await declare('arn:aws:s3:::own*');
    const printed = await sh(`aws s3 mb s3://own; echo kept | aws s3 cp - s3://own/a
      address=$(aws s3 presign s3://own/a); curl -s "$address" "$address"0; aws s3 mb s3://other`);
    expect(printed).toMatch(
      /^kept\n[^]*SignatureDoesNotMatch[^]*assumed-role\/reader\/student is not authorized/m,
    );
  });

  test('is not made if IAM refuses the policy', async () => {
    await expect(declare('arn:aws:s3:us-east-1::own')).rejects.toThrow(
      'PutRolePolicy reader read: Resource arn:aws:s3:us-east-1::own can not contain region information.',
    );
  });
});

describe('in a lesson with none', () => {
  const TEST = ['test', 'test'];
  const ALLOW = { Effect: 'Allow', Action: 's3:GetObject', Resource: '*' };
  const TRUST = { Effect: 'Allow', Action: 'sts:AssumeRole', Principal: { AWS: `${IAM}:root` } };
  const role = (trust: object) => ({ RoleName: 'idle', AssumeRolePolicyDocument: policy(trust) });
  beforeAll(async () => void (await loadCloud(sandbox)));

  test('the learner is an administrator, but a role has only its own rights', async () => {
    const [, reply] = await askAws(sandbox, [
      [TEST, 'iam create_role', role(TRUST)],
      [TEST, 'sts assume_role', assume('idle')],
    ]);
    await expectAnswers([
      [['mock_access_key', 'mock_secret_key'], 's3 create_bucket', { Bucket: 'mine' }, OK],
      [['AKIAIOSFODNN7EXAMPLE', 'x'], 'sts get_caller_identity', {}, 'InvalidClientTokenId'],
      [keysIn(reply), 's3 create_bucket', { Bucket: 'other' }, 'no identity-based policy allows'],
      [
        TEST,
        'iam attach_role_policy',
        { RoleName: 'idle', PolicyArn: 'arn:aws:iam::aws:policy/AmazonS3FullAccess' },
        OK,
      ],
      [keysIn(reply), 's3 create_bucket', { Bucket: 'other' }, OK],
      [
        TEST,
        'iam attach_role_policy',
        { RoleName: 'idle', PolicyArn: 'arn:aws:iam::aws:policy/AWSDenyAll' },
        OK,
      ],
      [
        keysIn(reply),
        's3 create_bucket',
        { Bucket: 'third' },
        'with an explicit deny in an identity-based policy',
      ],
    ]);
  });

  /** The keys of a new role that has these statements. */
  async function holderOf(RoleName: string, ...statements: object[]) {
    const answers = await askAws(sandbox, [
      [TEST, 'iam create_role', { ...role(TRUST), RoleName }],
      [TEST, 'iam put_role_policy', { RoleName, PolicyName: 'p', PolicyDocument: policy(...statements) }],
      [TEST, 'sts assume_role', assume(RoleName)],
    ]);
    return keysIn(answers[2]);
  }

  test('common guardrails refuse what breaks them, and nothing else', async () => {
    const deny = (Action: string, Condition: object, Resource = '*') => ({
      Effect: 'Deny',
      Action,
      Resource,
      Condition,
    });
    const me = await holderOf(
      'guarded',
      { ...ALLOW, Action: '*' },
      deny(
        'ec2:RunInstances',
        { StringNotEquals: { 'ec2:MetadataHttpTokens': 'required' } },
        'arn:aws:ec2:*:*:instance/*',
      ),
      deny('ec2:RunInstances', { StringNotEquals: { 'ec2:Owner': 'amazon' } }, 'arn:aws:ec2:*::image/*'),
      deny('ec2:*', { Bool: { 'ec2:Encrypted': false } }),
      deny('ec2:CreateVolume', { Null: { 'aws:RequestTag/Team': true } }),
      deny('rds:CreateDBInstance', { Bool: { 'rds:StorageEncrypted': false } }),
      deny('rds:DeleteDBInstance', { StringEquals: { 'rds:DatabaseEngine': 'postgres' } }),
      deny('kms:CreateKey', { StringNotEquals: { 'kms:KeySpec': 'SYMMETRIC_DEFAULT' } }),
      deny('lambda:*', { StringEquals: { 'lambda:FunctionUrlAuthType': 'NONE' } }),
      deny('s3:PutObject', { StringNotEquals: { 's3:RequestObjectTag/Team': 'a' } }),
      deny('iam:GetRole', { StringEquals: { 'iam:ResourceTag/Team': 'a' } }),
    );
    const DENIED = 'with an explicit deny';
    const Tags = [{ Key: 'Team', Value: 'a' }];
    const ImageId = 'resolve:ssm:/aws/service/ami-amazon-linux-latest/al2023-ami-kernel-default-x86_64';
    const launch = (HttpTokens: string, Encrypted: boolean) => ({
      ...{ ImageId, InstanceType: 't3.micro', MinCount: 1, MaxCount: 1, MetadataOptions: { HttpTokens } },
      BlockDeviceMappings: [{ DeviceName: '/dev/xvda', Ebs: { Encrypted } }],
    });
    const volume = { Size: 1, AvailabilityZone: 'us-east-1a' };
    const tagged = { ...volume, TagSpecifications: [{ ResourceType: 'volume', Tags }] };
    const db = { DBInstanceIdentifier: 'db' };
    const database = {
      ...db,
      DBInstanceClass: 'db.t3.micro',
      Engine: 'postgres',
      AllocatedStorage: 20,
      MasterUsername: 'app',
      MasterUserPassword: 'long-enough',
    };
    await expectAnswers([
      [me, 'ec2 run_instances', launch('required', true), OK],
      [me, 'ec2 run_instances', launch('optional', true), `instance/* ${DENIED}`],
      [me, 'ec2 run_instances', launch('required', false), `volume/* ${DENIED}`],
      [me, 'ec2 create_volume', tagged, DENIED],
      [me, 'ec2 create_volume', { ...volume, Encrypted: true }, DENIED],
      [me, 'ec2 create_volume', { ...tagged, Encrypted: true }, OK],
      [me, 'rds create_db_instance', database, DENIED],
      [me, 'rds create_db_instance', { ...database, StorageEncrypted: true }, OK],
      [me, 'rds delete_db_instance', db, DENIED],
      [me, 'kms create_key', {}, OK],
      [me, 'kms create_key', { KeySpec: 'RSA_2048' }, DENIED],
      [me, 'lambda create_function_url_config', { FunctionName: 'f', AuthType: 'NONE' }, DENIED],
      [me, 's3 put_object', { Bucket: 'mine', Key: 'a' }, DENIED],
      [me, 's3 put_object', { Bucket: 'mine', Key: 'a', Tagging: 'Team=a' }, OK],
      [me, 'iam tag_role', { RoleName: 'guarded', Tags }, OK],
      [me, 'iam get_role', { RoleName: 'guarded' }, DENIED],
    ]);
  });

  test('data under a customer’s key needs rights to that key', async () => {
    const [made = ''] = await askAws(sandbox, [[TEST, 'kms create_key']]);
    const key = /arn:aws:kms[^"]+/.exec(made)?.[0];
    const data = { ...ALLOW, Action: ['ssm:*', 'secretsmanager:*', 's3:*Object', 'sqs:*', 'sns:*'] };
    const Condition = { StringLike: { 'kms:ViaService': '*.us-east-1.amazonaws.com' } };
    const keyless = await holderOf('keyless', data);
    const keyed = await holderOf('keyed', data, { ...ALLOW, Action: 'kms:*', Condition });
    const object = { Bucket: 'mine', Key: 'sealed' };
    const secure = { Type: 'SecureString', Value: 'v' };
    const Attributes = { KmsMasterKeyId: key };
    const uses: [call: string, input: object, refusal: string][] = [
      ['ssm put_parameter', { Name: '/k/p', ...secure, KeyId: key }, 'kms:Encrypt'],
      ['ssm get_parameter', { Name: '/k/p', WithDecryption: true }, 'kms:Decrypt'],
      ['ssm get_parameters_by_path', { Path: '/k', WithDecryption: true }, 'kms:Decrypt'],
      ['secretsmanager create_secret', { Name: 's', SecretString: 'v', KmsKeyId: key }, 'Access to KMS'],
      ['secretsmanager get_secret_value', { SecretId: 's' }, 'Access to KMS'],
      ['secretsmanager batch_get_secret_value', { SecretIdList: ['s'] }, 'AccessDeniedException'],
      [
        's3 put_object',
        { ...object, ServerSideEncryption: 'aws:kms', SSEKMSKeyId: key },
        'kms:GenerateDataKey',
      ],
      ['s3 get_object', object, 'kms:Decrypt'],
      ['s3 copy_object', { ...object, Key: 'copy', CopySource: 'mine/sealed' }, 'kms:Decrypt'],
      [
        'sqs send_message',
        { QueueUrl: 'http://127.0.0.1:4566/000000000000/q', MessageBody: 'm' },
        'kms:GenerateDataKey',
      ],
      [
        'sns publish',
        { TopicArn: 'arn:aws:sns:us-east-1:000000000000:t', Message: 'm' },
        'kms:GenerateDataKey',
      ],
    ];
    await expectAnswers([
      [TEST, 'sqs create_queue', { QueueName: 'q', Attributes }, OK],
      [TEST, 'sns create_topic', { Name: 't', Attributes }, OK],
      ...uses.flatMap(([call, input, refusal]): Parameters<typeof expectAnswers>[0] => [
        [keyless, call, input, refusal],
        [keyed, call, input, OK],
      ]),
      [keyed, 'kms encrypt', { KeyId: key, Plaintext: 'v' }, 'kms:Encrypt'],
      [keyless, 'ssm get_parameter', { Name: '/k/p' }, OK],
      [keyless, 'ssm put_parameter', { Name: 'managed', ...secure }, OK],
      [keyless, 'ssm get_parameter', { Name: 'managed', WithDecryption: true }, OK],
    ]);
  });

  test('a missing key, a simulation and CloudTrail tell nothing false', async () => {
    const me = await holderOf('getter', ALLOW);
    const missing = { Bucket: 'mine', Key: 'missing' };
    const simulated = (action: string) => ({ PolicySourceArn: `${IAM}:role/getter`, ActionNames: [action] });
    await expectAnswers([
      [me, 's3 get_object', missing, /^AccessDenied: .* s3:ListBucket on/],
      [me, 's3 head_object', missing, /^403/],
      [TEST, 's3 get_object', missing, 'NoSuchKey'],
      [TEST, 'iam simulate_principal_policy', simulated('s3:GetObject'), '"SourcePolicyId": "role_getter_p"'],
      [TEST, 'iam simulate_principal_policy', simulated('s3:PutObject'), '"MatchedStatements": []'],
      [TEST, 'cloudtrail lookup_events', {}, 'OperationNotEmulated'],
    ]);
  });

  test('a malformed policy is refused in AWS’s words', async () => {
    const managed = (changes: object) => ({
      PolicyName: 'p',
      PolicyDocument: policy({ ...ALLOW, ...changes }),
    });
    const ofBucket = (changes: object) => ({
      Bucket: 'mine',
      Policy: policy({
        ...ALLOW,
        Principal: { AWS: `${IAM}:root` },
        Resource: 'arn:aws:s3:::mine/*',
        ...changes,
      }),
    });
    const BAD = 'MalformedPolicyDocument: ';
    await expectAnswers([
      [
        TEST,
        'iam create_policy',
        managed({ Resource: undefined }),
        `${BAD}Policy statement must contain resources.`,
      ],
      [
        TEST,
        'iam create_policy',
        managed({ Resource: '<bucket>' }),
        `${BAD}Resource <bucket> must be in ARN format or "*".`,
      ],
      [
        TEST,
        'iam create_policy',
        managed({ Action: 'GetObject' }),
        `${BAD}Actions/Conditions must be prefaced by a vendor`,
      ],
      [
        TEST,
        'iam create_policy',
        managed({ Principal: '*' }),
        `${BAD}Policy document should not specify a principal.`,
      ],
      [
        TEST,
        'iam create_policy',
        managed({ Condition: { StringIs: { a: 'b' } } }),
        `${BAD}Syntax errors in policy.`,
      ],
      [
        TEST,
        'iam create_role',
        role({ ...TRUST, Principal: undefined }),
        `${BAD}Missing required field Principal`,
      ],
      [TEST, 'iam create_role', role({ ...TRUST, Resource: '*' }), `${BAD}Has prohibited field Resource`],
      [
        TEST,
        'iam create_role',
        role({ ...TRUST, Principal: { AWS: WORKER } }),
        `${BAD}Invalid principal in policy: "AWS":"${WORKER}"`,
      ],
      [
        TEST,
        's3 put_bucket_policy',
        ofBucket({ Principal: undefined }),
        'MalformedPolicy: Missing required field Principal',
      ],
      [
        TEST,
        's3 put_bucket_policy',
        ofBucket({ Resource: 'arn:aws:s3:::other/*' }),
        'MalformedPolicy: Policy has invalid resource',
      ],
      [
        TEST,
        's3 put_bucket_policy',
        ofBucket({ Resource: 'arn:aws:s3:::mine' }),
        'Action does not apply to any resource(s)',
      ],
      [TEST, 's3 put_bucket_policy', ofBucket({}), OK],
      [
        TEST,
        'iam attach_role_policy',
        { RoleName: 'idle', PolicyArn: 'arn:aws:iam::aws:policy/AWSLambdaBasicExecutionRole' },
        /^NoSuchEntity: .* does not exist or is not attachable\.$/,
      ],
    ]);
  });

  test('lint knows the AWS-managed policies that the emulator has', async () => {
    const [reply = ''] = await askAws(sandbox, [
      [TEST, 'iam list_policies', { Scope: 'AWS', MaxItems: 1000 }],
    ]);
    const { Policies } = JSON.parse(reply) as { Policies: { Arn: string }[] };
    expect(Policies.map(({ Arn }) => Arn.split(':policy/')[1]).sort()).toEqual(MANAGED_POLICIES);
  });
});
