import fc from 'fast-check';
import { expect, test } from 'vitest';
import { english } from '../messages/catalogs';
import { addressInWords, matchesAddress, matchesWildcard } from './address';

test.each([
  ['aws_vpc.a', 'aws_vpc.a', true],
  ['aws_vpc.a', 'aws_vpc.ab', false],
  ['aws_vpc.a', 'aws_vpc_a', false],
  ['aws_vpc.a', 'module.m.aws_vpc.a', false],
  ['aws_vpc.a', 'aws_vpc.a[0]', true],
  ['aws_vpc.a', 'aws_vpc.a["x]\\"y"]', true],
  ['aws_vpc.a[0]', 'aws_vpc.a[1]', false],
  ['aws_vpc.a[0]', 'aws_vpc.a', false],
  ['aws_vpc.a[*]', 'aws_vpc.a["x"]', true],
  ['module.m.aws_vpc.a', 'module.m["eu"].aws_vpc.a[0]', true],
  ['module.m.module.n.*', 'module.m[0].module.n[1].aws_vpc.a', true],
  ['module.m[0].*', 'module.m[1].aws_vpc.a', false],
  ['module.m.*', 'module.more.aws_vpc.a', false],
  ['module.m', 'module.m["x"].aws_vpc.a["y"]', false],
  ['*aws_s3_bucket.*', 'module.m.aws_s3_bucket.a', true],
  ['*aws_s3_bucket.*', 'aws_s3_bucket_policy.a', false],
  ['*aws_s3_bucket.*', 'data.aws_s3_bucket.a', false],
  ['*', 'module.m["a.b"].data.aws_vpc.a', false],
  ['*data.aws_vpc.*', 'module.m.data.aws_vpc.a', true],
  ['*terraform_data.*', 'terraform_data.a', true],
  ['module.data.*', 'module.data.aws_vpc.a', true],
  ['module.data.*', 'module.data.data.aws_vpc.a', false],
])('%s against %s is %s', (pattern, address, matches) => {
  expect(matchesAddress(pattern, address)).toBe(matches);
});

test('no character but * is special', () => {
  const plain = fc.string().filter((text) => !text.includes('*'));
  fc.assert(
    fc.property(plain, plain, (a, b) => {
      expect(matchesWildcard(a, b)).toBe(a === b);
      expect(matchesWildcard(`${a}*${b}`, `${a}\n${b}`)).toBe(true);
    }),
    { seed: 1 },
  );
});

test.each([
  ['*aws_s3_bucket.*', 'a resource of type aws_s3_bucket'],
  ['*aws_s3_bucket.logs', 'aws_s3_bucket.logs'],
  ['*', 'a resource'],
  ['module.*', 'module.*'],
  ['aws_vpc.main', 'aws_vpc.main'],
])('%s is told to a learner as %s', (pattern, words) => expect(english(addressInWords(pattern))).toBe(words));
