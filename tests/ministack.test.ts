/** What the MiniStack adapter adds to the gateway's contract, which gateway.test.ts holds both stacks to. */
import { readFile } from 'node:fs/promises';
import { deflateSync } from 'node:zlib';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import type { Trail } from '../apps/core/evidence/trail';
import {
  cloudStatus,
  loadCloud,
  readCloud,
  readTrail,
  saveCloud,
  UnloadableCloud,
} from '../apps/lab/sandboxes/cloud';
import type { Sandbox } from '../apps/lab/sandboxes/driver';
import { outputOf } from '../apps/lab/sandboxes/exec';
import { openTestLab, type TestLab } from './support/lab';

/** The cloud container has the learner's user and today's botocore, and one process makes many calls quickly. */
const PRELUDE = `
import functools, http.client, io, json, os, zipfile
import botocore.config, botocore.exceptions, botocore.session
session = botocore.session.get_session()
session.set_credentials("test", "test")
once = botocore.config.Config(retries={"total_max_attempts": 1})
@functools.cache
def aws(service): return session.create_client(service, "us-east-1", endpoint_url="http://127.0.0.1:4566", config=once)
def refusal(call, **given):
    try: call(**given)
    except botocore.exceptions.ClientError as error: return error.response["Error"]["Code"]
def send(service, method, path, body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", 4566)
    signature = {"Authorization": f"AWS4-HMAC-SHA256 Credential=test/20240101/us-east-1/{service}/aws4_request"}
    connection.request(method, path, body, (signature if service else {}) | {name.replace("_", "-"): value for name, value in headers.items()})
    reply = connection.getresponse()
    return reply.status, reply.read().decode(errors="replace")
def role(*services):
    statement = {"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": [f"{name}.amazonaws.com" for name in services]}}
    policy = json.dumps({"Version": "2012-10-17", "Statement": [statement]})
    return aws("iam").create_role(RoleName="job", AssumeRolePolicyDocument=policy)["Role"]["Arn"]
def function(arn):
    code = io.BytesIO()
    with zipfile.ZipFile(code, "w") as archive: archive.writestr("job.py", "open('/tmp/ran', 'w')\\ndef run(*_): pass")
    return aws("lambda").create_function(FunctionName="job", Runtime="python3.12", Role=arn, Handler="job.run", Code={"ZipFile": code.getvalue()})["FunctionArn"]
def show(*values): print(json.dumps(values))
`;
const stack = 'terraform-1.15';

let lab: TestLab;
let sandbox: Sandbox;

const python = async (script: string, inside = sandbox) =>
  String(
    await outputOf(inside, 'cloud', ['python', '-'], { stdin: Buffer.from(script), timeoutMs: 200_000 }),
  );
const shown = async (script: string, inside = sandbox) => JSON.parse(await python(PRELUDE + script, inside));

beforeAll(async () => {
  lab = await openTestLab();
  sandbox = await lab.driver.create('ministack-test', { stack });
});
beforeEach(async () => void (await loadCloud(sandbox)));
afterAll(() => lab?.close());

test('every operation on offer is known, with its parameters, in each protocol that it takes', async () => {
  const script = await readFile(new URL('fixtures/every-operation.py', import.meta.url), 'utf8');
  const lines = (await python(script)).trim().split('\n');
  expect(Number(lines.pop())).toBeGreaterThan(3000);
  // Each pair is the same on the wire.
  expect(lines).toEqual([
    's3 GetBucketLifecycle is taken for s3 GetBucketLifecycleConfiguration',
    's3 GetBucketNotification is taken for s3 GetBucketNotificationConfiguration',
    's3 ListDirectoryBuckets is taken for s3 ListBuckets',
    's3 PutBucketLifecycle is taken for s3 PutBucketLifecycleConfiguration',
    's3 PutBucketNotification is taken for s3 PutBucketNotificationConfiguration',
  ]);
});

