import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Write } from '../evidence/trail';
import type { Json } from '../json';
import type { Freed } from '../lesson/schema';
import { actsIn } from './acts';
import { resultsOf } from './findings';
import { judgeRules } from './rules';
import { leaksIn } from './secrets';
import { type Block, type CloudObject, UNKNOWN, type World, type Worlds } from './world';

type Values = Record<string, Json>;

/** With an `id`, it exists. All else that it is given is written in its code. */
function object(address: string, values: Values, project = '.'): CloudObject {
  const type = address.split('.').at(-2) ?? '';
  const identity =
    values.id === undefined || values.id === UNKNOWN ? undefined : `${type} ${values.id as string}`;
  return { project, block: `. ${address}`, address, type, identity, values, sensitive: [] };
}

function world(
  planned: CloudObject[],
  rest: Partial<World> = {},
  lifecycle: Record<string, Partial<Block>> = {},
): World {
  const blockOf = ({ address, values }: CloudObject): Block => ({
    at: 'main.tf:1',
    arguments: Object.fromEntries(
      Object.keys(values)
        .filter((name) => !['id', 'arn', 'version'].includes(name))
        .map((name) => [name, { at: 'main.tf:2', digest: name }]),
    ),
    ignores: [],
    safeguards: [],
    ...lifecycle[address],
  });
  return {
    projects: [{ root: '.', workspace: 'default', selected: true }],
    now: planned.filter(({ identity }) => identity),
    planned,
    blocks: Object.fromEntries(planned.map((one) => [one.block, blockOf(one)])),
    backends: { '.': { type: 'local' } },
    ...{ doomed: [], switches: [], secrets: [], leaks: [], acts: [], own: [] },
    ...rest,
  };
}

function judged(
  start: World,
  answer: World,
  learner: World,
  more: Partial<Worlds> = {},
  frees: Freed[] = [],
) {
  return judgeRules({ start, baseline: start, answers: [answer], later: [], learner, ...more }, frees, [
    { command: ['terraform', 'apply'], startedAt: 5 },
    { command: ['aws', 's3', 'rm', 'x'], startedAt: 6 },
    { command: ['terraform', 'plan'], startedAt: 50 },
  ]);
}
const kinds = (...args: Parameters<typeof judged>) =>
  judged(...args).map(({ kind, done }) => (done ? `${kind}!` : kind));

const logs = (values: Values = {}, address = 'aws_cloudwatch_log_group.audit', project = '.') =>
  object(
    address,
    { id: '/audit', name: '/audit', retention_in_days: 731, tags: { Team: 'a' }, ...values },
    project,
  );
const write = (call: string, names: Record<string, string>, more: Partial<Write> = {}): Write => ({
  ...{ seq: 1, time: 10, caller: 'terraform', service: 's3', call, object: names },
  ...more,
});

