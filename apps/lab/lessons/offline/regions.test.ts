import { expect, test } from 'vitest';
import { problemsIn, write, YAML } from '../test-lesson';

const LOGS = 'call: logs describe-log-groups';

test.each([
  ['"eu-west-1"', LOGS, ['looks in us-east-1, but the project uses eu-west-1']],
  ['"eu-west-1"', `${LOGS}, region: eu-west-1`, []],
  ['"eu-west-1"', 'call: iam list-roles', []],
  ['"us-east-1"', LOGS, []],
  ['var.region', LOGS, []],
])('with the region %s, { %s } gives %j', (region, cloud, warnings) => {
  const guards = `guards:\n  - { id: kept, message: Gone., cloud: { ${cloud} } }\n`;
  const lesson = write({
    'lesson.yaml': YAML + guards,
    'files/main.tf': `provider "aws" { region = ${region} }`,
  });
  expect(problemsIn(lesson)).toEqual(warnings.map((words) => expect.stringContaining(words)));
});
