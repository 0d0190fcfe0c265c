import { expect, test } from 'vitest';
import { busyReason } from './busy-reason';

test.each([
  [
    ['/opt/tfgarden/libexec/terraform -chdir=net apply -auto-approve', 'tee log'],
    'terraform apply is still running',
  ],
  [['/opt/bin/python3.12 /opt/bin/aws s3 ls'], 'aws s3 is still running'],
  [['/bin/bash ./deploy.sh', 'sleep 9'], 'deploy.sh is still running'],
  [['python3'], 'python3 is still running'],
  [['vim main.tf'], 'vim is open'],
  [['git log', 'less'], 'less is open'],
  [[], 'a command is still running'],
])('%j: %s', (processes, reason) => {
  expect(busyReason(processes.map((line) => line.split(' '))).reason).toBe(reason);
});
