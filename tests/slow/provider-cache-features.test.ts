/** The differential test, for what Terraform and the provider protocol have gained since 1.9. */
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { expectSame, openPair, type Pair, project } from './provider-cache.support';
import { openTestLab, type TestLab } from '../support/lab';

let lab: TestLab;
let pair: Pair;

beforeAll(async () => {
  lab = await openTestLab();
  pair = await openPair(lab, 'terraform-1.15');
});
afterAll(() => lab?.close());

const same = (script: string, served?: RegExp) => expectSame(pair, script, served);
const requiring = (version: string) => `
  terraform {
    required_providers { aws = { source = "hashicorp/aws", version = "${version}" } }
  }`;
const AWS_6 = requiring('~> 6.0');

describe('the provider cache changes nothing with', () => {
  test.for(['terraform', 'tofu'])(
    'an ephemeral resource and a write-only argument, in %s',
    async (engine) => {
      const output = await same(`${project(`ephemeral-${engine}`, {
        'main.tf': `
        ephemeral "aws_ssm_parameter" "source" {
          arn = "arn:aws:ssm:us-east-1:000000000000:parameter/${engine}/source"
        }
        resource "aws_ssm_parameter" "copy" {
          name             = "/${engine}/copy"
          type             = "String"
          value_wo         = upper(ephemeral.aws_ssm_parameter.source.value)
          value_wo_version = 1
        }`,
      })}
      aws ssm put-parameter --name /${engine}/source --type String --value open-sesame
      ${engine} init; ${engine} apply -auto-approve; state_json ${engine}
      aws ssm get-parameter --name /${engine}/copy --query Parameter.Value
      grep -ric sesame terraform.tfstate || echo 'not in the state'`);
      expect(output).toContain('"OPEN-SESAME"');
      expect(output).toContain('not in the state');
    },
  );

  test('a query, with a limit that cuts its stream short, and the code that it generates', async () => {
    const output = await same(`${project('query', {
      'main.tf': AWS_6,
      'groups.tfquery.hcl': `
        list "aws_cloudwatch_log_group" "first" {
          provider         = aws
          include_resource = true
          limit            = 2
        }`,
    })}
      for name in one two three; do aws logs create-log-group --log-group-name found-$name; done
      terraform init; terraform query -generate-config-out=generated.tf; cat generated.tf`);
    expect(output.match(/^resource "aws_cloudwatch_log_group"/gm)).toHaveLength(2);
  });

  test('import by identity', async () => {
    const output = await same('cd ~/query; terraform apply -auto-approve; state_json');
    expect(output).toContain('2 imported, 0 added');
    expect(output).toMatch(/"identity": {[^}]*"name": "found-one"/);
  });

  test('an action, set off by a resource and invoked by itself', async () => {
    const output = await same(`${project('action', {
      'main.tf': `
        resource "aws_sns_topic" "news" { name = "news" }
        action "aws_sns_publish" "tell" {
          config {
            topic_arn = aws_sns_topic.news.arn
            message   = "Released"
          }
        }
        resource "terraform_data" "release" {
          depends_on = [aws_sns_topic.news]
          lifecycle {
            action_trigger {
              events  = [after_create]
              actions = [action.aws_sns_publish.tell]
            }
          }
        }`,
    })}
      terraform init; terraform plan -out=saved; terraform apply saved
      terraform apply -auto-approve -invoke=action.aws_sns_publish.tell`);
    expect(output.match(/Actions: 1 invoked/g)).toHaveLength(2);
  });

  test('an action’s progress, which shows while it still waits, and Ctrl-C', async () => {
    // The endpoint takes the request and never answers.
    const output = await same(`${project('progress', {
      'main.tf': `
        provider "aws" {
          endpoints { sns = "http://127.0.0.1:4599" }
        }
        action "aws_sns_publish" "slow" {
          config {
            topic_arn = "arn:aws:sns:us-east-1:000000000000:news"
            message   = "Released"
          }
        }`,
    })}
      terraform init
      socat -d -d -u TCP-LISTEN:4599,bind=127.0.0.1 CREATE:request >endpoint 2>&1 &
      wait_for 'grep -qs listening endpoint'
      set -m; terraform apply -no-color -auto-approve -invoke=action.aws_sns_publish.slow >screen 2>errors & set +m
      wait_for 'grep -qs Publish request && grep -qs Publishing screen'
      kill -INT -- -$!; wait $! || echo "status $?"
      cat screen errors`);
    expect(output).toMatch(/Publishing[^]*Interrupt received/);
  });

  test('a move to another type, which the provider is asked for and refuses', async () => {
    const output = await same(`${project('moved', {
      'main.tf': `
        resource "aws_security_group" "it" { name = "moved" }
        resource "aws_security_group_rule" "it" {
          security_group_id = aws_security_group.it.id
          type              = "ingress"
          protocol          = "tcp"
          from_port         = 443
          to_port           = 443
          cidr_blocks       = ["10.0.0.0/8"]
        }`,
    })}
      terraform init; terraform apply -auto-approve
      ${project('moved', {
        'main.tf': `
          resource "aws_security_group" "it" { name = "moved" }
          resource "aws_vpc_security_group_ingress_rule" "it" {
            security_group_id = aws_security_group.it.id
            ip_protocol       = "tcp"
            from_port         = 443
            to_port           = 443
            cidr_ipv4         = "10.0.0.0/8"
          }
          moved {
            from = aws_security_group_rule.it
            to   = aws_vpc_security_group_ingress_rule.it
          }`,
      })}
      terraform plan -no-color || echo "status $?"`);
    expect(output).toMatch(/Unable to Move Resource State[^]*Source Resource Schema Version: 2/);
  });

  test.for(['terraform', 'tofu'])('tests, with a module of their own and a mock, in %s', async (engine) => {
    const output = await same(`${project(`test-${engine}`, {
      'main.tf': `${AWS_6}
        variable "name" { default = "tested" }
        resource "aws_cloudwatch_log_group" "it" { name = var.name }
        output "region" { value = provider::aws::arn_parse(aws_cloudwatch_log_group.it.arn).region }`,
      'tests/setup/main.tf': `
        resource "aws_sns_topic" "it" { name = "tested" }
        output "name" { value = aws_sns_topic.it.name }`,
      'tests/live.tftest.hcl': `
        run "setup" {
          module { source = "./tests/setup" }
        }
        run "live" {
          variables { name = run.setup.name }
          assert {
            condition     = output.region == "us-east-1"
            error_message = "Elsewhere."
          }
        }`,
      'tests/mocked.tftest.hcl': `
        mock_provider "aws" {
          mock_resource "aws_cloudwatch_log_group" {
            defaults = { arn = "arn:aws:logs:eu-west-3:000000000000:log-group:mocked" }
          }
          mock_data "aws_availability_zones" {
            defaults = { names = ["unused"] }
          }
        }
        run "mocked" {
          assert {
            condition     = output.region == "us-east-1"
            error_message = "In \${output.region}."
          }
        }`,
    })}
      ${engine} init; ${engine} test -no-color || echo "status $?"`);
    expect(output).toContain('2 passed, 1 failed');
    expect(output).toContain('In eu-west-3.');
  });

  test('misspelt types of each new kind', async () => {
    const output = await same(`${project('misspelt', {
      'main.tf': `${AWS_6}
        ephemeral "aws_ssm_paramter" "a" {}
        ephemeral "aws_kms_secret" "b" {}
        resource "aws_sns_publish" "d" {}`,
      'wrong.tfquery.hcl': `
        list "aws_vpcs" "e" { provider = aws }
        list "aws_subnet" "f" {
          provider = aws
          config { colour = "red" }
        }`,
    })}
      terraform init; terraform validate -query -json | jq -c '.diagnostics | sort[]' || echo "status $?"
      echo 'action "aws_sns_publsh" "c" {}' >action.tf; terraform validate -no-color || echo "status $?"`);
    for (const words of [
      'aws_ssm_paramter',
      'aws_kms_secret',
      'aws_sns_publish',
      'aws_vpcs',
      'colour',
      'aws_sns_publsh',
    ])
      expect(output).toContain(words);
  });

  test('a state from aws 5, upgraded to aws 6 in the same folder', async () => {
    const output = await same(`${project('upgrade', {
      'main.tf': `${requiring('~> 5.0')}
        resource "aws_cloudwatch_log_group" "it" { name = "upgraded" }`,
    })}
      terraform init; terraform apply -auto-approve; state_json
      sed -i 's/~> 5.0/~> 6.0/' main.tf; terraform init -upgrade; terraform apply -auto-approve; state_json`);
    expect(output).toMatch(/v5\.70\.0[^]*v6\.46\.0[^]*No changes[^]*"region": "us-east-1"/);
  });
});
