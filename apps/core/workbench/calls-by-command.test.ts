import { expect, test } from 'vitest';
import type { NotedCall } from './calls';
import { shownCommand, callsByCommand } from './calls-by-command';

test.each([
  [
    'terraform apply -var password=hunter2 -var=a=b -auto-approve',
    'terraform apply -var … -var=… -auto-approve',
  ],
  ['terraform -chdir=envs/a state rm -lock=false x.y', 'terraform -chdir=envs/a state rm -lock=false …'],
  ['terraform import aws_x.y secret', 'terraform import …'],
  [
    'aws --profile ops ssm put-parameter --name beds --value secret',
    'aws --profile ops ssm put-parameter --name beds --value …',
  ],
  ['aws s3 cp secret s3://beds/a', 'aws s3 cp … s3://beds/a'],
  [
    'aws kms encrypt --plaintext -----BEGIN --context --x=secret',
    'aws kms encrypt --plaintext … --context --x=…',
  ],
  ['aws iam create-login-profile --password -swordfish', 'aws iam create-login-profile --password …'],
  ['az group show -n secret', 'az group show -n …'],
])('%s shows no value that could be a secret', (typed, shown) => {
  expect(shownCommand(typed.split(' '), ['beds'])).toBe(shown);
});

const call = (time: number, caller: NotedCall['caller'], more: Partial<NotedCall> = {}): NotedCall => ({
  ...{ seq: time, time, caller, service: 's3', call: 'HeadBucket', names: ['beds'], read: true },
  ...more,
});
const ran = (startedAt: number, line: string) => ({ startedAt, command: line.split(' ') });

test('a call goes to the latest command of its own program, and repeats are counted', () => {
  const error = (code: string) => ({ error: { code, message: 'No.\n\u202E\u001B' } });
  const { commands, cut } = callsByCommand(
    {
      dropped: 0,
      calls: [
        call(50, 'terraform', error('SlowDown')),
        call(20, 'terraform', error('SlowDown')),
        call(40, 'aws', error('NoSuchBucket')),
        call(60, 'terraform', { read: false, call: 'PutObject', ...error('NoSuchBucket') }),
        call(55, 'terraform', error('NoSuchBucket')),
        call(70, 'other'),
        call(80, 'other'),
        call(9000, 'other'),
      ],
    },
    [ran(1, 'terraform init'), ran(10, 'tofu apply'), ran(30, 'aws s3 ls'), ran(45, 'terraform fmt')],
  );
  expect(cut).toBe(false);
  expect(
    commands.map(({ command, calls }) => [command, ...calls.map((one) => `${one.count} ${one.outcome}`)]),
  ).toEqual([
    [undefined, '1 read'],
    [undefined, '2 read'],
    ['aws s3 ls', '1 refused'],
    ['tofu apply', '2 refused', '1 absent', '1 refused'],
  ]);
  expect(commands[2]?.calls[0]?.error?.message).toBe('No. \uFFFD\uFFFD');
});

test('what is no longer kept is told of', () => {
  const log = [ran(1, 'terraform plan'), ran(10, 'terraform apply')];
  const { commands, cut } = callsByCommand(
    { dropped: 2, calls: [call(3, 'terraform'), call(11, 'terraform')] },
    log,
  );
  expect([cut, ...commands.map(({ partial }) => partial)]).toEqual([true, false, true]);
});
