import { expect, test } from 'vitest';
import { problemsIn, write, YAML } from './test-lesson';

const OWN = `[{ Effect: Allow, Action: 's3:GetObject', Resource: '*' }]`;
const SANDBOX = `sandbox:
  stack: terraform-1.15
  identities:
    learner: dana
    users:
      dana:
        managed: [ReadOnlyAccess, ViewOnlyAccess]
        policies: { own: ${OWN} }
    roles: { deploy: { trusts: [dana, ec2.amazonaws.com] } }
    profiles: { ci: { role: deploy } }
`;
const problems = (sandbox: string, profile = 'ci') =>
  problemsIn(
    write({ 'lesson.yaml': YAML + sandbox, 'files/main.tf': `provider "aws" { profile = "${profile}" }\n` }),
  );

test('a project may name a declared profile, and no other', () => {
  expect(problems(SANDBOX)).toEqual([]);
  expect(problems(SANDBOX, 'prod')).toEqual([expect.stringContaining('declares no profile "prod"')]);
});

test('a condition may use any key that the emulator sets', () => {
  const tests = `{ 'aws:requesttag/Team': a, 'ec2:ResourceTag/Team': a, 'kms:ViaService': a }`;
  const condition = `'*', Condition: { 'ForAnyValue:StringLikeIfExists': ${tests} } }`;
  expect(problems(SANDBOX.replace("'*' }", condition))).toEqual([]);
});

test.each([
  ['  stack: terraform-1.15\n', '', 'The stack terraform-1.9 enforces no policies'],
  ['learner: dana', 'learner: dona', 'There is no user or role "dona". Did you mean "dana"?'],
  ['    learner: dana\n', '', 'learner: This setting is missing'],
  ['[dana,', '[eve,', 'There is no user or role "eve"'],
  ['role: deploy', 'user: deploy', 'There is no user "deploy"'],
  ['{ role: deploy }', '{}', 'Give one of user, role'],
  ['{ ci:', '{ default: { user: dana }, ci:', 'The default profile is the learner’s own'],
  ['{ deploy:', '{ dana: { trusts: [dana] }, deploy:', 'A user is named "dana" too'],
  ['{ deploy:', "{ 'a b': { trusts: [dana] }, deploy:", 'Use up to 64 letters'],
  ['[ReadOnlyAccess', '[ReadonlyAcess', 'Did you mean "ReadOnlyAccess"?'],
  [", Resource: '*'", '', 'Give one of Resource, NotResource'],
  ["Resource: '*'", 'Resource: logs', 'Give an ARN'],
  ["'s3:GetObject'", 'GetObject', 'Give a service and an action'],
  ['Allow', 'allow', 'Did you mean "Allow"?'],
  ['[ReadOnlyAccess', "['arn:aws:iam::aws:policy/ReadOnlyAccess'", 'name, "ReadOnlyAccess", and not its ARN'],
  [OWN, `{ Version: '2012-10-17', Statement: ${OWN} }`, 'Give only the list of statements'],
  [OWN, 'all', 'Expected a list'],
  ["'*' }", "'*', Condition: { StringEqual: { 'aws:userid': a } } }", 'Did you mean "StringEquals"?'],
  ["'*' }", "'*', Condition: { Bool: { 'ec2:Encripted': true } } }", 'Did you mean "ec2:Encrypted"?'],
  ["'*' }", "'*', Condition: { Bool: true } }", 'Condition.Bool'],
  ['.com]', ".com], trust_condition: { Bool: { 'aws:SourceVpc': a } }", 'never sets the condition key'],
])('%s as %s is reported', (right, wrong, message) => {
  expect(problems(SANDBOX.replace(right, wrong))).toEqual([expect.stringContaining(message)]);
});
