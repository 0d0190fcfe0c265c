import { expect, test } from 'vitest';
import { packageAt, packagePath } from './package';
import { remoteSource } from './source';

test.each([
  ['acme/VPC/aws', 'acme/vpc/aws', ''],
  ['registry.opentofu.org/acme/vpc/aws//modules/a/', 'acme/vpc/aws', 'modules/a'],
  ['app.terraform.io/acme/vpc/aws', 'app.terraform.io/acme/vpc/aws', ''],
  ['gitlab.com/acme/vpc/aws', 'gitlab.com/acme/vpc/aws', ''],
])('%s is in a registry', (source, address, subfolder) => {
  expect(remoteSource(source)).toMatchObject({ kind: 'registry', address, subfolder });
});

const HTTPS = 'https://github.com/acme/vpc.git';

test.each([
  ['github.com/acme/vpc', HTTPS, 'HEAD', ''],
  ['github.com/acme/vpc/aws', HTTPS, 'HEAD', 'aws'],
  ['git::github.com/acme/vpc.git//modules/a?ref=v1', HTTPS, 'v1', 'modules/a'],
  [`git::${HTTPS}?depth=1&ref=fix/a`, HTTPS, 'fix/a', ''],
  ['git@github.com:Acme/vpc.git//a?ref=v1', 'git@github.com:Acme/vpc.git', 'v1', 'a'],
  ['git::ssh://git@github.com:22/acme/vpc?ref=v1', 'ssh://git@github.com:22/acme/vpc', 'v1', ''],
])('%s is one repository however it is reached', (source, url, ref, subfolder) => {
  expect(remoteSource(source)).toEqual({ kind: 'git', address: 'github.com/acme/vpc', url, ref, subfolder });
});

test.each([
  './a/b',
  '../a/b',
  'hashicorp/aws',
  'registry.terraform.io/hashicorp/aws',
  'https://example.org/vpc.zip',
  's3::https://example.org/a/vpc.zip',
  'git::file:///tmp/vpc',
  'git::ext::sh -c true',
  'git::https://example.org/a/..%2F..%2Fb',
  `git::${HTTPS}?ref=--force`,
])('%s is neither', (source) => {
  expect(remoteSource(source)).toBeUndefined();
});

test.each([
  { kind: 'registry', address: 'example.org:8443/acme/vpc/aws', version: '1.0.0-rc.1' },
  { kind: 'git', address: 'dev.azure.com/acme/my project/_git/vpc', version: 'fix/a@b' },
] as const)('the folder of $address names it again', (id) => {
  expect(packageAt(packagePath(id))).toEqual(id);
});
