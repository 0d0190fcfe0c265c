import { readFile } from 'node:fs/promises';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { english } from '../apps/core/messages/catalogs';
import { SOCKETS } from '../apps/guest/provider-cache/paths';
import { canInstallPackages, findProgram, installPackages } from '../apps/lab/host/programs';
import type { Sandbox } from '../apps/lab/sandboxes/driver';
import { outputOf } from '../apps/lab/sandboxes/exec';
import { capture, stopTerraform } from '../apps/lab/sandboxes/guest';
import { openTestLab, type TestLab } from './support/lab';
import { PATIENT } from './support/learner';

const QEMU = 'qemu-x86_64-static';
const TERRAFORM = `/tmp/${QEMU} /opt/tfgarden/libexec/terraform`;
let lab: TestLab;
let sandbox: Sandbox;

const bash = async (script: string, stdin?: Uint8Array) =>
  String(await outputOf(sandbox, 'workspace', ['bash', '-ec', script], { stdin, timeoutMs: 240_000 }));

beforeAll(async () => {
  if (!findProgram(QEMU) && canInstallPackages()) await installPackages(['qemu-user-static']);
  const qemu = findProgram(QEMU);
  if (!qemu) throw new Error(`This test needs ${QEMU}, from qemu-user-static.`);
  lab = await openTestLab();
  sandbox = await lab.driver.create('test');
  await bash(`cat >/tmp/${QEMU}; chmod +x /tmp/${QEMU}`, await readFile(qemu));
});
afterAll(async () => {
  await sandbox?.destroy();
  await lab?.close();
});

test('under an emulator, Terraform is seen to run, and can be stopped', async () => {
  await bash(`mkdir -p ~/tf-garden; (sleep 600 | ${TERRAFORM} console) &>/dev/null &`);
  const busy = async () => (await capture(sandbox)).busy;
  expect(english(await vi.waitUntil(busy, PATIENT))).toMatch(/^terraform console is still running/);
  await stopTerraform(sandbox);
  expect(await busy()).toBeUndefined();
});

// QEMU 7.2 lets Terraform start no provider at all, so a shell of that name starts this one.
test('under an emulator, Terraform is served by the provider cache', async () => {
  const launch =
    '/opt/tfgarden/bin/provider aws 5.70.0 >handshake 2>&1 & until [ -s handshake ]; do sleep 0.1; done';
  const handshake = await bash(`
    cd /tmp; cp /bin/dash terraform
    TF_PLUGIN_MAGIC_COOKIE=any ./${QEMU} ./terraform -c '${launch}' >/dev/null 2>&1; cat handshake`);
  expect(handshake).toContain(`|${SOCKETS}/`);
});
