import { randomBytes } from 'node:crypto';
import { mkdir, mkdtemp, rm, utimes, writeFile, chmod } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { omit } from 'es-toolkit';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CLOUD, COMMAND_LOG, HOME } from '../apps/core/sandbox-paths';
import { packageRoot } from '../apps/lab/host/installation';
import { DockerDriver } from '../apps/lab/sandboxes/docker/docker-driver';
import { connectEngine } from '../apps/lab/sandboxes/docker/engine';
import type { Engine } from '../apps/lab/sandboxes/docker/engine-client';
import { probeEngine } from '../apps/lab/sandboxes/docker/engine-probe';
import { ensureBase, flatten } from '../apps/lab/sandboxes/docker/image-base';
import { ensureImages, stacksBuilt } from '../apps/lab/sandboxes/docker/image-builder';
import { referenceOf, releaseTags, tagOf } from '../apps/lab/sandboxes/docker/image-tags';
import type { Sandbox } from '../apps/lab/sandboxes/driver';

const installations: string[] = [];
const sandboxes: Sandbox[] = [];
const folders: string[] = [];
let engine: Engine;
let driver: DockerDriver;

function newInstallation() {
  const installation = randomBytes(4).toString('hex');
  installations.push(installation);
  return installation;
}

async function newSandbox() {
  const sandbox = await driver.create('images-test');
  sandboxes.push(sandbox);
  await cloud(sandbox, 'status');
  return sandbox;
}

async function sh(sandbox: Sandbox, script: string) {
  const result = await sandbox.exec('workspace', ['bash', '-eo', 'pipefail', '-c', script], {
    timeoutMs: 200_000,
  });
  expect(result.exitCode, `${result.stdout}${result.stderr}`).toBe(0);
  return result.stdout.toString();
}

async function cloud(sandbox: Sandbox, operation: string, stdin?: Buffer | string) {
  const result = await sandbox.exec('cloud', [CLOUD, operation], { stdin, maxOutputBytes: 2 ** 24 });
  expect(result.exitCode, result.stderr).toBe(0);
  return result.stdout;
}

/** Less what even a read changes. */
const status = async (sandbox: Sandbox) =>
  omit(JSON.parse(String(await cloud(sandbox, 'status'))), ['unsavedCalls']);
const read = async (sandbox: Sandbox, ...calls: unknown[]) =>
  JSON.parse(String(await cloud(sandbox, 'read', JSON.stringify(calls))));

beforeAll(async () => {
  const onProgress = () => {};
  engine = await connectEngine({ onProgress });
  const installation = newInstallation();
  const images = await ensureImages({ docker: engine.docker, installation, packageRoot, onProgress });
  driver = new DockerDriver(engine.docker, installation, images);
});

afterAll(async () => {
  await Promise.all(sandboxes.map((sandbox) => sandbox.destroy()));
  for (const installation of installations) await releaseTags(engine.docker, installation);
  for (const folder of folders) await rm(folder, { recursive: true });
  await engine.release();
});

