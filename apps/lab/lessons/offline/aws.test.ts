import { expect, test } from 'vitest';
import { problemsIn, write, YAML } from '../test-lesson';

const NEWER = 'sandbox: { stack: terraform-1.15 }';
const lint = (code: string, settings: string) =>
  problemsIn(write({ 'lesson.yaml': YAML + settings, 'files/main.tf': code }));

test.each([
  'resource "aws_lambda_function" "a" {}',
  'resource "aws_alb_listener" "a" {}',
  'data "aws_eks_cluster" "a" {}',
  'data "aws_elb_service_account" "a" {}',
  'resource "random_pet" "a" {}',
])('on terraform-1.15, says nothing of %s', (code) => {
  expect(lint(code, NEWER)).toEqual([]);
});

test.each([
  ['resource "aws_glue_job" "a" {}', NEWER, 'lacks the service of aws_glue_job'],
  ['resource "aws_ecs_task_set" "a" {}', NEWER, 'aws_ecs_task_set is not among the resource types'],
  ['data "aws_eks_addon" "a" {}', NEWER, 'aws_eks_addon is not among the data sources'],
  ['resource "aws_ecs_cluster" "a" {}', '', 'With sandbox: { stack: terraform-1.15 }, it works as it is.'],
])('warns of %s', (code, settings, warning) => {
  expect(lint(code, settings)).toEqual([expect.stringContaining(warning)]);
});
