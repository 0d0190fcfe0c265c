import { expect, test } from 'vitest';
import { problemsIn, write, YAML } from './test-lesson';

const SANDBOX = `sandbox:
  stack: terraform-1.15
  identities:
    learner: dana
    users:
      dana:
        managed: [ReadOnlyAccess, ViewOnlyAccess]
        policies: { own: [{ Effect: Allow, Action: 's3:GetObject', Resource: '*' }] }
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
])('%s as %s is reported', (right, wrong, message) => {
  expect(problems(SANDBOX.replace(right, wrong))).toEqual([expect.stringContaining(message)]);
});
