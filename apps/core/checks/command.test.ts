import { expect, test } from 'vitest';
import { shownOutcome } from '../shown';
import { judgeCommand } from './command';

test.each([
  ['state show', 'terraform -chdir=a state show -no-color t.a', 'holds'],
  ['state show', 'tofu state show t.a', 'holds'],
  ['state show', 'terraform show state', 'misses'],
  ['state show', 'git state show', 'misses'],
  ['state show t.*', 'terraform state show', 'misses'],
  ['plan -out=x', 'terraform plan --out x', 'holds'],
  ['plan -out x', 'terraform plan -out=x', 'holds'],
  ['plan -out=x', 'terraform plan -out=y x', 'misses'],
  ['plan -out', 'terraform plan -out=y', 'holds'],
  ['apply -replace=t.* -auto-approve', 'terraform apply -auto-approve -replace t.a', 'holds'],
  ['plan -refresh', 'terraform plan -refresh-only', 'misses'],
  ['apply', 'terraform plan -out=apply', 'misses'],
  ['untaint', 'terraform untaint --help', 'misses'],
  ['untaint', 'terraform untaint -h', 'misses'],
])('terraform %s, after %s, %s', (args, ran, status) => {
  expect(judgeCommand({ program: 'terraform', args: args.split(' ') }, [ran.split(' ')]).status).toBe(status);
});

test('a miss names the last run of the program', () => {
  const commands = [
    ['aws', 's3'],
    ['aws', 'ec2'],
    ['jq', '.'],
  ];
  expect(shownOutcome(judgeCommand({ program: 'aws', args: ['iam'] }, commands)).actual).toBe(
    'your last was: aws ec2',
  );
  expect(shownOutcome(judgeCommand({ program: 'git', args: [] }, commands)).actual).toBe(
    'you have not run git',
  );
});

type Check = Parameters<typeof judgeCommand>[0];
const unlocked: Check = { program: 'terraform', args: ['apply'], without: ['-lock=false', '-destroy'] };
const replanned: Check = {
  program: 'terraform',
  args: ['plan'],
  after: { program: 'terraform', args: ['apply'] },
};

test.each<[string, string, Check, string]>([
  ['apply -lock=true', 'holds', unlocked, 'you ran terraform apply -lock=true'],
  ['apply --lock=false; plan', 'misses', unlocked, 'you ran terraform apply --lock=false'],
  ['apply -destroy', 'misses', unlocked, 'you ran terraform apply -destroy'],
  ['apply; apply -lock=false', 'holds', unlocked, 'you ran terraform apply'],
  ['apply; apply -lock=false', 'misses', { ...unlocked, last: true }, 'you ran terraform apply -lock=false'],
  [
    'apply -lock=false; apply; plan -lock=false',
    'holds',
    { ...unlocked, last: true },
    'you ran terraform apply',
  ],
  ['apply; plan', 'holds', replanned, 'you ran terraform plan'],
  ['apply; plan; apply -help', 'holds', replanned, 'you ran terraform plan'],
  ['plan; apply', 'misses', replanned, 'your last was: terraform apply'],
  ['apply; plan; apply', 'misses', replanned, 'your last was: terraform apply'],
  ['plan', 'misses', replanned, 'you have not run terraform apply'],
])('order and excluded flags: %s %s (%#)', (ran, status, check, actual) => {
  const commands = ran.split('; ').map((line) => ['terraform', ...line.split(' ')]);
  expect(shownOutcome(judgeCommand(check, commands))).toMatchObject({ status, actual });
});
