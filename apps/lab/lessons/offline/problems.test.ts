import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadLesson } from '../load';
import { problemsIn, write, YAML } from '../test-lesson';
import { EMULATED_SERVICES } from './aws';
import { excludes } from './versions';
import { providerVersions } from '../../../core/stacks/stacks';

const AWS = providerVersions('terraform-1.9').get('hashicorp/aws')?.[0];
const lessonWith = (files: Record<string, string>, settings = '') =>
  write({
    'lesson.yaml': YAML + settings,
    ...Object.fromEntries(Object.entries(files).map(([path, text]) => [`files/${path}`, text])),
  });
const requiring = (providers: string) => `terraform {\n  required_providers {\n    ${providers}\n  }\n}\n`;
const lock = (version?: string, more = 'hashes = ["zh:00"]') => ({
  '.terraform.lock.hcl': `provider "registry.terraform.io/hashicorp/aws" {\n  version = "${version}"\n  ${more}\n}\n`,
});
const GOOGLE = { 'main.tf': 'resource "google_project" "a" {}\ndata "google_project" "b" {}\n' };
const CLOUD = { 'main.tf': 'terraform {\n  cloud {}\n}' };
const PROFILE = { 'main.tf': 'provider "aws" { profile = "prod" }' };
const S3_PROFILE = { 'main.tf': 'terraform {\n  backend "s3" { profile = "prod" }\n}' };
const blocks = (kind: string, types: string) =>
  types
    .split(' ')
    .map((type) => `${kind} "aws_${type}" "a" {}\n`)
    .join('');