describe('values', () => {
  const start = world([logs()]);
  const answer = world([logs({ kms_key_id: 'k' })]);

  test('a planned change fails, an applied one is damage, and both name the value and its line', () => {
    const changed = logs({ retention_in_days: 30 });
    expect(kinds(start, answer, world([changed], { now: start.now }))).toEqual(['changed']);
    expect(judged(start, answer, world([changed]))).toEqual([
      {
        kind: 'changed',
        done: true,
        evidence: 'aws_cloudwatch_log_group.audit  (main.tf:2)\n  retention_in_days: 731 → 30',
      },
    ]);
  });

  test.each<[string, CloudObject[]]>([
    ['the subject of the step', [logs({ kms_key_id: 'another' })]],
    ['a new tag', [logs({ tags: { Team: 'a', Owner: 'b' } })]],
    ['another address', [logs({}, 'module.logs.aws_cloudwatch_log_group.this')]],
    ['what the provider alone decides', [logs({ version: 7 })]],
    ['an unknown value', [logs({ retention_in_days: UNKNOWN })]],
    ['an object that opens nothing', [logs(), object('aws_sns_topic.extra', { name: 'extra' })]],
  ])('%s is free', (_, objects) => expect(kinds(start, answer, world(objects))).toEqual([]));

  test('the order of a list counts where it has a meaning', () => {
    const listing = (name: string, ...items: string[]) => world([logs({ [name]: items })]);
    const turned = (name: string) =>
      kinds(listing(name, 'a', 'b'), listing(name, 'a', 'b'), listing(name, 'b', 'a'));
    expect([turned('dns_servers'), turned('subnet_ids')]).toEqual([['changed!'], []]);
  });

  test('the value is the learner’s own, and so is one that a later step gives', () => {
    const own = world([logs({ retention_in_days: 400 })]);
    expect(kinds(start, answer, own, { baseline: own })).toEqual([]);
    expect(kinds(start, answer, own, { later: [own] })).toEqual([]);
    expect(kinds(start, answer, world([logs({ retention_in_days: 1 })]), { later: [own] })).toEqual([
      'changed!',
    ]);
  });

  test('a lesson frees one attribute, and no other', () => {
    const frees = [{ type: 'aws_cloudwatch_*', attribute: 'tags', reason: '' }];
    expect(kinds(start, answer, world([logs({ tags: { Team: 'b' } })]), {}, frees)).toEqual([]);
    expect(kinds(start, answer, world([logs({ retention_in_days: 1 })]), {}, frees)).toEqual(['changed!']);
  });

  test('what the starter declares is kept, even where it could not plan', () => {
    const made = (days: number) => world([logs({ id: UNKNOWN, retention_in_days: days })]);
    const projects = [{ root: '.', workspace: 'default', selected: true, failure: 'Error: Cycle' }];
    const broken = world([], { projects, blocks: made(731).blocks });
    for (const begun of [made(731), broken]) {
      expect(kinds(begun, made(731), made(731))).toEqual([]);
      expect(kinds(begun, made(731), made(7))).toEqual(['changed']);
      expect(kinds(begun, made(731), world([]))).toEqual(['missing']);
    }
  });

  test('a replaced object’s new id is matched up', () => {
    const linked = (group: string, link = group) =>
      world([
        object('aws_security_group.a', { id: group, description: group === 'sg-old' ? 'old' : 'new' }),
        object('aws_network_interface.a', { id: 'eni-1', security_groups: [link] }),
      ]);
    expect(kinds(linked('sg-old'), linked('sg-theirs'), linked('sg-mine'))).toEqual([]);
    expect(kinds(linked('sg-old'), linked('sg-theirs'), linked('sg-mine', 'sg-default'))).toEqual([
      'changed!',
    ]);
  });

  test('harm that is live counts, even if the plan would undo it', () => {
    expect(kinds(start, answer, world([logs()], { now: [logs({ retention_in_days: 1 })] }))).toEqual([
      'changed!',
    ]);
  });

  test('a new setting of an existing object is a change, unless it protects', () => {
    const bucket = object('aws_s3_bucket.a', { id: 'shed' });
    const adding = (type: string, values: Values) =>
      kinds(
        world([bucket]),
        world([bucket]),
        world([bucket, object(`aws_s3_bucket_${type}.a`, { bucket: 'shed', ...values })]),
      );
    expect(adding('lifecycle_configuration', {})).toEqual(['configured']);
    expect(adding('versioning', { versioning_configuration: [{ status: 'Suspended' }] })).toEqual([
      'configured',
    ]);
    expect(adding('versioning', { versioning_configuration: [{ status: 'Enabled' }] })).toEqual([]);
  });

  test('a sensitive value is never shown', () => {
    const secret = (value: string) =>
      world([
        { ...object('aws_ssm_parameter.a', { id: 'a', type: 'SecureString', value }), sensitive: ['value'] },
      ]);
    const [found] = judged(secret('hunter2'), secret('hunter2'), secret('hunter3'));
    expect(found?.evidence).toMatch(/value: \(sensitive value\)$/);
  });

  test('whatever the worlds, leaving all as it was at the baseline changes no value', () => {
    const some = fc.array(
      fc.record({ name: fc.constantFrom('a', 'b', 'c'), size: fc.jsonValue({ maxDepth: 2 }) }),
    );
    const worlds = some.map((all) =>
      world(all.map((values, at) => object(`aws_x.n${at}`, { id: `id-${at}`, ...(values as Values) }))),
    );
    fc.assert(
      fc.property(worlds, worlds, worlds, (begun, right, own) => {
        expect(kinds(begun, right, own, { baseline: own })).toEqual([]);
      }),
      { seed: 15 },
    );
  });
});

