import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CONDITION_KEYS } from '../../core/lesson/condition-keys';

const IAM = 'sandbox-images/cloud/garden_cloud/ministack/iam';
const read = (file: string) => readFileSync(file, 'utf8');
const namedIn = (files: string[]) =>
  files.flatMap((file) =>
    [...read(`${IAM}/${file}`).matchAll(/"((?!arn:)\w+:[\w:/-]+)["{]/g)].map(([, key = '']) =>
      key.toLowerCase(),
    ),
  );
/** MiniStack sets these itself, or their names are put together. */
const UNNAMED =
  /^(aws:(\w+Time|MultiFactorAuthPresent|Principal(?!Is).+|RequestedRegion|Resource.+|SecureTransport|SourceIp|userid)|dynamodb:.+|ec2:CreateAction|s3:(delimiter|ExistingObjectTag.|max-keys|ResourceAccount|x-amz-grant.+|x-amz-server-side-encryption))$/;

test('lint knows the condition keys that the emulator sets, and no others', () => {
  const files = readdirSync(IAM).filter((file) => file.endsWith('.py'));
  const known = CONDITION_KEYS.map((key) => key.toLowerCase());
  const set = namedIn(files.filter((file) => file.endsWith('conditions.py')));
  expect(set.filter((key) => !known.includes(key))).toEqual([]);
  const named = namedIn(files);
  expect(CONDITION_KEYS.filter((key) => !UNNAMED.test(key) && !named.includes(key.toLowerCase()))).toEqual(
    [],
  );
});

test('the manual lists them', () => {
  const listed = [...read('docs/stacks.md').matchAll(/^- `(\w+:)` (.+)$/gm)].flatMap(
    ([, service, names = '']) =>
      names.split(', ').map((name) => `${service}${name.replaceAll(/`|NAME/g, '')}`),
  );
  expect(listed).toEqual(CONDITION_KEYS);
});