describe('workspace image', () => {
  let sandbox: Sandbox;
  beforeAll(async () => void (sandbox = await newSandbox()));

  test('has the pinned tools, and keeps Node off the path', async () => {
    const output = await sh(
      sandbox,
      `terraform version; tofu version; aws --version; whoami; git config user.name
       python3 -c 'print(len("сад"))'; echo 'digraph { a -> b }' | dot -Tsvg | grep -c '<svg'
       type jq vim nano less socat curl diff pgrep > /dev/null; type node 2> /dev/null || echo no node`,
    );
    expect(output).toMatch(/Terraform v1\.9\.8.*OpenTofu v1\.9\.1.*aws-cli\/2\.36\./s);
    expect(output).toContain('\nstudent\nStudent\n3\n1\nno node\n');
  });

  test('carries the licence of Terraform', async () => {
    const text = await sh(sandbox, 'cat /opt/tfgarden/conda/licenses/terraform-1.9.8-*/LICENSE');
    expect(text).toContain('Business Source License');
  });

  test.each(['terraform', 'tofu'])(
    '%s installs and runs providers offline, on a full /tmp',
    async (program) => {
      const output = await sh(
        sandbox,
        `mkdir ~/${program}; cd ~/${program}; trap 'rm /tmp/fill' EXIT; cat /dev/zero > /tmp/fill || true
       printf 'provider "%s" {}\\n' aws azurerm null local time tls random > main.tf
       ${program} init -no-color
       printf 'provider "%s" {}\\n' null local time tls > main.tf
       echo 'resource "random_id" "a" { byte_length = 2 }' >> main.tf
       ${program} apply -no-color -auto-approve
       .terraform/providers/*/hashicorp/azurerm/*/*/terraform-provider-* 2>&1 || true`,
      );
      expect(output.match(/^- Installed hashicorp\//gm)).toHaveLength(7);
      expect(output).toContain('Installed hashicorp/aws v5.70.0');
      expect(output).toContain('1 added');
      expect(output).toContain('This binary is a plugin');
    },
  );

  test('logs commands with their exact arguments, but not tab completion', async () => {
    const log = await sh(
      sandbox,
      `export TFGARDEN_COMMAND_LOG=${COMMAND_LOG}
       { answer why 'two words' '' $'a\\nб%s'; COMP_LINE='terraform pl' terraform; cd /tmp; jq -n 1; } > /dev/null
       cat ${COMMAND_LOG}`,
    );
    const time = expect.toSatisfy(
      (field) => /^@\d+$/.test(field) && Math.abs(field.slice(1) - Date.now()) < 600_000,
    );
    const records = [
      [time, '4', HOME, 'answer', 'why', 'two words', '', 'a\nб%s'],
      [time, '2', '/tmp', 'jq', '-n', '1'],
    ];
    expect(log.split('\0')).toEqual([...records.flat(), '']);
  });

  test('runs a command quietly when its log cannot be written', async () => {
    const script = 'for log in /dev/full /usr/no/log; do TFGARDEN_COMMAND_LOG=$log jq -n 1 2>&1; done';
    expect(await sh(sandbox, script)).toBe('1\n1\n');
  });

  test('serves only the AWS APIs that it emulates, and names one that it lacks', async () => {
    const before = await status(sandbox);
    const output = await sh(
      sandbox,
      `curl -s -w '%{http_code}\\n' -d '{"action":"kill"}' $AWS_ENDPOINT_URL/_localstack/health
       aws kinesis list-streams 2>&1 || true`,
    );
    expect(output).toMatch(/404.*does not emulate the AWS service "kinesis"/s);
    expect(await status(sandbox)).toEqual(before);
  });
});

describe('cloud image', () => {
  const PROJECT = `
    resource "aws_vpc" "a" { cidr_block = "10.0.0.0/16" }
    resource "aws_subnet" "a" {
      vpc_id     = aws_vpc.a.id
      cidr_block = "10.0.1.0/24"
    }
    resource "aws_ec2_transit_gateway" "a" {}
    resource "aws_ec2_transit_gateway_vpc_attachment" "a" {
      vpc_id             = aws_vpc.a.id
      subnet_ids         = [aws_subnet.a.id]
      transit_gateway_id = aws_ec2_transit_gateway.a.id
    }
    resource "aws_ssm_parameter" "a" {
      name  = "a"
      type  = "String"
      value = "kept"
    }`;
  const getObject = (input: object) => ({
    service: 's3api',
    operation: 'get-object',
    input: { Bucket: 'garden', Key: 'note', ...input },
  });

  test('survives save, load, change, save and load', async () => {
    const first = await newSandbox();
    const queue = await sh(
      first,
      `cat > main.tf <<< '${PROJECT}'
       { terraform init; terraform apply -auto-approve
         aws s3 mb s3://garden; echo one | aws s3 cp - s3://garden/note
         aws s3api put-bucket-versioning --bucket garden --versioning-configuration Status=Enabled
         aws dynamodb create-table --region eu-west-1 --table-name locks --billing-mode PAY_PER_REQUEST \\
           --key-schema AttributeName=id,KeyType=HASH --attribute-definitions AttributeName=id,AttributeType=S
         aws dynamodb put-item --region eu-west-1 --table-name locks --item '{"id": {"S": "held"}}'; } >&2
       aws sqs create-queue --queue-name jobs --output text`,
    ).then((url) => url.trim());
    const files = await sh(first, 'tar cz main.tf terraform.tfstate | base64 -w0');

    const second = await newSandbox();
    await cloud(second, 'load', await cloud(first, 'save'));
    await sh(
      second,
      `echo two | aws s3 cp - s3://garden/note; aws sqs send-message --queue-url ${queue} --message-body hi`,
    );

    const third = await newSandbox();
    await cloud(third, 'load', await cloud(second, 'save'));
    const scan = {
      service: 'dynamodb',
      operation: 'scan',
      input: { TableName: 'locks' },
      region: 'eu-west-1',
    };
    expect(await read(third, getObject({}), getObject({ VersionId: 'null' }), scan)).toMatchObject([
      { output: { Body: 'two\n', LastModified: expect.stringMatching(/^\d{4}-\d\d-\d\dT/) } },
      { output: { Body: 'one\n' } },
      { output: { Items: [{ id: { S: 'held' } }] } },
    ]);

    const input = { QueueUrl: queue, AttributeNames: ['ApproximateNumberOfMessages'] };
    expect(await read(third, { service: 'sqs', operation: 'get-queue-attributes', input })).toEqual([
      { output: { Attributes: { ApproximateNumberOfMessages: '1' } } },
    ]);

    const restored = await status(third);
    expect(restored.instance).not.toBe((await status(first)).instance);
    await sh(third, `base64 -d <<< ${files} | tar xz; terraform init; terraform plan -detailed-exitcode`);
    expect(await status(third)).toEqual(restored);
    expect(await sh(third, `aws sqs receive-message --queue-url ${queue}`)).toContain('"Body": "hi"');
    expect((await status(third)).writes).toBe(restored.writes + 1);
  });

  test('tells AWS errors from invalid reads, and refuses bad snapshots, all without a write', async () => {
    const sandbox = await newSandbox();
    const blank = await cloud(sandbox, 'save');
    expect(blank.length).toBeLessThan(200);
    for (const stdin of ['not a snapshot', blank.subarray(0, -3)]) {
      const result = await sandbox.exec('cloud', [CLOUD, 'load'], { stdin });
      expect(result).toMatchObject({ exitCode: 3, stderr: expect.stringContaining('snapshot') });
    }
    const answers = await read(
      sandbox,
      getObject({}),
      getObject({ Colour: 'red' }),
      { service: 's3api', operation: 'create-bucket', input: { Bucket: 'garden' } },
      { service: 's3api', operation: 'list-bucket' },
      { service: 'rds', operation: 'describe-db-instances' },
    );
    expect(answers).toEqual([
      { error: { code: 'NoSuchBucket', message: expect.any(String) } },
      ...['Colour', 'may change the cloud', 'Did you mean "list-buckets"', '"rds"'].map((part) => ({
        invalid: expect.stringContaining(part),
      })),
    ]);
    expect((await status(sandbox)).writes).toBe(0);
  });
});

test('the provider cache answers a newer Terraform’s call for identities, and starts no provider', async () => {
  const script = `cd /tmp; cp /bin/dash terraform; head -c 5 /dev/zero >empty
    TF_PLUGIN_MAGIC_COOKIE=any ./terraform -c '/opt/tfgarden/bin/provider aws 5.70.0; true' >handshake 2>&1 &
    until [ -s handshake ]; do sleep 0.1; done
    /opt/tfgarden/libexec/node -e "
      const createConnection = () => net.connect('$(cut -d'|' -f4 handshake)');
      const call = { ':method': 'POST', ':path': '/tfplugin5.Provider/GetResourceIdentitySchemas' };
      http2.connect('http://provider', { createConnection }).request(call).on('trailers', (trailers) => {
        const { stdout } = child_process.spawnSync('pgrep', ['-cf', '^/opt/tfgarden/mirror/']);
        console.log('status ' + trailers['grpc-status'] + ', providers ' + stdout);
        process.exit();
      }).resume().end(fs.readFileSync('empty'))"`;
  expect(await sh(await newSandbox(), script)).toContain('status 12, providers 0');
});

describe('builder', () => {
  /** A package whose images build in a moment. */
  async function tinyPackage(cloudCommand = 'true') {
    const root = await mkdtemp(join(tmpdir(), 'tfgarden-images-'));
    folders.push(root);
    const dockerfile = (step: string, instruction: string) =>
      `ARG BASE\nFROM $BASE\nLABEL tfgarden.image=${root}\n# step: ${step}\n${instruction}\n`;
    const files = {
      'sandbox-images/workspace/Dockerfile': dockerfile('tools', 'RUN true'),
      'sandbox-images/guest/Dockerfile': dockerfile('guest', 'COPY guest /guest'),
      'sandbox-images/workspace/build/conda.lock': '',
      'sandbox-images/stack/Dockerfile': dockerfile('layer', 'COPY conda.lock /'),
      'sandbox-images/cloud/emulators/localstack/Dockerfile': dockerfile('cloud', `RUN ${cloudCommand}`),
      'sandbox-images/cloud/emulators/ministack/Dockerfile': dockerfile('other cloud', 'RUN test /'),
      'dist/guest/main.js': 'one',
    };
    for (const [name, text] of Object.entries(files)) {
      await mkdir(dirname(join(root, name)), { recursive: true });
      await writeFile(join(root, name), text);
    }
    return { docker: engine.docker, packageRoot: root };
  }

  test('shares images between installations, and rebuilds only what changed', async () => {
    const tiny = await tinyPackage();
    const guest = join(tiny.packageRoot, 'dist/guest/main.js');
    const [one, other] = [newInstallation(), newInstallation()];
    const progressOf = async (installation: string) => {
      const lines: string[] = [];
      await ensureImages({ ...tiny, installation, onProgress: (line) => lines.push(line) });
      return lines.sort();
    };
    expect(await stacksBuilt(tiny)).toEqual([]);
    expect(await progressOf(one)).toEqual([
      'cloud image of terraform-1.15: other cloud',
      'cloud image: cloud',
      'workspace image of terraform-1.15: guest',
      'workspace image of terraform-1.15: layer',
      'workspace image: guest',
      'workspace image: tools',
    ]);

    await chmod(guest, 0o755);
    await utimes(guest, 0, 0);
    expect(await progressOf(other)).toEqual([]);
    expect(await releaseTags(tiny.docker, one)).toBe(7);
    expect(await stacksBuilt(tiny)).toEqual(['terraform-1.9', 'terraform-1.15']);

    await writeFile(guest, 'two');
    expect(await progressOf(other)).toEqual([
      'workspace image of terraform-1.15: guest',
      'workspace image: guest',
    ]);
    await releaseTags(tiny.docker, other);
    expect(await stacksBuilt(tiny)).toEqual([]);
  });

  test('the base is an image of one platform, made from the files of the one that was pulled', async () => {
    const { docker } = engine;
    const job = { docker, onProgress() {}, signal: new AbortController().signal };
    const pulled = referenceOf(await ensureBase(job, newInstallation()));
    const as = tagOf(newInstallation(), 'base', 'flat');
    await flatten(job, pulled, as);
    const [flat, source] = await Promise.all(
      [referenceOf(as), pulled].map((name) => docker.getImage(name).inspect()),
    );
    expect(flat).toMatchObject({
      Architecture: 'amd64',
      Parent: '',
      RootFS: { Layers: [expect.any(String)] },
    });
    expect(flat.Id).not.toBe(source.Id);
    await probeEngine(docker, { installation: newInstallation(), image: flat.Id });
  });

  test('a failed build shows its last output', async () => {
    const tiny = await tinyPackage('echo $((6 * 7)) went wrong; false');
    await expect(ensureImages({ ...tiny, installation: newInstallation(), onProgress() {} })).rejects.toThrow(
      /cloud image did not build.*42 went wrong/s,
    );
  });

  test('an interrupted build leaves no container', async () => {
    const tiny = await tinyPackage('sleep 600');
    const label = [`tfgarden.image=${tiny.packageRoot}`];
    const commands = async (all: boolean) =>
      (await engine.docker.listContainers({ all, filters: { label } })).map(({ Command }) => Command).join();
    const interrupt = new AbortController();
    const build = ensureImages({
      ...tiny,
      installation: newInstallation(),
      onProgress() {},
      signal: interrupt.signal,
    });
    await expect.poll(() => commands(false), { timeout: 120_000 }).toContain('sleep 600');
    interrupt.abort(new Error('interrupted'));
    await expect(build).rejects.toThrow('interrupted');
    await expect.poll(() => commands(true), { timeout: 120_000 }).toBe('');
  });
});
