import { expect, test } from 'vitest';
import { loadLesson } from '../load';
import { problemsIn, write } from '../test-lesson';
import { chooseVersion } from './calls';
import { writtenCalls } from './written-calls';

const VPC = 'modules/registry/acme/vpc/aws@1.0.0';
const DNS = 'modules/git/github.com/acme/dns@v1';
const call = (source: string, more = '', name = 'a') =>
  `module "${name}" {\n  source = "${source}"\n  ${more}\n}\n`;

test.each([
  ['', '6.1.0'],
  ['~> 5.0', '5.21.0'],
  ['~> 5.0.0', '5.0.1'],
  ['~> 5', '6.1.0'],
  ['>= 5.0, != 6.1.0', '5.21.0'],
  ['v5.21', '5.21.0'],
  ['= 7.0.0-rc1', '7.0.0-rc1'],
  ['>= 6.2', undefined],
])('"%s" chooses %s', (constraint, version) => {
  expect(chooseVersion(['5.0.1', '6.1.0', '7.0.0-rc1', '5.21.0'], constraint)).toBe(version);
});

test.each([
  ['module "a" {\n  version = "1"\n  tags = { version = "2" }\n  source = "a/b/c"\n}', [['a/b/c', '1']]],
  ['echo "module \\"a\\" { source = \\"a/b/c\\" }"; echo version = "2"', [['a/b/c', undefined]]],
  ['printf \'module "a" {\\nsource = "a/b/c"\\nversion = "1"\\n}\'', [['a/b/c', '1']]],
  ['sed -i \'s|OLD|source = "a/b/c"\\n  version = "~> 1.0"|\' main.tf', [['a/b/c', '~> 1.0']]],
  ['resource "aws_s3_object" "a" { source = "a/b/c" }', []],
  ['# module "a" { source = "a/b/c" }', []],
  ['module "a" { source = "$from" }', []],
])('the script %j calls %j', (script, calls) => {
  expect(writtenCalls('a.sh', script).map(({ at, constraint }) => [at.text, constraint])).toEqual(calls);
});

test.each([
  [
    { 'files/a.tf': call('acme/db/aws', 'version = "1.0"') },
    /^files\/a.tf:2:3: .*lacks the module acme\/db\/aws@1.0. Run `tfgarden modules \S+demo`/,
  ],
  [
    { 'files/a.tf': call('acme/vpc/aws', 'version = "~> 2.0"') },
    /at 1.0.0, but no version that "~> 2.0" allows/,
  ],
  [
    { 'files/a.tf': call('acme/vpc/aws'), 'files/override.tf': 'module "a" { version = "2" }' },
    /that "2" allows/,
  ],
  [{ 'files/a.tf': call('git@github.com:acme/dns.git?ref=v2') }, /at v1, but not the ref v2/],
  [{ 'files/a.tf': call('acme/vpc/aws//modules/absent') }, /has no folder modules\/absent/],
  [{ 'files/a.tf': `${call('acme/db/aws')}broken {` }, /^files\/a.tf:2:3: .*lacks the module acme\/db\/aws/],
  [
    { 'fix.sh': `cat >a.tf <<END\n${call('acme/db/aws')}END` },
    /^fix.sh:3:3: .*lacks the module acme\/db\/aws/,
  ],
  [{ 'files/a.tf': call('https://example.org/a.zip') }, /neither in a registry nor in git/],
  [
    {
      'files/a.tf': call('acme/vpc/aws'),
      [`${VPC}/more.tf`]: call('./b'),
      [`${VPC}/b/a.tf`]: call('acme/db/aws'),
    },
    /^modules\/registry\/acme\/vpc\/aws@1.0.0\/b\/a.tf:2:3: .*lacks the module acme\/db\/aws/,
  ],
  [
    {
      'files/a.tf': call('acme/vpc/aws'),
      [`${VPC}/b.tf`]: 'terraform {\n required_providers {\n  aws = ">= 6.0"\n }\n}',
    },
    /does not allow.*stack: terraform-1.15/,
  ],
  [
    {
      'files/a.tf': [...'abcde'].map((name) => call('acme/vpc/aws', '', name)).join(''),
      [`${VPC}/big`]: 'a'.repeat(7e6),
    },
    /these take 34 MB, where a snapshot holds 32/,
  ],
])('warning %#', (files, warning) => {
  const folder = write({ [`${VPC}/main.tf`]: '', [`${DNS}/main.tf`]: '', ...files });
  expect(problemsIn(folder)).toEqual([expect.stringMatching(warning)]);
  expect(loadLesson(folder).bundle?.modules).toHaveLength(2);
});

test.each([
  [{ 'modules/registry/acme/vpc@1.0.0/main.tf': '' }, {}, 'is not a module and its version'],
  [{ 'modules/registry/acme/vpc/aws@1.0/main.tf': '' }, {}, 'is not a module and its version'],
  [
    { [`${VPC}/a`]: '', 'modules/registry/registry.terraform.io/acme/vpc/aws@1.0.0/a': '' },
    {},
    'Another folder holds',
  ],
  [{ [`${VPC}/a`]: '' }, { [`${VPC}/b`]: '../../../../../../outside' }, 'leaves the lesson'],
  [{ [`${VPC}/terraform.tfstate`]: '{}' }, {}, 'finding: state'],
  [{ [`${VPC}/a`]: Buffer.alloc(21 * 2 ** 20) }, {}, 'over the limit of 20 MB'],
])('refusal %#', (files, links, message) => {
  const folder = write(files, links);
  expect(problemsIn(folder)).toEqual([expect.stringContaining(message)]);
  expect(loadLesson(folder).bundle).toBeUndefined();
});

test('a source that a variable gives is left to Terraform', () => {
  expect(problemsIn(write({ 'files/a.tf': 'module "a" { source = var.from }' }))).toEqual([]);
});

test('a lesson with no modules has none in its bundle, whatever else that folder holds', () => {
  const { bundle, problems } = loadLesson(write({ 'modules/notes.sh': '', 'modules/git/setup.sh': '' }));
  expect(problems).toEqual([]);
  expect(bundle).not.toHaveProperty('modules');
});