test.each<[Record<string, string>, string, string?]>([
  [
    { 'a.tf': requiring('aws = { version = "~> 3.0" }') },
    `a.tf:3:13: warning: The sandbox has hashicorp/aws ${AWS}`,
  ],
  [{ 'a.tf': requiring('aws = "~> 6.0"') }, 'With sandbox: { stack: terraform-1.15 }, it works as it is.'],
  [{ 'a.tf': 'terraform { required_version = ">= 1.10" }' }, 'With sandbox: { stack: terraform-1.15 }'],
  [
    { 'a.tf': requiring('aws = "~> 4.0"') },
    'hashicorp/aws 6.46.0 and 5.70.0',
    'sandbox: { stack: terraform-1.15 }',
  ],
  [{ 'a.tf': requiring('aws = "< 3"') }, 'a.tf:3:5: warning: The sandbox has hashicorp/aws'],
  [{ 'a.tf': 'provider "aws" { version = "2.0.0" }' }, 'a.tf:1:18: warning: The sandbox has'],
  [
    { ...GOOGLE, 'a.tf': requiring('google = { source = "é/google" }') },
    'a.tf:3:16: warning: This needs the provider é/google',
  ],
  [{ 'a.tf': requiring('aws = { source = "hashicrop/aws" }') }, 'Did you mean "hashicorp/aws"?'],
  [GOOGLE, 'main.tf:1:10: warning: This implies the provider hashicorp/google'],
  [{ 'a.tf': 'resource "aws_vpc" "a" { provider = awscc.west }' }, 'implies the provider hashicorp/awscc'],
  [{ 'a.tf': requiring('x = { source = "hashicorp/aws" }'), 'm/a.tf': 'provider x {}' }, 'm/a.tf:1:10:'],
  [{ 'a.tf': 'terraform { required_version = "~> 0.12" }' }, 'a.tf:1:13: warning: The sandbox has terraform'],
  [{ 'a.tofu': 'terraform { required_version = "< 1" }' }, 'has opentofu', 'sandbox: { engine: opentofu }'],
  [
    { 'a.tf': 'module "a" { source = "acme/vpc/aws" }' },
    'a.tf:1:14: warning: The lesson lacks the module acme/vpc/aws.',
  ],
  [{ 'a.tf': 'module "a" { source = "../modules/a" }' }, 'is outside files/'],
  [{ 'a.tf': 'terraform {\n  backend "gcs" {}\n}' }, 'a.tf:2:11: warning: The gcs backend'],
  [
    { 'a.tf': 'resource "azurerm_subnet" "a" {}' },
    'lesson.yaml:16:12: warning: The lesson uses Azure',
    'sandbox: { clouds: [] }',
  ],
  [
    { 'a.tf': 'resource "aws_vpc" "a" {}' },
    'Did you mean "aws_vpc"?',
    'frees: [{ type: aws_vcp, reason: Any. }]',
  ],
  [
    { 'a.tf': 'resource "aws_vpc" "a" { tags = {} }' },
    'Did you mean "tags"?',
    'frees: [{ type: aws_vpc, attribute: tag.A, reason: Any. }]',
  ],
  [{}, 'Add azure to sandbox.clouds', 'guards: [{ id: a, message: No., cloud: { call: az group list } }]'],
  [
    { 'a.tf': 'resource "azurerm_key_vault" "a" {}' },
    'a.tf:1:10: warning: The stand-in for Azure has no azurerm_key_vault',
    'sandbox: { clouds: [azure] }',
  ],
  [{ 'a.tf': 'data "terraform_remote_state" "a" { backend = "remote" }' }, 'The remote backend'],
  [CLOUD, 'main.tf:2:3: warning: The service of a cloud block', 'sandbox: { image: mine }'],
  [lock(AWS), '.terraform.lock.hcl:3:3: warning: A registry’s hashes never match'],
  [lock('4.0.0', ''), 'This locks hashicorp/aws 4.0.0'],
  [
    {
      'a.tf.json':
        '{\n\t"locals": {"a": "${f(\\"é\\")}", "b": -1e3, "c": null},\n\t"module": [{"a": {"source": "a\\/b/c"}}]\n}',
    },
    'a.tf.json:3:20: warning: The lesson lacks the module a/b/c.',
  ],
  [
    { 'a.tf.json': '{"resource": {"//": "", "google_project": {"a": {}}}}' },
    'a.tf.json:1:25: warning: This implies',
  ],
  [PROFILE, 'main.tf:1:18: warning: The sandbox has no AWS profiles'],
  [S3_PROFILE, 'main.tf:2:18: warning: The sandbox has no AWS profiles'],
  [{ 'a.tf': 'provider "aws" { shared_config_files = ["~/a"] }' }, 'Remove shared_config_files'],
  [
    { 'a.tf': 'data "terraform_remote_state" "a" {\n  backend = "s3"\n  config = { profile = "a" }\n}' },
    'a.tf:3:14: warning: The sandbox has no AWS profiles',
  ],
  [
    { 'a.tf': blocks('resource', 'db_instance'), 'm/a.tf': blocks('data', 'db_instance') },
    'a.tf:1:10: warning: The AWS emulator lacks the service of aws_db_instance',
  ],
  [{ 'a.tf': blocks('data', 'lb') }, 'lacks the service of aws_lb.'],
  [
    { 'a.tf': 'module "a" { source = "./m/a" }', 'm/ab/a.tf': '' },
    'a.tf:1:14: warning: The module "./m/a" is missing: there is nothing in files/m/a.',
  ],
  [CLOUD, 'add { file: main.tf, finding: backend } to intended'],
  [
    { 'main.tf': '' },
    'lesson.yaml:16:12: warning: main.tf has no lock',
    'intended: [{ file: main.tf, finding: lock }]',
  ],
])('warns of %j, and still loads', (files, problem, settings) => {
  const folder = lessonWith(files, settings);
  expect(problemsIn(folder)).toEqual([expect.stringContaining(problem)]);
  expect(loadLesson(folder).bundle).toBeDefined();
});

const KEY = `-----BEGIN RSA PRIVATE KEY-----\n${'A'.repeat(64)}\n`;

test.each([
  ['terraform.tfstate', '{}', 'state'],
  ['a/terraform.tfstate.1700000000.backup', '{}', 'state'],
  ['pulled.json', '\uFEFF{\r\n  "version": 4, "serial": 1, "lineage": "a"}', 'state'],
  ['shown.json', '{"format_version":"1.0","values":{"root_module":{}}}', 'state'],
  ['saved', 'PK\x03\x04 tfplan PK\x03\x04 tfstate', 'state'],
  ['prod.env', 'A=b', 'secret'],
  ['.envrc', 'A=b', 'secret'],
  ['.aws/credentials', '[default]', 'secret'],
  ['.env', 'A=b', 'secret'],
  ['a/.env.production', 'A=b', 'secret'],
  ['id_rsa', KEY, 'secret'],
  ['account.json', JSON.stringify({ key: KEY }), 'secret'],
])('refuses %s, unless it is intended', (file, text, finding) => {
  const entry = `{ file: ${file}, finding: ${finding} }`;
  const folder = lessonWith({ [file]: text });
  expect(loadLesson(folder).bundle).toBeUndefined();
  expect(problemsIn(folder)).toEqual([expect.stringContaining(entry)]);
  expect(loadLesson(lessonWith({ [file]: text }, `intended: [${entry}]`)).bundle).toBeDefined();
});