test('the trail names what the newer services make and refuse', async () => {
  const [vpc, arn] = await shown(`
import cbor2
vpc = aws("ec2").create_vpc(CidrBlock="10.0.0.0/16")["Vpc"]["VpcId"]
arn = function(role("lambda"))
refusal(aws("eks").delete_cluster, name="none")
aws("ecs").create_cluster(clusterName="web")
aws("ecs").delete_cluster(cluster="web")
alarm = dict(AlarmName="high", MetricName="m", Namespace="n", Period=60, EvaluationPeriods=1, Threshold=1.0, Statistic="Sum", ComparisonOperator="GreaterThanThreshold")
send("monitoring", "POST", "/service/GraniteServiceVersion20100801/operation/PutMetricAlarm", cbor2.dumps(alarm), smithy_protocol="rpc-v2-cbor", content_type="application/cbor")
aws("cloudwatch").delete_alarms(AlarmNames=["high"])
send("s3", "PUT", "/", Host="hosted.localhost:4566")
send("s3", "PUT", "/a%20b", b"\\xff", Host="hosted.localhost:4566")
show(vpc, arn)`);
  expect((JSON.parse(await readTrail(sandbox)) as Trail).writes).toMatchObject([
    { service: 'ec2', call: 'CreateVpc', made: [vpc] },
    { service: 'iam', call: 'CreateRole', object: { RoleName: 'job' } },
    { service: 'lambda', call: 'CreateFunction', object: { FunctionName: 'job' }, made: [arn] },
    { service: 'eks', call: 'DeleteCluster', object: { name: 'none' }, refused: 'ResourceNotFoundException' },
    { service: 'ecs', call: 'CreateCluster', object: { clusterName: 'web' } },
    { service: 'ecs', call: 'DeleteCluster', object: { cluster: 'web' } },
    { service: 'cloudwatch', call: 'PutMetricAlarm', object: { AlarmName: 'high' } },
    { service: 'cloudwatch', call: 'DeleteAlarm', object: { AlarmName: 'high' } },
    { service: 's3', call: 'CreateBucket', object: { Bucket: 'hosted' }, existed: false },
    { service: 's3', call: 'PutObject', object: { Bucket: 'hosted', Key: 'a b' }, existed: false },
  ]);
});

test('the reader gives policies as documents, and says which are attached', async () => {
  const document = { Version: '2012-10-17', Statement: [{ Effect: 'Allow', Action: 's3:*', Resource: '*' }] };
  await shown(`
role("lambda")
made = [aws("iam").create_policy(PolicyName=name, PolicyDocument='${JSON.stringify(document)}') for name in "ab"]
aws("iam").attach_role_policy(RoleName="job", PolicyArn=made[0]["Policy"]["Arn"])
show()`);
  const answers = await readCloud(sandbox, [{ call: 'iam get-account-authorization-details' }]);
  const Policies = [1, 0].map((AttachmentCount) => ({
    AttachmentCount,
    PolicyVersionList: [{ Document: document }],
  }));
  expect(Object.values(answers)).toMatchObject([{ output: { Policies } }]);
});

test('a snapshot keeps contents, versions and keys, in another sandbox that was in use', async () => {
  const [old, key, signature] = await shown(`
s3 = aws("s3")
s3.create_bucket(Bucket="kept")
s3.put_bucket_versioning(Bucket="kept", VersioningConfiguration={"Status": "Enabled"})
old = s3.put_object(Bucket="kept", Key="a", Body=b"old\\xff")["VersionId"]
s3.put_object(Bucket="kept", Key="a", Body=b"new")
key = aws("kms").create_key(KeySpec="ECC_NIST_P256", KeyUsage="SIGN_VERIFY")["KeyMetadata"]["KeyId"]
signature = aws("kms").sign(KeyId=key, Message=b"m", SigningAlgorithm="ECDSA_SHA_256")["Signature"]
aws("sqs").send_message(QueueUrl=aws("sqs").create_queue(QueueName="jobs")["QueueUrl"], MessageBody="waiting")
function(role("lambda"))
show(old, key, signature.hex())`);
  const other = await lab.driver.create('ministack-test', { stack });
  onTestFinished(() => other.destroy());
  await shown('aws("ssm").put_parameter(Name="p", Value="v", Type="String"); show()', other);
  await loadCloud(other, await saveCloud(sandbox));
  const found = await shown(
    `
read = lambda **version: aws("s3").get_object(Bucket="kept", Key="a", **version)["Body"].read().decode("latin-1")
queue = aws("sqs").get_queue_url(QueueName="jobs")["QueueUrl"]
show(read(VersionId="${old}"), read(),
  aws("kms").verify(KeyId="${key}", Message=b"m", Signature=bytes.fromhex("${signature}"), SigningAlgorithm="ECDSA_SHA_256")["SignatureValid"],
  aws("sqs").receive_message(QueueUrl=queue)["Messages"][0]["Body"],
  aws("lambda").get_function_configuration(FunctionName="job")["State"],
  refusal(aws("ssm").get_parameter, Name="p"))`,
    other,
  );
  expect(found).toEqual(['oldÿ', 'new', true, 'waiting', 'Active', 'ParameterNotFound']);
});

