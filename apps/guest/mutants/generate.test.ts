import { describe, expect, test } from 'vitest';
import { parseHcl } from '../../core/hcl/parser';
import { edited } from '../../core/mutants/edits';
import { HARMFUL_KINDS, HARMLESS_KINDS, type Mutant } from '../../core/mutants/messages';
import type { Plan } from '../../core/terraform-json';
import { moduleOf } from './code';
import { mutantsOf, type Repaired } from './generate';

const MAIN = `provider "aws" { region = "us-east-1" }

# Für alle.
resource "aws_cloudwatch_log_group" "app" {
  name              = "/app/\${var.stage}"
  retention_in_days = 30
  tags              = { Team = "shop", Owner = "ann" }

  lifecycle {
    prevent_destroy = true
  }
}

resource "aws_iam_policy" "read" {
  description = "Reads the logs"
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = ["logs:Get", "logs:List"], Resource = aws_cloudwatch_log_group.app.arn }]
  })
}

resource "aws_security_group" "web" {
  ingress {
    cidr_blocks = ["10.0.0.0/16"]
  }
}

output "group" {
  value = aws_cloudwatch_log_group.app.name
}
`;
const resource = (address: string, after: object) => ({
  address,
  mode: 'managed',
  type: address.replace(/\..*/, ''),
  change: { actions: ['no-op'], after },
});
const PLAN = {
  variables: {
    keys: {
      value: { long: 'hunter2-hunter2', short: 'abc', known: 'in-the-starter', plain: '/app/production' },
    },
  },
  configuration: { root_module: { variables: { keys: { sensitive: true } } } },
  resource_changes: [
    resource('aws_cloudwatch_log_group.app', { id: 'app', name: '/app/production', tags: null }),
    resource('terraform_data.note', {}),
  ],
} as Plan;

const project: Repaired = { modules: [moduleOf('.', true, { 'main.tf': MAIN })], plan: PLAN };
const settings = { seed: '1', perKind: 100, starter: 'default = "in-the-starter"', older: ['app'] };
const all = mutantsOf([project], settings);
const filesOf = ({ edits }: Mutant) => edited(edits, (path) => (path === 'main.tf' ? MAIN : ''));
const titles = (kind: string) => all.filter((mutant) => mutant.kind === kind).map(({ title }) => title);
function after(title: string, path = 'main.tf'): string {
  const mutant = all.find((one) => one.title.startsWith(title));
  if (!mutant) throw new Error(`There is no mutant "${title}".`);
  return filesOf(mutant)[path] ?? '';
}

test('makes every kind, and each parses and differs from the repair', () => {
  expect(new Set(all.map(({ kind }) => kind))).toEqual(new Set([...HARMFUL_KINDS, ...HARMLESS_KINDS]));
  for (const mutant of all) {
    for (const [path, text] of Object.entries(filesOf(mutant))) {
      if (path.endsWith('.json')) JSON.parse(text);
      else expect(parseHcl(text).hasError, text).toBe(false);
      expect(text, mutant.title).not.toBe(path === 'main.tf' ? MAIN : '');
    }
  }
});

test('the seed alone decides which are kept', () => {
  const drawn = (seed: string) => mutantsOf([project], { ...settings, seed, perKind: 2 });
  expect(drawn('a')).toEqual(drawn('a'));
  expect(drawn('a')).not.toEqual(drawn('b'));
  expect(drawn('a').filter(({ kind }) => kind === 'changed')).toHaveLength(2);
});

test('a module that two roots call is mutated once, for both', () => {
  const shared = moduleOf('shared', false, { 'shared/main.tf': 'resource "t" "a" {\n  size = 1\n}\n' });
  const roots = ['a', 'b'].map((dir): Repaired => ({ modules: [moduleOf(dir, true, {}), shared], plan: {} }));
  expect(mutantsOf(roots, settings).filter(({ kind }) => kind === 'changed')).toMatchObject([
    { roots: ['a', 'b'] },
  ]);
});

describe('harmful', () => {
  test.each([
    ['retention_in_days of aws_cloudwatch_log_group.app is changed', 'retention_in_days = 1\n'],
    ['name of aws_cloudwatch_log_group.app is changed', '"/app/${var.stage}2"'],
    ['name of aws_cloudwatch_log_group.app is altered', '"/old-app/${var.stage}"'],
    ['tags.Team of aws_cloudwatch_log_group.app is dropped', '{ Owner = "ann" }'],
    ['policy.Statement.Resource of aws_iam_policy.read is widened', 'Resource = "*" }]'],
    ['ingress.cidr_blocks of aws_security_group.web is widened', '= ["0.0.0.0/0"]'],
    ['aws_cloudwatch_log_group.app ignores [tags]', 'true\n    ignore_changes = [tags]\n  }'],
    ['aws_cloudwatch_log_group.app has prevent_destroy off', 'prevent_destroy = false'],
  ])('%s', (title, text) => expect(after(title)).toContain(text));

  test('descriptions and versions are left alone', () => {
    expect([...titles('changed'), ...titles('dropped')].join()).not.toMatch(/description|Version/);
  });

  test('a deleted resource takes with it what refers to it', () => {
    expect(after('aws_cloudwatch_log_group.app is deleted').match(/^\w+ "\w+"/gm)).toEqual([
      'provider "aws"',
      'resource "aws_security_group"',
    ]);
  });

  test('only what holds something is made again, and only after an empty plan', () => {
    expect(titles('remade')).toEqual(['aws_cloudwatch_log_group.app is made again']);
    expect(mutantsOf([project], { ...settings, older: [] }).map(({ kind }) => kind)).not.toContain('remade');
    const plan = { ...PLAN, output_changes: { group: { actions: ['create'] } } };
    expect(mutantsOf([{ ...project, plan }], settings).map(({ kind }) => kind)).not.toContain('remade');
  });

  test('only a real secret is shown', () => {
    expect(titles('shown').sort()).toEqual([
      'var.keys.long is shown in an output, base64',
      'var.keys.long is shown in an output, plain',
    ]);
  });
});

describe('harmless', () => {
  test('a rename leaves the old name only in the moved block', () => {
    const text = after('aws_cloudwatch_log_group.app is renamed');
    expect(text.match(/.{7}aws_cloudwatch_log_group\.app\b/g)).toEqual([
      'from = aws_cloudwatch_log_group.app',
    ]);
    expect(text).toContain('"aws_cloudwatch_log_group" "app_main"');
  });

  test('a module is given what the resource refers to, and gives the resource back', () => {
    const title = 'aws_cloudwatch_log_group.app is moved into';
    expect(after(title, 'modules/app_part/main.tf')).toContain('"/app/${var.in_var_stage}"');
    expect(after(title)).toContain('in_var_stage = var.stage');
    expect(after(title)).toContain('Resource = module.app_part.this.arn');
    expect(after(title)).toContain('to   = module.app_part.aws_cloudwatch_log_group.app');
  });

  test('JSON keeps literals, expressions and nested blocks', () => {
    const text = after('aws_cloudwatch_log_group.app is in JSON', 'aws_cloudwatch_log_group_app.tf.json');
    expect(JSON.parse(text).resource.aws_cloudwatch_log_group.app).toEqual({
      name: '${"/app/${var.stage}"}',
      retention_in_days: 30,
      tags: '${{ Team = "shop", Owner = "ann" }}',
      lifecycle: { prevent_destroy: true },
    });
  });

  test('a tag is added only where the plan has tags', () => {
    expect(titles('tag')).toEqual(['aws_cloudwatch_log_group.app gets a tag']);
  });
});