test.each<[string, Record<string, string>, string?]>([
  [
    'placeholders for secrets',
    { '.env.example': 'A=', 'sample.env': 'A=', 'key.pem': '-----BEGIN PRIVATE KEY-----\n...' },
  ],
  [
    'what the sandbox has',
    { 'a.tf': requiring(`aws = { source = "registry.terraform.io/HashiCorp/aws", version = "${AWS}" }`) },
  ],
  ['built-in types', { 'a.tf': 'resource "terraform_data" "a" {}' }],
  [
    'a provider under another name',
    { ...GOOGLE, 'a.tf': requiring('google = { source = "hashicorp/null" }') },
  ],
  ['comments and text', { 'a.tf': '# provider "x" {}\nlocals {\n  a = <<E\nprovider "x" {}\nE\n}' }],
  ['files that do not parse', { ...GOOGLE, 'a.tf': 'terraform { required_providers {', 'b.tf.json': '{' }],
  [
    'local modules and s3',
    { 'a/a.tf': 'module "a" { source = "../b" }\nterraform {\n  backend "s3" {}\n}', 'b/b.tf': '' },
  ],
  [
    'any spelling of a module’s folder',
    { 'a/a.tf': 'module "a" { source = "../" }\nmodule "b" { source = "./b//c/" }', 'a/b/c/c.tf': '' },
  ],
  [
    'emulated services',
    {
      'a.tf': blocks(
        'resource',
        'instance eip launch_template ec2_transit_gateway route53_zone cloudwatch_log_group cloudwatch_event_rule dynamodb_kinesis_streaming_destination',
      ),
    },
  ],
  [
    'data that needs no service',
    { 'a.tf': blocks('data', 'elb_service_account lb_hosted_zone_id ecr_lifecycle_policy_document') },
  ],
  ['a profile that an override unsets', { ...PROFILE, 'override.tf': 'provider "aws" { profile = null }' }],
  [
    'the profile of a replaced backend',
    { ...S3_PROFILE, 'override.tf': 'terraform {\n  backend "local" {}\n}' },
  ],
  ['a profile in an operator’s image', PROFILE, 'sandbox: { image: mine }'],
  [
    'an intended profile, type, module and state',
    {
      'main.tf': `${PROFILE['main.tf']}\n${blocks('resource', 'ecs_cluster')}module "a" { source = "./a" }`,
      'a.tfstate': '{}',
    },
    'intended: [{ file: main.tf, finding: profile }, { file: main.tf, finding: resource }, { file: main.tf, finding: module }, { file: a.tfstate, finding: state }]',
  ],
  ['what an override replaces', { ...CLOUD, 'override.tf': 'terraform {\n  backend "local" {}\n}' }],
  ['files that Terraform skips', { 'a.tofu': GOOGLE['main.tf'], '.terraform/a.tf': GOOGLE['main.tf'] }],
  ['a lock file with no hashes', lock(AWS, '')],
  ['an operator’s image', { ...GOOGLE, ...lock('4.0.0') }, 'sandbox: { image: "example.org:5000/a/b:1" }'],
  ['what is intended', GOOGLE, 'intended: [{ file: main.tf, finding: provider }]'],
])('says nothing of %s', (_, files, settings) => {
  expect(problemsIn(lessonWith(files, settings))).toEqual([]);
});

test('names the services that the emulator has', () => {
  const catalog = readFileSync('sandbox-images/cloud/garden_cloud/aws/catalog.py', 'utf8');
  const listed = /^SERVICES = \((.*?)\)/ms.exec(catalog)?.[1]?.match(/\w+/g);
  expect(listed?.join(', ')).toBe(EMULATED_SERVICES);
});

test('reads constraints as Terraform does', () => {
  const allowing = ['5.70', '~> 5', '~> 5.1', '~>5.70.0', '>= 4, < 6', '!= 5.1.0', '> 5', '', 'latest'];
  const excluding = [
    '5',
    '= 5.69.0',
    '~> 5.1.0',
    '~> 5.71',
    '~> 4.0',
    '>= 4, != 5.70',
    '<= 5',
    '5.70.0-beta1',
  ];
  expect([...allowing, ...excluding].filter((constraint) => excludes(constraint, '5.70.0'))).toEqual(
    excluding,
  );
});
