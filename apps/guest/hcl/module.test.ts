import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { describe, expect, onTestFinished, test } from 'vitest';
import { judgeConfiguration } from '../../core/checks/config';
import type { Leaves } from '../../core/checks/conditions';
import { declarationsOf, moduleFiles, moduleMeaning } from './module';

type Files = Record<string, string | object>;
const sources = (files: Files) =>
  Object.entries(files).map(([name, text]) => ({
    name,
    text: typeof text === 'string' ? text : JSON.stringify(text),
  }));
const resource = (body: string) => `resource "t" "a" {\n${body}\n}\n`;
const json = (body: object) => ({ resource: { t: { a: body } } });

const AROUND = `
resource "t" "b" {}
resource "t" "between" { x = t.b.id }
data "t" "d" { x = t.b.id }
locals {
  near  = local.far
  far   = t.b.id
  plain = "t.b.id"
  loop  = local.loop
}
module "m" {
  source = "./m"
  used   = t.b.id
  other  = 1
}`;
const CHILD = `
variable "used" {}
variable "other" {}
resource "t" "inner" { x = var.used }
output "linked" { value = var.used }
output "free" { value = var.other }
moved {
  from = t.old
  to   = t.inner
}`;

function holds(check: Leaves['config'], files: Files): boolean {
  const configuration = {
    '': declarationsOf(sources({ 'around.tf': AROUND, ...files })),
    'module.m.': declarationsOf(sources({ 'main.tf': CHILD })),
  };
  return judgeConfiguration(check, configuration).status === 'holds';
}

describe('refers_to', () => {
  const check = { address: 't.a', attribute: 'x', refers_to: 't.b' };
  const dynamic = (iterator: string, value: string) =>
    `dynamic "x" {\nfor_each = t.b.rules\n${iterator}\ncontent {\nport = ${value}\n}\n}`;

  test.each([
    'x = t.b.id',
    'x = t.b[0].id',
    'x = t.b.*.id',
    'x = t.b.0.id',
    'x = "a # ${t.b.id}"',
    'x = "${1}//${t.b.id}"',
    'x = "%{ if t.b.on }a%{ endif }"',
    'x = <<-EOT\n  # ${t.b.id}\n  EOT',
    'x = jsonencode({ k = [t.b.id] })',
    'x = { (t.b.id) = 1 }',
    'x = [for v in t.b : v.id]',
    'x = !t.b.on',
    'x = 1 + 2 * t.b.n',
    'x = t.b.n - 1',
    'x = var.v == t.b.id ? 1 : 2',
    'x = true && !t.b.on',
    'x = var.v[t.b.id]',
    'x = provider::aws::arn_parse(t.b.arn)',
    'x = local.near',
    'x = data.t.d.id',
    'x = module.m.linked',
    'x = module.m[0].linked',
    'x = module.m',
    'for_each = t.b\nx = each.value.id',
    'x {\ny {\nz = t.b.id\n}\n}',
  ])('sees %j', (body) => {
    expect(holds(check, { 'main.tf': resource(body) })).toBe(true);
  });

  test.each([
    'x = 1 # t.b.id',
    'x = /* t.b.id */ 1',
    'x = "t.b.id"',
    'x = "$${t.b.id}"',
    'x = <<EOT\nt.b.id\nEOT',
    'x = local.plain',
    'x = local.loop',
    'x = module.m.free',
    'x = module.m[*].free',
    'x = t.between.id',
    'x = var.t.b',
    'x = 1\nxy = t.b.id',
    'count = t.b.n\nx = { count = 1 }',
    'x = 1\ndepends_on = [t.b]',
  ])('is not taken in by %j', (body) => {
    expect(holds(check, { 'main.tf': resource(body) })).toBe(false);
  });

  test.each<[string, Files, boolean]>([
    ['a dynamic block', { 'a.tf': resource(dynamic('', 'x.value')) }, true],
    ['a named iterator', { 'a.tf': resource(dynamic('iterator = rule', 'rule.value')) }, true],
    ['an unused iterator', { 'a.tf': resource(dynamic('', '80')) }, false],
    ['JSON', { 'a.tf.json': json({ x: [{ port: 'a "${local.near}"' }] }) }, true],
    ['JSON text', { 'a.tf.json': json({ x: { port: 't.b.id', '//': '${t.b.id}' } }) }, false],
    [
      'a dynamic block in JSON',
      {
        'a.tf.json': json({ dynamic: { x: { for_each: '${t.b.rules}', content: { port: '${x.value}' } } } }),
      },
      true,
    ],
    [
      'an override that adds',
      { 'a_override.tf': resource('x { port = t.b.id }'), 'b.tf': resource('') },
      true,
    ],
    [
      'an override of a whole block',
      { 'a.tf': resource('x { port = t.b.id }'), 'override.tf': resource('x {}') },
      false,
    ],
    [
      'an override of something else',
      { 'a.tf': resource('x { port = t.b.id }'), 'override.tf': resource('y = 1') },
      true,
    ],
    [
      'an overridden local',
      { 'a.tf': resource('x { port = local.near }'), 'override.tf.json': { locals: { far: [] } } },
      false,
    ],
  ])('reads %s', (_, files, expected) => {
    expect(holds({ ...check, attribute: 'x.port' }, files)).toBe(expected);
  });
});