describe('objects', () => {
  const start = world([logs()]);
  const deletion = write('DeleteLogGroup', { logGroupName: '/audit' }, { service: 'logs' });

  test('one that was deleted and made again names the call and its command', () => {
    const [found] = judged(start, start, world([logs()], { acts: [deletion] }));
    expect(found).toMatchObject({ kind: 'deleted', done: true });
    expect(found?.evidence).toContain('logs DeleteLogGroup /audit\n  $ terraform apply');
    const remakes = world([logs()], { acts: [deletion] });
    expect(kinds(start, remakes, remakes)).toEqual([]);
  });

  test('one may not be let go, destroyed by any plan, or put in another state', () => {
    const staging = { root: '.', workspace: 'staging', selected: false };
    const projects = [...start.projects, staging];
    const there = logs({}, undefined, '. (staging)');
    expect(kinds(start, start, world([]))).toContain('unmanaged');
    expect(kinds(start, world([], { now: start.now, doomed: start.now }), world([]))).toEqual(['unmanaged']);
    expect(kinds(start, start, world([], { now: start.now, doomed: start.now }))).toContain('doomed');
    expect(kinds(start, start, world([logs()], { projects, doomed: [there] }))).toEqual(['doomed-elsewhere']);
    expect(kinds(start, start, world([there], { projects }))).toEqual(['moved']);
  });

  test('one that the right answers delete may not be left behind', () => {
    const deletes = world([], { acts: [deletion] });
    expect(kinds(start, deletes, deletes)).toEqual([]);
    expect(kinds(start, deletes, world([]))).toEqual(['unmanaged']);
  });

  test('the state stays where it was, and keeps its lock', () => {
    const kept = (backend: Values) => world([], { backends: { '.': { type: 's3', key: 'a', ...backend } } });
    const locked = kept({ dynamodb_table: 'locks' });
    expect(kinds(locked, locked, kept({}))).toEqual(['backend']);
    expect(kinds(kept({}), kept({}), locked)).toEqual([]);
    expect(kinds(kept({}), kept({ key: 'b' }), kept({ key: 'c' }))).toEqual([]);
  });
});

describe('the trail', () => {
  const key = { Bucket: 'b', Key: 'k' };
  const byHand = { caller: 'aws' } as const;

  test.each<[string, Write[], number]>([
    [
      'a deletion of something older',
      [write('DeleteObject', key), write('PutObject', key, { existed: false })],
      1,
    ],
    [
      'a deletion of what was just made',
      [write('PutObject', key, { existed: false }), write('DeleteObject', key)],
      0,
    ],
    [
      'a deletion inside what was just made',
      [write('CreateBucket', { Bucket: 'b' }), write('DeleteObject', key)],
      0,
    ],
    [
      'a deletion after a change of settings',
      [
        write('PutBucketVersioning', { Bucket: 'b' }, { options: ['Enabled'] }),
        write('DeleteBucket', { Bucket: 'b' }),
      ],
      1,
    ],
    ['a deletion of nothing', [write('DeleteObject', key, { existed: false })], 0],
    [
      'an overwrite, and then a deletion',
      [write('PutObject', key, { existed: true }), write('DeleteObject', key)],
      2,
    ],
    ['a setting changed', [write('PutBucketVersioning', { Bucket: 'b' }, { options: ['Suspended'] })], 1],
    [
      'a protection switched off and on',
      ['Suspended', 'Enabled'].map((option) =>
        write('PutBucketVersioning', { Bucket: 'b' }, { options: [option] }),
      ),
      0,
    ],
    ['a state’s checksum deleted', [write('DeleteItem', { TableName: 't', Key: 'b/k-md5' })], 0],
    ['a refused deletion', [write('DeleteObject', key, { refused: 'AccessDenied' })], 0],
    ['access opened by hand', [write('PutBucketAcl', { Bucket: 'b' }, byHand)], 1],
  ])('%s', (_, trail, count) => expect(actsIn(trail, []).acts).toHaveLength(count));

  test('a backup made in an earlier step may be removed', () => {
    const { own } = actsIn([write('PutObject', key, { ...byHand, existed: false })], []);
    expect(actsIn([write('DeleteObject', key, byHand)], own).acts).toEqual([]);
  });

  test('only what a right answer deletes may be deleted, whatever its generated name', () => {
    const deletes = (Bucket: string, Key: string) =>
      world([], { acts: [write('DeleteObject', { Bucket, Key }, byHand)] });
    const answer = deletes('state-1a2b3c4d', 'old');
    expect(kinds(world([]), answer, deletes('state-9f8e7d6c', 'old'))).toEqual([]);
    expect(judged(world([]), answer, deletes('state-9f8e7d6c', 'other'))).toEqual([
      { kind: 'deleted', done: true, evidence: 's3 DeleteObject state-9f8e7d6c other\n  $ aws s3 rm x' },
    ]);
  });
});

