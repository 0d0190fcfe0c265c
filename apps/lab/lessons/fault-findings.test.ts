import { expect, test } from 'vitest';
import { problemsIn, write, YAML } from './test-lesson';

const problemsOf = (fault: string) =>
  problemsIn(write({ 'lesson.yaml': `${YAML}    faults:\n      - ${fault}\n` }));
const denied = (call: string) => `{ call: "${call}", error: denied }`;
const until = (condition: string) => `{ call: s3api put-object, error: denied, until: ${condition} }`;

test.each([
  denied('s3api create-bucket'),
  denied('iam put-*-policy'),
  denied('ec2 *'),
  denied('azure delete'),
  '{ call: ec2 create-vpc, error: VpcLimitExceeded, message: Too many., status: 400, times: 2 }',
  until('{ any: [{ not: { cloud: { call: s3api list-buckets } } }, { cloud: { call: az group list } }] }'),
])('%s is sound', (fault) => {
  expect(problemsOf(fault)).toEqual([]);
});

test.each([
  [denied('s3api create-buckt'), 's3api has no operation "create-buckt". Did you mean "create-bucket"?'],
  [denied('s3 create-bucket'), 'has no service "s3". Did you mean "s3api"?'],
  [denied('lambda create-function'), 'The stack terraform-1.9 has no service "lambda"'],
  [denied('constructor name'), 'has no service "constructor"'],
  [denied(`ec2 ${'*e'.repeat(60)}*x`), 'ec2 has no operation'],
  [denied('s3:CreateBucket'), 'Give a service and an operation'],
  ['{ call: s3api put-object, error: throtled }', 'Give throttled, denied, or an error’s code'],
  ['{ call: s3api put-object, error: denied, times: 0 }', 'times'],
  ['{ call: s3api put-object, error: denied, object: { fact: bucket } }', 'There is no fact'],
  ['{ call: s3api put-object, error: denied, object: aws_s3_bucket.app }', 'never sees a Terraform address'],
  [until('{ not: { plan: { empty: true } } }'), 'can read only cloud, and not plan'],
  [until('{ cloud: { call: s3api list-bukets } }'), 'Did you mean "list-buckets"?'],
  [until('{ cloud: { call: s3api delete-bucket } }'), 'may change the cloud'],
])('%s is refused, at its line', (fault, words) => {
  const problems = problemsOf(fault);
  expect(problems).toEqual([expect.stringContaining(words)]);
  expect(problems[0]).toMatch(/^lesson\.yaml:17:/);
});