test.each([
  ['[tags]', 'tags', true],
  ['[tags_all]', 'tags', false],
  ['all', 'tags', true],
  ['["tags"]', 'tags', true],
  ['[tags["Name"]]', 'tags', true],
  ['[tags["Name"]]', 'tags.Owner', false],
  ['[target]', 'target.input', true],
  ['[\n a, # why\n target[0].input,\n]', 'target.input', true],
  ['[target.0.input]', 'target[0].input', true],
  ['[a]', '*', true],
  ['[]', '*', false],
  ['[a /* , tags */]', 'tags', false],
])('ignore_changes = %j covers %s: %s', (list, wanted, expected) => {
  const files = { 'a.tf': resource(`lifecycle {\nignore_changes = ${list}\n}`) };
  expect(holds({ address: 't.a', ignore_changes: wanted }, files)).toBe(expected);
});

test('one resource that ignores changes is found among others that do not', () => {
  const files = { 'a.tf': `${resource('lifecycle { ignore_changes = all }')}resource "t" "decoy" {}` };
  expect(holds({ address: 't.*', ignore_changes: '*' }, files)).toBe(true);
});

const guarded = { 'a.tf': resource('lifecycle {\nprevent_destroy = true\nignore_changes = [tags]\n}') };
const lifted = {
  ...guarded,
  'override.tf': resource('lifecycle {\nprevent_destroy = false\nignore_changes = []\n}'),
};
const refactored = {
  'a.tf':
    'moved {\nfrom = t.x[0]\nto = t.a[ "k" ]\n}\nimport {\nfor_each = var.v\nto = t.a[each.key]\nid = each.value\n}',
};

test.each<[Leaves['config'], Files, boolean]>([
  [{ address: 't.a' }, { 'a.tf': '# resource "t" "a" {}' }, false],
  [{ address: 't.a' }, { 'a.tf': 'resource t a {}\r\n' }, true],
  [{ address: 't.a', attribute: 'x' }, { 'a.tf': resource('x {}') }, true],
  [{ address: 't.a', attribute: 'x' }, { 'a.tf': resource('') }, false],
  [{ address: 'module.m.t.inner', refers_to: 't.b' }, {}, true],
  [{ address: 't.b*', refers_to: 't.b' }, {}, false],
  [{ address: 't.a', refers_to: 't.b' }, { 'a.tf.json': json({ depends_on: ['t.b'] }) }, true],
  [{ address: 't.a', prevent_destroy: true }, guarded, true],
  [{ address: 't.a', prevent_destroy: true }, lifted, false],
  [{ address: 't.a', ignore_changes: 'tags' }, lifted, true],
  [{ address: 't.b', prevent_destroy: false }, {}, true],
  [
    { address: 't.a', prevent_destroy: true, ignore_changes: 'x' },
    { 'a.tf.json': json({ lifecycle: { prevent_destroy: true, ignore_changes: ['x'] } }) },
    true,
  ],
  [{ moved: { from: 't.x', to: 't.a["k"]' } }, refactored, true],
  [{ moved: { from: 't.a', to: 't.x' } }, refactored, false],
  [{ moved: { from: 'module.m.t.old', to: 'module.m.t.inner' } }, {}, true],
  [{ import: { to: 't.a' } }, refactored, true],
  [{ import: { to: 't.b' } }, refactored, false],
  [{ import: { to: 't.b' } }, { 'a.tf.json': { import: [{ to: 't.b', id: 'a/b' }] } }, true],
])('case %#: %j', (check, files, expected) => {
  expect(holds(check, files)).toBe(expected);
});

