/** Plays the life of every fixture's resources, and so makes the table of types. `-u` writes it anew. */
import { afterAll, beforeAll, expect, test } from 'vitest';
import { loadCloud, saveCloud } from '../../apps/lab/sandboxes/cloud';
import type { Sandbox } from '../../apps/lab/sandboxes/driver';
import { outputOf } from '../../apps/lab/sandboxes/exec';
import { openTestLab, type TestLab } from '../support/lab';
import { AREAS, codeOf, tableOf } from '../support/type-fixtures';

/** The update changes, adds and removes a tag on everything that has tags. */
const PROVIDER = `
provider "aws" {
  default_tags {
    tags = var.updated ? { Team = "garden", Stage = "live" } : { Team = "shed", Draft = "yes" }
  }
}
`;
// The provider's waiters sleep for minutes, even when the first answer will do.
const COMMAND_MS = 15 * 60_000;
const AREA_MS = 40 * 60_000;

let lab: TestLab;
const played = new Map<string, { mode: string; type: string }[]>();

beforeAll(async () => void (lab = await openTestLab()));
afterAll(() => lab?.close());

const inProject = (sandbox: Sandbox, script: string, stdin?: Uint8Array) =>
  outputOf(sandbox, 'workspace', ['bash', '-ec', `mkdir -p ~/types; cd ~/types; ${script}`], {
    stdin,
    timeoutMs: COMMAND_MS,
  });

/** A failure shows in the text, which says more than an exit code. */
const terraform = async (sandbox: Sandbox, command: string, updated: boolean) =>
  String(
    await inProject(
      sandbox,
      `terraform ${command} -no-color -parallelism=100 -var updated=${updated} 2>&1 | grep -vE 'Still |Refreshing|Read'`,
    ),
  );

async function play(area: string, first: Sandbox, makeSecond: () => Promise<Sandbox>): Promise<void> {
  await inProject(first, 'cat >main.tf; terraform init', Buffer.from(codeOf(area) + PROVIDER));
  expect(await terraform(first, 'apply -auto-approve', false)).toContain('Apply complete!');
  expect(await terraform(first, 'plan', false)).toContain('No changes.');
  expect(await terraform(first, 'apply -auto-approve', true)).toMatch(
    /Apply complete! Resources: 0 added, [1-9]\d* changed, 0 destroyed/,
  );
  expect(await terraform(first, 'plan', true)).toContain('No changes.');

  const state = JSON.parse(String(await inProject(first, 'cat terraform.tfstate')));
  const [cloud, files] = [await saveCloud(first), await inProject(first, 'tar c --exclude=.terraform .')];
  await first.destroy();
  const second = await makeSecond();
  await loadCloud(second, cloud);
  await inProject(second, 'tar x; terraform init', files);
  expect(await terraform(second, 'plan', true)).toContain('No changes.');
  expect(await terraform(second, 'destroy -auto-approve', true)).toContain('Destroy complete!');
  played.set(area, state.resources);
}

test.concurrent.for(AREAS)(
  '%s applies, plans no change, is updated in place, survives a snapshot and is destroyed',
  { timeout: AREA_MS },
  async (area, { onTestFinished }) => {
    const sandbox = async () => {
      const made = await lab.driver.create('aws-types-test', { stack: 'terraform-1.15' });
      onTestFinished(() => made.destroy());
      return made;
    };
    await play(area, await sandbox(), sandbox);
  },
);

test('the table has the types that were played, and no others', async () => {
  expect([...played.keys()].sort()).toEqual(AREAS);
  const table = tableOf(
    [...played.values()].flat().map(({ mode, type }) => ({ isData: mode === 'data', type })),
  );
  expect(table.resources.length).toBeGreaterThanOrEqual(80);
  expect(table.dataSources.length).toBeGreaterThanOrEqual(15);
  await expect(`${JSON.stringify(table, null, 2)}\n`).toMatchFileSnapshot(
    '../../apps/core/stacks/terraform-1.15.types.json',
  );
});