test('a snapshot that is cut short, corrupt or of the other stack is refused, and changes nothing', async () => {
  await shown('aws("s3").create_bucket(Bucket="kept"); show()');
  const [before, saved] = [await cloudStatus(sandbox), Buffer.from(await saveCloud(sandbox))];
  const start = saved.indexOf('tfgarden-aws-');
  const header = saved.subarray(start, saved.indexOf('\n', start) + 1);
  const bad = [
    saved.subarray(0, -20),
    Buffer.concat([header, deflateSync('no pickle')]),
    await readFile(new URL('fixtures/aws-only.snapshot', import.meta.url)),
  ];
  for (const snapshot of bad) await expect(loadCloud(sandbox, snapshot)).rejects.toThrow(UnloadableCloud);
  expect(await cloudStatus(sandbox)).toEqual(before);
  expect(Object.values(await readCloud(sandbox, [{ call: 's3api list-buckets' }]))).toMatchObject([
    { output: { Buckets: [{ Name: 'kept' }] } },
  ]);
});

test('nothing that is uploaded is run, directly or by another service', async () => {
  const found = await shown(`
arn = role("lambda", "states")
job = function(arn)
for service in ("s3", "sns", "secretsmanager"):
    aws("lambda").add_permission(FunctionName="job", StatementId=service, Action="lambda:InvokeFunction", Principal=f"{service}.amazonaws.com")
aws("s3").create_bucket(Bucket="inbox")
aws("s3").put_bucket_notification_configuration(Bucket="inbox", NotificationConfiguration={"LambdaFunctionConfigurations": [{"LambdaFunctionArn": job, "Events": ["s3:ObjectCreated:*"]}]})
aws("s3").put_object(Bucket="inbox", Key="a")
topic = aws("sns").create_topic(Name="news")["TopicArn"]
aws("sns").subscribe(TopicArn=topic, Protocol="lambda", Endpoint=job)
aws("sns").subscribe(TopicArn=topic, Protocol="http", Endpoint="http://127.0.0.1:4566/inbox/delivered")
aws("sns").publish(TopicArn=topic, Message="m")
aws("secretsmanager").create_secret(Name="key", SecretString="s")
refusal(aws("secretsmanager").rotate_secret, SecretId="key", RotationLambdaARN=job, RotationRules={"AutomaticallyAfterDays": 1})
definition = json.dumps({"StartAt": "A", "States": {"A": {"Type": "Task", "Resource": job, "End": True}}})
machine = aws("stepfunctions").create_state_machine(name="flow", definition=definition, roleArn=arn)["stateMachineArn"]
show(refusal(aws("lambda").invoke, FunctionName="job"), refusal(aws("stepfunctions").start_execution, stateMachineArn=machine), os.listdir("/tmp"))`);
  expect(found).toEqual(['OperationNotEmulated', 'OperationNotEmulated', []]);
});

test('the emulator itself can start no program or thread, make no connection and write no file', async () => {
  const printed = await python(`
import socket, threading
server = socket.create_server(("127.0.0.1", 0))
from garden_cloud.ministack import confinement, patching
import subprocess
for module in ("dynamodb", "scheduler"): patching.service_module(module)
patching.service_module("scheduler").start_scheduler()
print(threading.active_count())
confinement.in_call.set(True)
for attempt in (lambda: subprocess.run(["true"]), lambda: socket.socket().connect(server.getsockname()), lambda: socket.socket().bind(("127.0.0.1", 0)), lambda: open("/tmp/a", "w")):
    try: attempt()
    except OSError as error: print(type(error).__name__)`);
  expect(printed.trim().split('\n')).toEqual(['1', ...Array<string>(4).fill('PermissionError')]);
});

test('only the AWS APIs on offer are served, and a failure is not one that SDKs retry', async () => {
  const [lacking, ...statuses] = await shown(`
aws("s3").create_bucket(Bucket="kept")
form = {"content_type": "application/x-www-form-urlencoded"}
show([refusal(aws("glue").get_databases), refusal(aws("cloudformation").list_stacks), refusal(aws("mq").list_brokers), refusal(aws("elb").describe_load_balancers)],
  send("", "POST", "/_ministack/reset")[0],
  send("", "POST", "/%5Fministack/reset")[0],
  send("", "GET", "/health")[0],
  send("ecr", "GET", "/v2/")[0],
  send("iam", "POST", "/?Action=ListUsers", "Action=CreateUser&UserName=a", **form)[0],
  send("ssm", "POST", "/", "[]", X_Amz_Target="AmazonSSM.GetParameter")[0],
  send("s3", "HEAD", "/kept")[0])`);
  expect(lacking).toEqual(Array(4).fill('ServiceNotEmulated'));
  expect(statuses).toEqual([404, 404, 404, 400, 400, 501, 200]);
});
