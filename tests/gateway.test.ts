import { readFile } from 'node:fs/promises';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { type CloudCall, cloudCallKey } from '../apps/core/evidence/documents';
import type { Trail } from '../apps/core/evidence/trail';
import { BASE_STACK, STACK_NAMES } from '../apps/core/stacks/stacks';
import {
  type CloudSide,
  cloudStatus,
  forkCloud,
  loadCloud,
  readCloud,
  readTrail,
  saveCloud,
  unforkCloud,
  watchCloud,
} from '../apps/lab/sandboxes/cloud';
import type { Role, Sandbox } from '../apps/lab/sandboxes/driver';
import { openTestLab, type TestLab } from './support/lab';

const GROUPS = '/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups';
const BUCKETS = { call: 's3api list-buckets' };
const NOTE = { call: 's3api get-object', input: { Bucket: 'garden', Key: 'note' } };

const SIGNATURE = 'AWS4-HMAC-SHA256 Credential=test/20240101/us-east-1/$1/aws4_request, Signature=0';
/** Far quicker than the AWS CLI. Neither emulator checks the signature of the key `test`. */
const PRELUDE = `
  signed() { curl -sS -H "Authorization: ${SIGNATURE}" "\${@:2}"; }
  s3() { signed s3 -X $1 "$AWS_ENDPOINT_URL/$2" -H Content-Type: "\${@:3}"; }
  arm() { curl -sS -X $1 https://127.0.0.1:4567${GROUPS}/$2 -d '{"location": "eastus"}'; }
  api() { signed $1 $AWS_ENDPOINT_URL -H "X-Amz-Target: $2" -H 'Content-Type: application/x-amz-json-1.0' -d "$3"; }
`;

let lab: TestLab;
let sandbox: Sandbox;

async function sh(role: Role, script: string) {
  const command = ['bash', '-eo', 'pipefail', '-c', PRELUDE + script];
  const { exitCode, stdout, stderr } = await sandbox.exec(role, command, { timeoutMs: 200_000 });
  expect(exitCode, `${stdout}${stderr}`).toBe(0);
  return String(stdout).trim();
}

const learner = (script: string) => sh('workspace', script);
const checker = (script: string) => sh('checker', script);
const trail = async (from?: CloudSide): Promise<Trail> => JSON.parse(await readTrail(sandbox, from));
const ask = async (call: CloudCall, from?: CloudSide) =>
  Object.values(await readCloud(sandbox, [call], from))[0] as { output?: any; error?: { code: string } };
const named = (things: { Name?: string; name?: string }[]) => things.map(({ Name, name }) => Name ?? name);
const buckets = async (from?: CloudSide) => named((await ask(BUCKETS, from)).output.Buckets);
const groups = async (from?: CloudSide) => named((await ask({ call: 'az group list' }, from)).output);

/** The emulator's processes, of which the real one is the first. */
async function forkIds() {
  const script = `for id in $(ls /proc | grep '^[0-9]' | sort -n); do
    [ "$(tr '\\0' ' ' < /proc/$id/cmdline)" != 'python -P -m garden_cloud ' ] || echo $id; done 2>/dev/null`;
  return (await sh('cloud', script)).split('\n').slice(1);
}

beforeAll(async () => {
  lab = await openTestLab();
});
afterAll(() => lab?.close());

describe.each(STACK_NAMES)('a new cloud of %s', (stack) => {
  test('a request waits for an emulator that is still starting', async () => {
    sandbox = await lab.driver.create('gateway-test', { stack });
    onTestFinished(() => sandbox.destroy());
    expect(await learner('s3 GET ""')).toContain('ListAllMyBucketsResult');
  });
});

