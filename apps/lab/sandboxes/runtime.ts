/** An operator's choice of OCI runtime is tried at start, since one that does not suit would fail every lesson. */
import { messageOf, Problem } from '../../core/problem';
import { HOME } from '../../core/sandbox-paths';
import { cloudStatus } from './cloud';
import type { Sandbox } from './driver';
import { outputOf } from './exec';
import { capture } from './guest';
import type { Throwaways } from './throwaways';
import { startShell } from './shell';

const DOCKER_ADVICE = 'gVisor needs "runtimeArgs": ["--network=host"] in the engine’s daemon.json.';
const REACH_CLOUD = ['socat', '-u', '/dev/null', 'TCP:127.0.0.1:4566,connect-timeout=10'];
/** An emulator may run Terraform, and yet fail to start a provider. */
const PLAN = `cd "$(mktemp -d)" && echo 'resource "null_resource" "trial" {}' >main.tf && terraform init && terraform plan`;

export function assertRuntimeListed(runtime: string, listed: string[]): void {
  if (listed.includes(runtime)) return;
  throw new Problem(
    `The Docker engine has no runtime "${runtime}". It has ${listed.sort().join(', ')}. ` +
      'Add it under "runtimes" in the engine’s daemon.json, or leave --runtime out.',
  );
}

export async function tryOut(sandbox: Sandbox): Promise<void> {
  await cloudStatus(sandbox);
  for (const role of ['workspace', 'checker'] as const) {
    if ((await sandbox.exec(role, REACH_CLOUD)).exitCode === 0) continue;
    throw new Error(
      `The ${role} cannot reach the emulated cloud, because the containers do not share their loopback.`,
    );
  }
  await sandbox.prioritise();
  await startShell(sandbox, { cwd: HOME, env: {} });
  await outputOf(sandbox, 'workspace', ['bash', '-c', PLAN]);
  await capture(sandbox);
}

export async function assertRuntimeWorks(
  runtime: string,
  throwaways: Throwaways,
  advice: string = DOCKER_ADVICE,
): Promise<void> {
  await throwaways.use(tryOut).catch((error: unknown) => {
    throw new Problem(
      `Sandboxes do not work under the runtime "${runtime}". ${messageOf(error).trim().slice(0, 1000)}\n` +
        `${advice} See docs/security.md.`,
    );
  });
}