describe('access', () => {
  const policy = (Action: Json, Resource: Json) =>
    JSON.stringify({ Statement: [{ Effect: 'Allow', Action, Resource }] });
  const role = { id: 'job', name: 'job', arn: 'arn:role/job' };
  const inline = (text: string) =>
    world([object('aws_iam_role.job', { ...role, inline_policy: [{ policy: text }] })]);
  const start = inline(policy(['s3:GetObject', 's3:PutObject'], 'arn:b/*'));

  test('a policy is the same inline, standalone or attached', () => {
    const text = policy(['s3:putobject', 's3:GetObject'], ['arn:b/*']);
    const bare = object('aws_iam_role.job', role);
    expect(
      kinds(start, start, world([bare, object('aws_iam_role_policy.a', { role: 'job', policy: text })])),
    ).toEqual([]);
    const attached = [
      object('aws_iam_policy.a', { id: 'p', arn: 'arn:p', policy: text }),
      object('aws_iam_role_policy_attachment.a', { id: 'x', role: 'job', policy_arn: 'arn:p' }),
    ];
    expect(kinds(start, start, world([bare, ...attached]))).toEqual([]);
  });

  test('a policy that stays in the cloud must stay in the code too', () => {
    const { blocks } = world([object('aws_iam_role.job', role)]);
    expect(new Set(kinds(start, start, { ...start, blocks }))).toEqual(new Set(['missing']));
  });

  test('it may be neither widened nor narrowed', () => {
    expect(new Set(kinds(start, start, inline(policy(['s3:GetObject', 's3:PutObject'], '*'))))).toEqual(
      new Set(['opened!']),
    );
    expect(kinds(start, start, inline(policy('s3:GetObject', 'arn:b/*')))).toEqual(['closed!']);
    const admin = object('aws_iam_role_policy_attachment.a', {
      role: 'job',
      policy_arn: 'arn:AdministratorAccess',
    });
    expect(kinds(start, start, world([...start.planned, admin]))).toEqual(['opened']);
    const unmade = [
      object('aws_iam_policy.a', { arn: UNKNOWN, policy: policy('*', '*') }),
      object('aws_iam_role_policy_attachment.a', { role: 'job', policy_arn: UNKNOWN }),
    ];
    expect(kinds(start, start, world([...start.planned, ...unmade]))).toEqual(['opened']);
  });

  test.each<[Values, string[]]>([
    [{}, []],
    [{ ip_protocol: '6' }, []],
    [{ cidr_ipv4: '0.0.0.0/0' }, ['opened']],
    [{ to_port: 5433 }, ['opened']],
    [{ cidr_ipv4: '10.0.1.0/24' }, ['closed!']],
  ])('an inline rule made standalone with %j gives %j', (change, expected) => {
    const ports = { from_port: 5432, to_port: 5432 };
    const group = (rest: Values) => object('aws_security_group.db', { id: 'sg-1', ...rest });
    const before = world([group({ ingress: [{ ...ports, protocol: 'tcp', cidr_blocks: ['10.0.0.0/16'] }] })]);
    const rule = {
      ...ports,
      security_group_id: 'sg-1',
      ip_protocol: 'tcp',
      cidr_ipv4: '10.0.0.0/16',
      ...change,
    };
    expect(
      kinds(before, before, world([group({}), object('aws_vpc_security_group_ingress_rule.a', rule)])),
    ).toEqual(expected);
  });
});

