import { expect, test } from 'vitest';
import type { Json } from '../json';
import { samePolicy } from './policy';

type Changes = Record<string, Json | undefined>;
const base = { Effect: 'Allow', Principal: '*', Action: 's3:GetObject', Resource: 'arn:aws:s3:::b/*' };
const policy = (statements: Changes[]) =>
  JSON.stringify({ Statement: statements.map((changes) => ({ ...base, ...changes })) });
const when = (operator: string, key: string, value: Json) => ({
  Condition: { [operator]: { [key]: value } },
});

test.each<[string, Changes[], Changes[]]>([
  ['a Sid', [{ Sid: 'Read' }], [{}]],
  ['a list of one', [{ Action: ['s3:GetObject'], Principal: { AWS: ['*'] } }], [{}]],
  ['the case of an action', [{ Action: 'S3:getobject' }], [{}]],
  ['the case and order of NotAction', [{ NotAction: ['S3:b', 's3:a'] }], [{ NotAction: ['s3:A', 's3:B'] }]],
  ['split actions', [{ Action: ['a', 'b'] }], [{ Action: 'b' }, { Action: 'a' }]],
  [
    'split principals',
    [{ Principal: { AWS: 'a', Service: 'b' } }],
    [{ Principal: { Service: 'b' } }, { Principal: { AWS: 'a' } }],
  ],
  ['a repeated statement', [{}, {}], [{}]],
  [
    'a bare account',
    [{ Principal: { AWS: '123456789012' } }],
    [{ Principal: { AWS: 'arn:aws:iam::123456789012:root' } }],
  ],
  ['an empty condition', [{ Condition: {} }], [{}]],
  ['the spelling of a condition', [when('Bool', 'aws:Secure', true)], [when('Bool', 'AWS:secure', ['true'])]],
])('overlooks %s', (_, a, b) => {
  expect(samePolicy(policy(a), policy(b))).toBe(true);
});

test.each<[string, Changes[], Changes[]]>([
  ['the effect', [{ Effect: 'Deny' }], [{}]],
  ['a wider action', [{ Action: 's3:*' }], [{}]],
  ['a further statement', [{}, { Action: 's3:PutObject' }], [{}]],
  ['the case of a resource', [{ Resource: 'arn:aws:s3:::B/*' }], [{}]],
  ['NotAction', [{ Action: undefined, NotAction: base.Action }], [{}]],
  ['NotPrincipal', [{ Principal: undefined, NotPrincipal: '*' }], [{}]],
  ['no principal', [{ Principal: undefined }], [{}]],
  ['another principal', [{ Principal: 'a' }], [{ Principal: 'b' }]],
  ['a split NotResource', [{ NotResource: ['a', 'b'] }], [{ NotResource: 'a' }, { NotResource: 'b' }]],
  [
    'crossed pairs',
    [{ Action: ['a', 'b'], Resource: ['x', 'y'] }],
    [
      { Action: 'a', Resource: 'x' },
      { Action: 'b', Resource: 'y' },
    ],
  ],
  ['a dropped condition', [when('StringEquals', 'k', 'v')], [{}]],
  ['an operator', [when('StringEquals', 'k', 'v')], [when('StringLike', 'k', 'v')]],
  ['the case of a value', [when('StringEquals', 'k', 'v')], [when('StringEquals', 'k', 'V')]],
])('notices %s', (_, a, b) => {
  expect([samePolicy(policy(a), policy(b)), samePolicy(policy(b), policy(a))]).toEqual([false, false]);
});

test('takes text or a value, and blames the author only for the expected side', () => {
  expect(samePolicy(policy([{}]), { Version: '2012-10-17', Statement: base })).toBe(true);
  expect(samePolicy('{oops', policy([{}]))).toBe(false);
  expect(() => samePolicy('{}', '{}')).toThrow('needs an IAM policy');
});
