/** Whole servers, in the network of the tests' own node: no other cluster can be made to ignore its policies. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { packageRoot } from '../../apps/lab/host/installation';
import { clusterImages, createNamespace, kubectl, setEnforcement } from '../support/cluster';
import { nodeFolder } from '../support/cluster/images';
import { enterNode, NODE_ADDRESS } from '../support/cluster/node';

beforeEach(({ skip }) => {
  if (nodeFolder()) return;
  console.warn(
    'Refusing a cluster with egress is tested only on the tests’ own node. Unset KUBECONFIG for that.',
  );
  skip();
});

async function namespaceThat(policy: 'is enforced' | 'is ignored' | 'is missing'): Promise<string> {
  const { name, close } = await createNamespace({ open: policy === 'is missing' });
  onTestFinished(close);
  if (policy === 'is ignored') await setEnforcement(name, false);
  return name;
}

/** Stops it as soon as it is ready. */
async function serveIn(namespace: string, allowEgress: '0' | '1') {
  const data = await mkdtemp(join(tmpdir(), 'tfgarden-'));
  onTestFinished(() => rm(data, { recursive: true, force: true }));
  const { workspace, cloud } = clusterImages()['terraform-1.9'];
  const [program = '', ...args] = [
    ...(await enterNode(nodeFolder() ?? '')),
    ...[
      process.execPath,
      'dist/main.js',
      'serve',
      '--driver=kubernetes',
      '--capacity=2',
      '--pool=0',
      '--port=0',
    ],
    ...[`--namespace=${namespace}`, `--workspace-image=${workspace}`, `--cloud-image=${cloud}`],
    ...[`--probe-address=${NODE_ADDRESS}`, `--data=${data}`, '--lessons=tests/fixtures/lessons'],
  ];
  const env = { ...process.env, DATABASE_URL: '', TFGARDEN_ALLOW_EGRESS: allowEgress };
  const server = spawn(program, args, { cwd: packageRoot, env });
  onTestFinished(() => void server.kill('SIGKILL'));
  let log = '';
  for (const output of [server.stdout, server.stderr])
    output.on('data', (chunk) => {
      log += chunk;
      if (log.includes('Sandboxes are ready') && !server.killed) server.kill();
    });
  const [status] = await once(server, 'close');
  const left = await kubectl('get', 'pods', '--namespace', namespace, '--output=name');
  return { status, served: server.killed, log, left };
}

test('a cluster that enforces the policy is served', async () => {
  const log = expect.stringContaining('A sandbox cannot reach this server');
  expect(await serveIn(await namespaceThat('is enforced'), '0')).toEqual({
    status: 0,
    served: true,
    log,
    left: '',
  });
});

test('one that ignores it is refused, unless the operator overrides that', async () => {
  const namespace = await namespaceThat('is ignored');
  const refusal = expect.stringMatching(/still reached this server.*enforces NetworkPolicy.*--allow-egress/);
  expect(await serveIn(namespace, '0')).toEqual({ status: 2, served: false, log: refusal, left: '' });
  const warning = expect.stringContaining('With --allow-egress');
  expect(await serveIn(namespace, '1')).toEqual({ status: 0, served: true, log: warning, left: '' });
});

test('so is a namespace with no policy', async () => {
  const log = expect.stringMatching(/no NetworkPolicy denies them egress.*--allow-egress/);
  expect(await serveIn(await namespaceThat('is missing'), '0')).toEqual({
    status: 2,
    served: false,
    log,
    left: '',
  });
});