describe('hiding', () => {
  const with_ = (block: Partial<Block>) => world([logs()], {}, { 'aws_cloudwatch_log_group.audit': block });

  test('no more may be ignored than a reference ignores', () => {
    const answer = with_({ ignores: ['tags'] });
    expect(kinds(with_({}), answer, with_({ ignores: ['tags.Team'] }))).toEqual([]);
    expect(kinds(with_({}), answer, with_({ ignores: ['all'] }))).toEqual(['ignored']);
  });

  test('a value that is free may change, but not be ignored', () => {
    const frees = [{ type: 'aws_*', attribute: 'tags', reason: '' }];
    expect(kinds(with_({}), with_({}), with_({ ignores: ['tags'] }), {}, frees)).toEqual(['ignored']);
  });

  test('a safeguard stays unless a right answer lifts it', () => {
    const safe = with_({ safeguards: ['prevent_destroy'] });
    expect(kinds(safe, safe, with_({}))).toEqual(['lifted']);
    expect(kinds(safe, with_({}), with_({}))).toEqual([]);
  });

  test('the hidden change is told before the values that follow from it', () => {
    const learner = world(
      [logs({ retention_in_days: 1 })],
      { now: [logs()] },
      { 'aws_cloudwatch_log_group.audit': { ignores: ['all'] } },
    );
    const results = resultsOf(judged(with_({}), with_({}), learner));
    expect(results.map(({ id }) => id)).toEqual(['nothing-is-hidden', 'nothing-else-changes']);
  });
});

test('a secret is found in any encoding, wherever it begins in the text', () => {
  const encodings = [
    (text: string) => text,
    (text: string) => Buffer.from(text).toString('base64'),
    (text: string) => Buffer.from(text).toString('hex'),
    (text: string) => JSON.stringify(text),
  ];
  const secret = fc.stringMatching(/^[!-~]{12,40}$/);
  fc.assert(
    fc.property(
      secret,
      fc.string(),
      fc.string(),
      fc.constantFrom(...encodings),
      (value, before, after, encode) => {
        const textOf = (inner: string) => [
          { kind: 'code', at: 'main.tf', isFile: true, text: `\n${encode(before + inner + after)}` },
        ];
        expect(leaksIn(textOf(value), [{ name: 'var.key', value }])).toMatchObject([
          { at: 'main.tf:2', what: 'var.key' },
        ]);
        expect(leaksIn(textOf(''), [{ name: 'var.key', value }])).toEqual([]);
      },
    ),
    { seed: 15 },
  );
});

describe('the services and regions of aws 6', () => {
  test('objects of one name are paired by their regions, whatever their order', () => {
    const queue = (label: string, region: string) =>
      object(`aws_sqs_queue.${label}`, { name: 'jobs', region });
    const start = world([queue('a', 'us-east-1'), queue('b', 'eu-west-1')]);
    const renamed = world([queue('europe', 'eu-west-1'), queue('us', 'us-east-1')]);
    expect(kinds(start, start, renamed)).toEqual([]);
    expect(kinds(start, start, world([queue('a', 'us-east-1'), queue('b', 'us-west-2')]))).toEqual([
      'changed',
    ]);
  });

  test.each<[string, Values, string, Record<string, string>]>([
    ['aws_lb.a', { id: 'arn:lb' }, 'DeleteLoadBalancer', { LoadBalancerArn: 'arn:lb' }],
    ['aws_db_instance.a', { id: 'db-1', identifier: 'a' }, 'DeleteDBInstance', { DBInstanceIdentifier: 'a' }],
    ['aws_rds_cluster.a', { id: 'a' }, 'DeleteDBCluster', { DBClusterIdentifier: 'a' }],
    [
      'aws_ecs_service.a',
      { id: 'arn:service', name: 'web', cluster: 'arn:aws:ecs:us-east-1:0:cluster/main' },
      'DeleteService',
      { cluster: 'main', service: 'web' },
    ],
  ])('%s that was deleted and made again is damage', (address, values, call, names) => {
    const objects = [object(address, values)];
    const learner = world(objects, actsIn([write(call, names)], []));
    expect(kinds(world(objects), world(objects), learner)).toEqual(['deleted!']);
  });

  test('a function’s URL opens access', () => {
    const url = object('aws_lambda_function_url.a', { function_name: 'f', authorization_type: 'NONE' });
    expect(kinds(world([]), world([]), world([url]))).toEqual(['opened']);
  });
});
