/** What the services of terraform-1.15 refuse, by direct calls. tests/slow/aws-types.test.ts has what they accept. */
import { readFile } from 'node:fs/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { outputOf } from '../apps/lab/sandboxes/exec';
import { openTestLab, type TestLab } from './support/lab';

let lab: TestLab;
let outcomes: Record<string, unknown>;

beforeAll(async () => {
  lab = await openTestLab();
  const sandbox = await lab.driver.create('aws-services-test', { stack: 'terraform-1.15' });
  const stdin = await readFile(new URL('fixtures/service-calls.py', import.meta.url));
  outcomes = JSON.parse(
    String(await outputOf(sandbox, 'cloud', ['python', '-'], { stdin, timeoutMs: 200_000 })),
  );
});
afterAll(() => lab?.close());

test.each(
  Object.entries({
    secret_awaiting_deletion:
      "CreateSecret InvalidRequestException: You can't create this secret because a secret with this name is already scheduled for deletion.",
    secret_that_exists:
      'CreateSecret ResourceExistsException: The operation failed because the secret twice already exists.',
    bucket_with_objects: 'DeleteBucket BucketNotEmpty: The bucket you tried to delete is not empty',
    second_lock_file:
      'PutObject PreconditionFailed: At least one of the pre-conditions you specified did not hold',
    second_lock_item: 'PutItem ConditionalCheckFailedException: The conditional request failed',
    database_in_one_zone: 'CreateDBSubnetGroup DBSubnetGroupDoesNotCoverEnoughAZs',
    database_password:
      'CreateDBInstance InvalidParameterValue: The parameter MasterUserPassword is not a valid password.',
    database_version: 'CreateDBInstance InvalidParameterCombination: Cannot find version 99.1 for postgres',
    database_group_of_another_vpc:
      'CreateDBInstance InvalidParameterCombination: The DB instance and EC2 security group are in different VPCs.',
    database_subnets_in_use: 'DeleteDBSubnetGroup InvalidDBSubnetGroupStateFault',
    database_protected: 'DeleteDBInstance InvalidParameterCombination: Cannot delete protected DB Instance',
    record_outside_zone:
      'InvalidChangeBatch: [RRSet with DNS name www.b.example. is not permitted in zone a.example.]',
    record_twice:
      "InvalidChangeBatch: [Tried to create resource record set [name='www.c.example.', type='A'] but it already exists]",
    cname_at_apex: 'is not permitted at apex in zone d.example.',
    fargate_size:
      'RegisterTaskDefinition ClientException: No Fargate configuration exists for given values: 256 CPU, 4096 memory.',
    service_without_network:
      'CreateService InvalidParameterException: Network Configuration must be provided',
    kubernetes_in_one_zone:
      'CreateCluster InvalidParameterException: Subnets specified must be in at least two different AZs',
    kubernetes_skips_a_version: 'Unsupported Kubernetes minor version update from 1.32 to 1.34',
    function_without_code:
      'CreateFunction InvalidParameterValueException: Error occurred while GetObject. S3 Error Code: NoSuchKey.',
    api_without_methods: "CreateDeployment BadRequestException: The REST API doesn't contain any methods",
    stage_that_exists: 'CreateStage ConflictException: Stage already exists',
  }),
)('refuses %s', (name, refusal) => {
  expect(outcomes[name]).toContain(refusal);
});

test('deleting a part of a bucket that is not emulated leaves the bucket', () => {
  expect(outcomes.bucket_outlives_unknown_part).toEqual(['NotImplemented', 'parts']);
});

test('without ApplyImmediately, a database’s new size waits', () => {
  expect(outcomes.database_resized_later).toEqual(['db.t3.micro', true, { DBInstanceClass: 'db.t3.large' }]);
});

test('a setting that MiniStack drops reads back, for as long as it holds', () => {
  expect(outcomes.setting_that_ministack_drops).toEqual([
    [{ type: 'random' }],
    [{ type: 'binpack', field: 'cpu' }],
    null,
  ]);
});
