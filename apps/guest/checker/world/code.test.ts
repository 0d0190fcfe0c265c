import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { mapKeys } from 'es-toolkit';
import { expect, onTestFinished, test, vi } from 'vitest';
import { blocksOf } from './blocks';
import { readPlan } from './objects';
import { withEphemeralVariables } from './variables';

function project(files: Record<string, string>): string {
  const folder = mkdtempSync(join(tmpdir(), 'tfgarden-code-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

function blocksWith(inputs: string, source = 'acme/logs/aws') {
  const folder = project({
    'main.tf': `\nmodule "logs" {\n  source = "${source}"\n${inputs}\n}`,
    '.terraform/modules/modules.json': JSON.stringify({
      Modules: [{ Key: 'logs', Dir: '.terraform/modules/logs' }],
    }),
    '.terraform/modules/logs/main.tf': `
      variable "name" {}
      variable "days" {}
      module "group" {
        source = "./group"
        name   = var.name
        days   = var.days
      }`,
    '.terraform/modules/logs/group/main.tf': `
      resource "aws_cloudwatch_log_group" "this" {
        name              = var.name
        retention_in_days = var.days
        lifecycle { ignore_changes = [tags] }
      }`,
  });
  return mapKeys(blocksOf(folder, 'terraform', []), (_, key) => key.slice(folder.length + 1));
}

test('a fetched module’s blocks are placed at its call, follow its inputs, and hide nothing', () => {
  const address = 'module.logs.module.group.aws_cloudwatch_log_group.this';
  const [first, second] = [blocksWith('name = "a"\ndays = 7'), blocksWith('name = "a"\ndays = 30')];
  expect(Object.keys(first)).toEqual([address]);
  const at = expect.stringMatching(/-code-\w+\/main\.tf:2$/);
  expect(first[address]).toMatchObject({ at, arguments: { name: { at } }, ignores: [] });
  const isSame = (name: string) =>
    first[address]?.arguments[name]?.digest === second[address]?.arguments[name]?.digest;
  expect([isSame('name'), isSame('retention_in_days')]).toEqual([true, false]);
});

test.each([
  ['git::https://example.org/acme/logs.git?ref=v1', []],
  ['/home/student/logs', ['tags']],
  ['file:///home/student/logs', ['tags']],
  ['git::file:///home/student/logs', ['tags']],
  ['http://127.0.0.1:8000/logs.zip', ['tags']],
  ['${var.source}', ['tags']],
])('of what the module at %s ignores, the learner answers for %j', (source, ignores) => {
  const address = 'module.logs.module.group.aws_cloudwatch_log_group.this';
  expect(blocksWith('', source)[address]?.ignores).toEqual(ignores);
});

test('an ephemeral variable’s secret is taken from where Terraform takes it', () => {
  const folder = project({
    'terraform.tfvars': 'password = "replaced"\ntoken = "from-the-file"\nplain = "not-sensitive"',
    'a.auto.tfvars.json': '{"password": "from-the-last-file"}',
    'other.tfvars': 'token = "never-loaded"',
  });
  vi.stubEnv('TF_VAR_key', 'from-the-environment');
  onTestFinished(() => void vi.unstubAllEnvs());
  const sensitive = { sensitive: true };
  const variables = { password: sensitive, token: sensitive, key: sensitive, unset: sensitive, plain: {} };
  const plan = withEphemeralVariables({ configuration: { root_module: { variables } } }, folder);
  expect(readPlan({ root: '.', workspace: 'default', selected: true }, plan).secrets).toEqual([
    { name: 'var.password', value: 'from-the-last-file' },
    { name: 'var.token', value: 'from-the-file' },
    { name: 'var.key', value: 'from-the-environment' },
  ]);
});