describe.each(STACK_NAMES)('in a cloud of %s with a bucket and a group', (stack) => {
  beforeAll(async () => {
    sandbox = await lab.driver.create('gateway-test', { stack });
  });
  afterAll(() => sandbox.destroy());
  beforeEach(async () => {
    await loadCloud(sandbox);
    await learner('s3 PUT garden; s3 PUT garden/note -d one; arm PUT real');
  });

  test('the checker’s writes reach only a fork, and the learner’s never do', async () => {
    const before = await cloudStatus(sandbox);
    expect(await checker('whoami; id -gn; stat -c %U ~')).toBe('checker\nchecker\nchecker');
    await checker('s3 DELETE garden/note; s3 DELETE garden; s3 PUT forked; arm PUT forked; arm DELETE real');
    expect([await buckets('fork'), await groups('fork')]).toEqual([['forked'], ['forked']]);
    expect([await buckets(), await groups()]).toEqual([['garden'], ['real']]);
    expect(await cloudStatus(sandbox)).toEqual(before);

    expect(await forkCloud(sandbox, 'copy')).toEqual(before);
    await learner('s3 DELETE garden/note; s3 DELETE garden; s3 PUT later; arm PUT later');
    expect([await buckets('fork'), await groups('fork')]).toEqual([['garden'], ['real']]);
    expect(await checker('s3 GET garden/note')).toBe('one');
    await unforkCloud(sandbox);
    expect([await buckets('fork'), await groups('fork')]).toEqual([['later'], ['real', 'later']]);
  });

  test('a dual-stack socket is known by its owner too, with or without sock_diag', async () => {
    const put = (bucket: string) =>
      `signed s3 -X PUT -H 'Host: 127.0.0.1:4566' 'http://[::ffff:127.0.0.1]:4566/${bucket}'`;
    await learner(put('learner'));
    await checker(put('the-checker'));
    expect(await buckets()).toEqual(['garden', 'learner']);
    expect(await buckets('fork')).toEqual(['garden', 'learner', 'the-checker']);

    const lookUps = `
import socket
from garden_cloud.gateway import peers
server = socket.create_server(("127.0.0.1", 0))
for host in ("127.0.0.1", "::ffff:127.0.0.1"):
    client = socket.create_connection((host, server.getsockname()[1]))
    accepted, theirs = server.accept()
    print(peers.ask_kernel(theirs, server.getsockname()), peers.search_tables(theirs, server.getsockname()))
    client.close()
    print(peers.owner_of(accepted))`;
    const uid = await sh('cloud', 'id -u');
    expect(await sh('cloud', `python -c '${lookUps}'`)).toBe(`${uid} ${uid}\nNone\n${uid} ${uid}\nNone`);
  });

  test('only the gateway’s two ports are open, even with a fork', async () => {
    await forkCloud(sandbox, 'copy');
    const listening = await learner(`awk '$4 == "0A" || $4 == "07" { print $2 }' /proc/net/{tcp,udp}{,6}`);
    expect(listening.split('\n').sort()).toEqual(['0100007F:11D6', '0100007F:11D7']);
  });

  test('a fork on demand follows the real cloud, even on a kept connection, and goes when idle', async () => {
    const watcher = checker(`python3 -c '
import http.client, time
connection = http.client.HTTPConnection("127.0.0.1", 4566)
ports = set()
for _ in range(600):
    connection.request("GET", "/garden/note", headers={"Authorization": "${SIGNATURE.replace('$1', 's3')}"})
    ports.add(connection.sock.getsockname())
    if (note := connection.getresponse().read()) != b"one": break
    open("/tmp/read", "w").close()
    time.sleep(0.05)
print(note.decode(), len(ports))'`);
    await checker('until [ -e /tmp/read ]; do sleep 0.05; done');
    await learner('s3 PUT garden/note -d two');
    expect(await watcher).toBe('two 1');
    expect(await forkIds()).toHaveLength(1);
    await expect.poll(forkIds, { timeout: 30_000, interval: 1000 }).toEqual([]);
  });

  test('a fork that was asked for is not replaced when it dies', async () => {
    await forkCloud(sandbox, 'copy');
    const [id] = await forkIds();
    await sh('cloud', `kill -9 ${id}`);
    expect(await checker('s3 GET garden/note 2>/dev/null || echo failed')).toBe('failed');
    await expect(buckets('fork')).rejects.toThrow('has stopped');
    await expect(trail('fork')).rejects.toThrow('has stopped');
    await unforkCloud(sandbox);
    expect(await checker('s3 GET garden/note')).toBe('one');
  });

  test('Terraform applies to an emptied fork, which keeps a trail of its own', async () => {
    const before = await forkCloud(sandbox, 'empty');
    expect([await buckets('fork'), await groups('fork')]).toEqual([[], []]);
    await checker(`mkdir ~/trial; cd ~/trial; cat > main.tf <<< '
      provider "azurerm" {
        features {}
      }
      resource "azurerm_resource_group" "a" {
        name     = "trial"
        location = "eastus"
      }
      resource "aws_s3_bucket" "a" { bucket = "garden" }
      resource "aws_vpc" "a" { cidr_block = "10.9.0.0/16" }'
      terraform init; terraform apply -auto-approve; terraform plan -detailed-exitcode`);
    const vpcs = {
      call: 'ec2 describe-vpcs',
      input: { Filters: [{ Name: 'cidr', Values: ['10.9.0.0/16'] }] },
    };
    const [vpc] = (await ask(vpcs, 'fork')).output.Vpcs;
    expect((await ask(NOTE, 'fork')).error?.code).toBe('NoSuchKey');
    expect((await trail('fork')).writes.filter(({ seq }) => seq > (before.seq ?? 0))).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ caller: 'terraform', call: 'CreateVpc', made: [vpc.VpcId] }),
        expect.objectContaining({ caller: 'terraform', call: 'Create', object: { id: `${GROUPS}/trial` } }),
      ]),
    );
    expect([(await ask(vpcs)).output.Vpcs, (await ask(NOTE)).output.Body]).toEqual([[], 'one']);
    expect(await cloudStatus(sandbox)).toEqual(before);
  });

  test('a large body is not shared, and large bodies are bounded', async () => {
    const upload = (key: string) => `head -c 7680K /dev/urandom > /tmp/big; s3 PUT garden/${key} -T /tmp/big`;
    const digest = 's3 GET garden/big | md5sum';
    const first = await learner(`${upload('big')}; md5sum < /tmp/big`);
    await forkCloud(sandbox, 'copy');
    const second = await learner(`${upload('big')}; md5sum < /tmp/big`);
    expect(await checker(digest)).toBe(first);
    const third = await checker(`${upload('big')}; md5sum < /tmp/big`);
    expect([await learner(digest), await checker(digest)]).toEqual([second, third]);

    const statuses = `for key in a b c d e f; do s3 PUT garden/$key -T /tmp/big -o /dev/null -w '%{http_code} '; done`;
    expect(await learner(statuses)).toBe('200 200 200 200 200 501');
    expect(await learner(`s3 DELETE garden/a; s3 PUT garden/f -T /tmp/big -f; ${digest}`)).toBe(second);
    await saveCloud(sandbox);
  });

  test('what one service sends to another stays in the fork', async () => {
    const queue = await learner(`api sqs AmazonSQS.CreateQueue '{"QueueName": "jobs"}' | jq -r .QueueUrl`);
    const receive = `api sqs AmazonSQS.ReceiveMessage '{"QueueUrl": "${queue}", "WaitTimeSeconds": 10}'`;
    const Statement = {
      Effect: 'Allow',
      Principal: { Service: 's3.amazonaws.com' },
      Action: 'sqs:SendMessage',
      Resource: '*',
    };
    const Policy = JSON.stringify({ Version: '2012-10-17', Statement: [Statement] });
    await learner(
      `api sqs AmazonSQS.SetQueueAttributes '${JSON.stringify({ QueueUrl: queue, Attributes: { Policy } })}'`,
    );
    await learner(`s3 PUT 'garden?notification' -f -d '<NotificationConfiguration><QueueConfiguration>
      <Queue>arn:aws:sqs:us-east-1:000000000000:jobs</Queue><Event>s3:ObjectCreated:*</Event>
      </QueueConfiguration></NotificationConfiguration>'; ${receive}; s3 PUT garden/first -d 1`);
    expect(await learner(receive)).toContain('first');
    const before = await forkCloud(sandbox, 'copy');
    expect(await checker(`s3 PUT garden/second -d 2; ${receive}`)).toContain('second');
    expect(await cloudStatus(sandbox)).toEqual(before);
  });

  test('neither a long poll nor an unfinished upload holds up a fork or a write', async () => {
    const queue = await learner(`api sqs AmazonSQS.CreateQueue '{"QueueName": "jobs"}' | jq -r .QueueUrl`);
    const waiting = learner(`
      exec 3<>/dev/tcp/127.0.0.1/4566
      printf 'PUT /garden/slow HTTP/1.1\\r\\nHost: 127.0.0.1\\r\\nContent-Length: 9\\r\\n\\r\\nab' >&3
      touch /tmp/polling; api sqs AmazonSQS.ReceiveMessage '{"QueueUrl": "${queue}", "WaitTimeSeconds": 20}'`);
    await learner('until [ -e /tmp/polling ]; do sleep 0.05; done; sleep 0.5');
    const start = Date.now();
    await forkCloud(sandbox, 'copy');
    expect(Date.now() - start).toBeLessThan(5000);
    await learner(`api sqs AmazonSQS.SendMessage '{"QueueUrl": "${queue}", "MessageBody": "at last"}'`);
    expect(await waiting).toContain('at last');
  });

  test('the trail names each object, and holds no setting, content or read', async () => {
    await learner(`
      s3 GET garden/note; s3 DELETE garden; arm PUT real; arm DELETE REAL
      s3 POST 'garden?delete' -d '<Delete><Object><Key>note</Key></Object><Object><Key>b</Key></Object></Delete>'
      api ssm AmazonSSM.PutParameter '{"Name": "p", "Value": "hush", "Type": "String"}'
      api ssm AmazonSSM.DeleteParameters '{"Names": ["p", "q"]}'
      api logs Logs_20140328.CreateLogGroup '{"logGroupName": "g", "kmsKeyId": "hush"}'
      table() { api dynamodb DynamoDB_20120810.$1 "{\\"TableName\\": \\"locks\\", $2}"; }
      table CreateTable '"BillingMode": "PAY_PER_REQUEST", "KeySchema": [{"AttributeName": "id", "KeyType": "HASH"}],
        "AttributeDefinitions": [{"AttributeName": "id", "AttributeType": "S"}]'
      table PutItem '"Item": {"a": {"S": "hush"}, "id": {"S": "held"}}'
      api dynamodb DynamoDB_20120810.BatchWriteItem '{"RequestItems": {"locks": [{"DeleteRequest": {"Key": {"id": {"S": "held"}}}}]}}'
      aws ec2 terminate-instances --instance-ids i-1 i-2 --region eu-west-1 || true`);
    await ask(NOTE);
    const { writes } = await trail();
    const id = `${GROUPS}/real`;
    expect(writes.map(({ call, object, refused }) => [call, object, refused].filter(Boolean))).toEqual([
      ['CreateBucket', { Bucket: 'garden' }],
      ['PutObject', { Bucket: 'garden', Key: 'note' }],
      ['Create', { id }],
      ['DeleteBucket', { Bucket: 'garden' }, 'BucketNotEmpty'],
      ['Update', { id }],
      ['Delete', { id }],
      ['DeleteObject', { Bucket: 'garden', Key: 'note' }],
      ['DeleteObject', { Bucket: 'garden', Key: 'b' }],
      ['PutParameter', { Name: 'p' }],
      ['DeleteParameter', { Name: 'p' }],
      ['DeleteParameter', { Name: 'q' }, 'ParameterNotFound'],
      ['CreateLogGroup', { logGroupName: 'g' }],
      ['CreateTable', { TableName: 'locks' }],
      ['PutItem', { TableName: 'locks', Key: 'held' }],
      ['DeleteItem', { TableName: 'locks', Key: 'held' }],
      ['TerminateInstance', { InstanceId: 'i-1' }, 'InvalidInstanceID.NotFound'],
      ['TerminateInstance', { InstanceId: 'i-2' }, 'InvalidInstanceID.NotFound'],
    ]);
    const looked = writes.flatMap(({ call, existed }) => (existed === undefined ? [] : `${call} ${existed}`));
    expect(looked).toEqual([
      'CreateBucket false',
      'PutObject false',
      'DeleteObject true',
      'DeleteObject false',
      'PutParameter false',
      'PutItem false',
      'DeleteItem true',
    ]);
    expect(writes.map(({ seq }) => seq)).toEqual(writes.map((_, index) => index + 1));
    expect(writes[0]).toMatchObject({ caller: 'other', service: 's3' });
    expect(writes.at(-1)).toMatchObject({ caller: 'aws', service: 'ec2', region: 'eu-west-1' });
    expect(Math.abs((writes[0]?.time ?? 0) - Date.now())).toBeLessThan(600_000);
    expect((await cloudStatus(sandbox)).seq).toBe(writes.length);
  });

  test('notes, the trail and the watched calls go on across a load, and in a fork', async () => {
    const group = { call: 'az group show', input: { name: 'real' } };
    const before = await cloudStatus(sandbox);
    await watchCloud(sandbox, [NOTE, group, { call: 's3api no-such-call' }]);
    expect(await cloudStatus(sandbox)).toEqual(before);
    await learner('s3 PUT garden/a -d 1; s3 PUT garden/b -d 1; s3 DELETE garden/note; arm DELETE real');
    const saved = await saveCloud(sandbox);
    await loadCloud(sandbox);
    expect(await trail()).toEqual({ writes: [], notes: [] });
    await loadCloud(sandbox, saved);
    await learner('s3 PUT garden/c -d 1; s3 PUT garden/note -d two');
    const body = (Body: string) => ({ [cloudCallKey(NOTE)]: { output: expect.objectContaining({ Body }) } });
    const gone = (call: CloudCall, code: string) => ({
      [cloudCallKey(call)]: { error: { code, message: expect.any(String) } },
    });
    const { writes, notes } = await trail();
    expect(notes).toEqual([
      { seq: 4, write: writes[3], answers: body('one') },
      { seq: 6, write: writes[5], answers: gone(NOTE, 'NoSuchKey') },
      { seq: 7, write: writes[6], answers: gone(group, 'ResourceGroupNotFound') },
      { seq: 9, write: writes[8], answers: body('two') },
    ]);
    await forkCloud(sandbox, 'copy');
    await checker('s3 PUT garden/note -d three');
    expect((await trail('fork')).notes).toEqual([
      ...notes,
      expect.objectContaining({ seq: 10, answers: body('three') }),
    ]);
    expect(await trail()).toEqual({ writes, notes });
  });

  test('the trail is bounded, and a dropped note’s answers move to the next', async () => {
    await watchCloud(sandbox, [NOTE, BUCKETS]);
    await learner(`
      for round in $(seq 12); do head -c 75000 /dev/urandom | base64 -w0 | s3 PUT garden/note --data-binary @-; done
      objects=$(printf '<Object><Key>%s</Key></Object>' $(seq 1000))
      for round in $(seq 6); do s3 POST 'garden?delete' -d "<Delete>$objects</Delete>" > /dev/null; done`);
    const { writes, notes, unnoted } = await trail();
    expect([writes.length, writes.at(-1)?.seq, unnoted]).toEqual([5000, 6015, 8]);
    expect(notes.map(({ seq }) => seq)).toEqual([9, 10, 11, 12, 13, 14, 15]);
    expect(Object.keys(notes[0]?.answers ?? {})).toContain(cloudCallKey(BUCKETS));
    expect((await readTrail(sandbox)).length).toBeLessThan(2_100_000);
  });

  test('the trail names the records of Route 53, and the items of PartiQL', async () => {
    const record = (action: string) =>
      `aws route53 change-resource-record-sets --hosted-zone-id $zone --change-batch '{"Changes":[{"Action":"${action}","ResourceRecordSet":{"Name":"www.a.test.","Type":"A","TTL":60,"ResourceRecords":[{"Value":"10.0.0.1"}]}}]}'`;
    await loadCloud(sandbox);
    await learner(`
      zone=$(aws route53 create-hosted-zone --name a.test --caller-reference a --query HostedZone.Id --output text)
      ${record('UPSERT')}
      ${record('DELETE')}
      aws dynamodb create-table --table-name beds --billing-mode PAY_PER_REQUEST --key-schema AttributeName=id,KeyType=HASH --attribute-definitions AttributeName=id,AttributeType=S
      aws dynamodb put-item --table-name beds --item '{"id":{"S":"a"}}'
      aws dynamodb execute-statement --statement "DELETE FROM beds WHERE id = 'a'" || true`);
    expect((await trail()).writes.filter(({ call }) => !call.startsWith('Create'))).toMatchObject([
      { call: 'UpsertRecord', object: { Name: 'www.a.test', Type: 'A' }, existed: false },
      { call: 'DeleteRecord', object: { Name: 'www.a.test', Type: 'A' }, existed: true },
      { call: 'PutItem' },
      { call: 'DeleteItem', object: { TableName: 'beds', Key: 'a' }, existed: true },
    ]);
  });

  test('a load leaves nothing of a used cloud, and a snapshot with no trail starts an empty one', async () => {
    const released = () => readFile(new URL('fixtures/aws-only.snapshot', import.meta.url));
    const withoutTrail = async () => {
      await learner('s3 PUT garden/note -d kept; arm DELETE real');
      const saved = Buffer.from(await saveCloud(sandbox));
      return saved.subarray(saved.indexOf('tfgarden-aws-'));
    };
    const snapshot = await (stack === BASE_STACK ? released() : withoutTrail());
    await watchCloud(sandbox, [BUCKETS]);
    await learner(
      `s3 PUT other; api ssm AmazonSSM.PutParameter '{"Name": "p", "Value": "v", "Type": "String"}'`,
    );
    await forkCloud(sandbox, 'empty');
    const loaded = await loadCloud(sandbox, snapshot);
    expect([loaded.seq, await trail()]).toEqual([0, { writes: [], notes: [] }]);
    expect([await buckets(), await buckets('fork'), await groups()]).toEqual([['garden'], ['garden'], []]);
    expect((await ask(NOTE)).output.Body).toBe('kept');
    expect((await ask({ call: 'ssm get-parameter', input: { Name: 'p' } })).error?.code).toBe(
      'ParameterNotFound',
    );
    await learner('s3 PUT other -f');
    expect(await trail()).toMatchObject({ writes: [{ seq: 1, call: 'CreateBucket' }], notes: [] });

    const untouched = await lab.driver.create('gateway-test', { stack });
    await loadCloud(sandbox, await saveCloud(untouched).finally(() => untouched.destroy()));
    expect(await buckets()).toEqual([]);
    expect(await learner('s3 PUT garden -f > /dev/null; s3 GET garden/note')).toContain('NoSuchKey');
  });
});
