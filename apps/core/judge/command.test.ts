import { expect, test } from 'vitest';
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
  expect(judgeCommand({ program: 'aws', args: ['iam'] }, commands).actual).toBe('your last was: aws ec2');
  expect(judgeCommand({ program: 'git', args: [] }, commands).actual).toBe('you have not run git');
});
