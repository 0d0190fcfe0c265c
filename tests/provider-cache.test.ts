/** That the cache serves each stack. The slow tests compare its results with stock Terraform's. */
import { afterAll, beforeAll, expect, test } from 'vitest';
import { STACK_NAMES } from '../apps/core/stacks/stacks';
import { cloudStatus } from '../apps/lab/sandboxes/cloud';
import { bash, project, takeJournal, TRIMMED, WHOLE } from './slow/provider-cache.support';
import { openTestLab, type TestLab } from './support/lab';

let lab: TestLab;

beforeAll(async () => {
  lab = await openTestLab();
});
afterAll(() => lab?.close());

const REMOTE = project('remote', {
  'backend.tf': `
    terraform {
      backend "s3" {
        bucket = "states"
        key    = "my app/é.tfstate"
      }
    }`,
});

test.for(STACK_NAMES)('on %s, the schema is trimmed to a state in S3, in both containers', async (stack) => {
  const sandbox = await lab.driver.create('test', { stack });
  await cloudStatus(sandbox);
  const made = await bash(
    sandbox,
    `set -e; aws s3 mb s3://states; ${REMOTE}
    echo 'resource "aws_sns_topic" "it" { name = "remote" }' >topic.tf
    terraform init; terraform apply -auto-approve; rm topic.tf`,
  );
  expect(made.stderr).toBe('');
  for (const role of ['workspace', 'checker'] as const) {
    const { stdout } = await bash(sandbox, `${REMOTE} terraform init; terraform plan -no-color`, {}, role);
    expect(stdout).toContain('aws_sns_topic.it will be destroyed');
    const journal = await takeJournal(sandbox, role);
    expect(journal).toMatch(TRIMMED);
    expect(journal).not.toMatch(WHOLE);
  }
});
