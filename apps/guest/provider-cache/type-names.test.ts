import fc from 'fast-check';
import { expect, test } from 'vitest';
import { typesNamedIn } from './type-names';

const TYPES = ['aws_vpc', 'aws_subnet', 'aws_s3_bucket', 'aws_s3_bucket_policy'];
const namedIn = (text: string) => [...typesNamedIn([text], new Set(TYPES))];

test.each([
  ['resource "aws_vpc" "a" {}', ['aws_vpc']],
  ['data /* odd */ aws_subnet a {', ['aws_subnet']],
  ['moved { from = module.a.aws_vpc.a[0] }', ['aws_vpc']],
  ['{"type":"aws_s3_bucket_policy"}', ['aws_s3_bucket_policy']],
  ['{"aws_\\u0076pc": {}} "aws_\\U00000073ubnet"', ['aws_vpc', 'aws_subnet']],
  ['resource "aws_nothing_like_it" "bucket" {}', []],
])('%s names %j', (text, types) => {
  expect(namedIn(text)).toEqual(types);
});

test('a type stays on offer beside one with a like name, which another kind of block may not know', () => {
  expect(typesNamedIn(['list "aws_vpcs" "a" {}'], new Set([...TYPES, 'aws_vpcs']))).toEqual(
    new Set(['aws_vpc', 'aws_vpcs']),
  );
});

test('a type stays on offer for a word that is two slips from it, wherever they are', () => {
  const slip = fc.record({ at: fc.nat(20), cut: fc.nat(1), put: fc.constantFrom('', 'x', '_', '-', 'é') });
  fc.assert(
    fc.property(fc.constantFrom(...TYPES), slip, slip, (type, ...slips) => {
      const word = slips.reduce(
        (text, { at, cut, put }) => text.slice(0, at) + put + text.slice(at + cut),
        type as string,
      );
      expect(namedIn(`resource "${word}" "a" {}`)).toContain(type);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