test.each([
  ['x = "a"', '# why\n\n  x   =   "a" // so', true],
  ['x = [1, 2]', 'x = [\n1, # one\n2,\n]', true],
  ['x = { a = 1, b = f(2) }', 'x = {\na = 1\nb = f(\n2,\n)\n}', true],
  ['x = "a b"', 'x = "a  b"', false],
  ['x = "${a} ${b}"', 'x = "${a}${b}"', false],
  ['x = " a"', 'x = "a"', false],
  ['x = "a # b"', 'x = "a # c"', false],
  ['x = <<E\na\nE', 'x = <<E\n a\nE', false],
  ['x = [1, -2]', 'x = [1 - 2]', false],
  ['x = 1', 'x = 2', false],
  ['x = 1.5', 'x = 1.6', false],
  ['x = true', 'x = false', false],
  ['x = a.b[0]', 'x = a.b[1]', false],
  ['x = a.b.0', 'x = a.b.1', false],
])('%j means the same as %j: %s', (a, b, same) => {
  const [one, other] = [a, b].map((body) => moduleMeaning(sources({ 'a.tf': resource(body) })).join());
  expect(one === other).toBe(same);
});

test('a block may move between files, but not into an override', () => {
  const meaning = (files: Files) => moduleMeaning(sources(files));
  const together = meaning({ 'a.tf': `${resource('')}locals {}` });
  expect(meaning({ 'b.tf': 'locals {}', 'c.tf': resource('') })).toEqual(together);
  expect(meaning({ 'b.tf': 'locals {}', 'override.tf': resource('') })).not.toEqual(together);
});

test('reads the files that each engine would', () => {
  const folder = mkdtempSync(`${tmpdir()}/module-`);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const name of ['a.tf', 'a.tofu', 'b.tf.json', '.c.tf', 'd.tf.bak', 'e.tfvars'])
    writeFileSync(`${folder}/${name}`, '\uFEFF{}');
  expect(moduleFiles(folder, 'terraform')).toEqual(sources({ 'a.tf': '{}', 'b.tf.json': '{}' }));
  expect(moduleFiles(folder, 'opentofu').map(({ name }) => name)).toEqual(['a.tofu', 'b.tf.json']);
});

describe('backend', () => {
  const check = { backend: { key: 'new.tfstate', encrypt: true } };
  const backend = (body: string) => `terraform {\nbackend "s3" {\n${body}\n}\n}\n`;
  const right = backend('key = "new.tfstate" # not old.tfstate\nencrypt = true');

  test.each<[string, Files, boolean]>([
    ['beside another terraform block', { 'a.tf': 'terraform {}', 'b.tf': right }, true],
    ['in JSON', { 'b.tf.json': { terraform: { backend: { s3: check.backend } } } }, true],
    ['only in an override', { 'override.tf': right }, true],
    ['with another key', { 'b.tf': backend('key = "old.tfstate"\nencrypt = true') }, false],
    ['with the key left to init', { 'b.tf': backend('encrypt = true') }, false],
    ['replaced whole by an override', { 'b.tf': right, 'override.tf': backend('encrypt = true') }, false],
    ['absent', {}, false],
  ])('%s', (_name, files, expected) => expect(holds(check, files)).toBe(expected));

  test('is not at an address', () => expect(holds({ address: 'back*' }, { 'b.tf': right })).toBe(false));
});

test.each<[Files, boolean]>([
  [{ 'a.tf': 'removed {\nfrom = t.old\nlifecycle {\ndestroy = false\n}\n}\n' }, true],
  [{ 'a.tf.json': { removed: [{ from: 't.old' }] } }, true],
  [{ 'a.tf': 'removed {\nfrom = t.other\n}\n' }, false],
  [{ 'a.tf': '# removed { from = t.old }\n' }, false],
])('a removed block in %j', (files, expected) =>
  expect(holds({ removed: { from: 't.old' } }, files)).toBe(expected),
);

test.each([
  ['lifecycle {\ndestroy = false\n}', true],
  ['lifecycle {\ndestroy = true\n}', false],
  ['', false],
])('a removed block with %j forgets: %s', (body, expected) => {
  const files = { 'a.tf': `removed {\nfrom = t.old\n${body}\n}\n` };
  expect(holds({ removed: { from: 't.old', destroy: false } }, files)).toBe(expected);
});
