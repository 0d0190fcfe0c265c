/** The differential test: whatever Terraform does through the provider cache, it does without it. */
import { basename } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Bundle, scriptOf } from '../../apps/core/lesson/bundle';
import { STACK_NAMES } from '../../apps/core/stacks/stacks';
import { lessonEnv } from '../../apps/lab/checks/environment';
import { LessonSandbox } from '../../apps/lab/checks/lesson-sandbox';
import { loadBundle } from '../../apps/lab/lessons/load';
import { judgeAnswer } from '../../apps/lab/proof/answer';
import { cloudStatus } from '../../apps/lab/sandboxes/cloud';
import {
  bash,
  bothWays,
  BROKER,
  expectSame,
  openPair,
  type Pair,
  project,
  PROVIDERS,
  SOCKETS_LEFT,
  takeJournal,
  TRIMMED,
  WHOLE,
} from './provider-cache.support';
import { openTestLab, type TestLab } from '../support/lab';
import { sampleLessons } from '../support/sample-lessons';

let lab: TestLab;

beforeAll(async () => {
  lab = await openTestLab();
});
afterAll(() => lab?.close());

const BUCKET = 'resource "aws_s3_bucket" "it" { bucket = "garden-bucket" }';
const REGION = `
  data "aws_region" "it" {}
  output "region" { value = data.aws_region.it.name }`;

// The groups run side by side, since much of a lesson's time is spent waiting on a provider.
describe.concurrent('the provider cache', () => {
  describe.for([0, 1])('changes nothing in the solutions of (group %i)', (group) => {
    const PLAN = 'terraform plan -input=false -out=/run/tfgarden/plan && plan_json /run/tfgarden/plan';

    const folders = sampleLessons().filter((_, at) => at % 2 === group);

    test.sequential.for(folders.map((folder) => [basename(folder), folder] as const))(
      '%s',
      { timeout: 900_000 },
      async ([, folder]) => {
        const { lesson, ...rest } = loadBundle(folder);
        const bundle = {
          ...rest,
          lesson: { ...lesson, sandbox: { ...lesson.sandbox, provider_cache: true } },
        };
        const [blank, start] = await Promise.all([
          openPair(lab, lesson.sandbox.stack),
          lab.prepared.get(bundle),
        ]);
        const pair = { ...blank, inherited: Buffer.from(start.files).toString() };
        const [cached, stock] = await Promise.all([
          LessonSandbox.restore(pair.cached, bundle, start),
          LessonSandbox.restore(pair.stock, bundle, start),
        ]);
        let journal = '';
        for (const step of lesson.steps) {
          await Promise.all([cached.enter(step), stock.enter(step)]);
          const facts = { cached: cached.facts, stock: stock.facts };
          journal += (await bothWays({ ...pair, facts }, scriptOf(bundle, step.solution))).journal;
          await bothWays(pair, 'state_json');
          // A solution that failed alike on both sides would prove nothing.
          const { verdict } = await judgeAnswer(lab, cached, step);
          expect(verdict, step.id).toMatchObject({ kind: 'pass' });
        }
        const end = await bothWays(pair, PLAN);
        expect(end.stdout).toContain('"planned_values"');
        expect(journal).toMatch(TRIMMED);
        expect(end.journal).toMatch(TRIMMED);
        await Promise.all([pair.cached.destroy(), pair.stock.destroy()]);
      },
    );
  });

  describe.for(STACK_NAMES)('on %s, changes nothing with', (stack) => {
    let pair: Pair;

    beforeAll(async () => {
      pair = await openPair(lab, stack);
    });

    const same = (script: string, served?: RegExp) => expectSame(pair, script, served);

    test.sequential(
      'types that no lesson uses, in a module and in JSON, under aliases, with a provider function',
      async () => {
        const output = await same(`${project('aliases', {
          'main.tf': `
          terraform {
            required_providers { aws = { source = "hashicorp/aws" } }
          }
          provider "aws" {
            alias  = "paris"
            region = "eu-west-3"
          }
          module "far" {
            source    = "../far"
            providers = { aws = aws.paris }
          }
          output "regions" { value = [for arn in [aws_sns_topic.near.arn, module.far.arn] : provider::aws::arn_parse(arn).region] }`,
          'topic.tf.json': '{ "resource": { "aws_sns_\\u0074opic": { "near": { "name": "near" } } } }',
          '../far/main.tf': `
          terraform {
            required_providers { aws = { source = "hashicorp/aws" } }
          }
          resource "aws_cloudwatch_log_group" "far" { name = "far" }
          output "arn" { value = aws_cloudwatch_log_group.far.arn }`,
        })}
        terraform init; terraform apply -auto-approve; state_json`);
        expect(output).toMatch(/"us-east-1",\s+"eu-west-3"/);
      },
    );

    test.sequential('a type that only the state names, and then only a saved plan', async () => {
      const output = await same(`
        cd ~/aliases; rm topic.tf.json; sed -i '/output "regions"/d' main.tf
        terraform plan -out=saved
        mv terraform.tfstate kept; plan_json saved; mv kept terraform.tfstate
        terraform apply saved; state_json`);
      expect(output).toContain('0 added, 0 changed, 1 destroyed');
    });

    test.sequential('a misspelt type, and a data source taken for a resource', async () => {
      const output = await same(`${project('misspelt', {
        'main.tf': `
          resource "aws_s3_bucket_polcy" "a" {}
          resource "awss3_bucket_versioning" "b" { provider = aws }
          resource "aws_caller_identity" "c" {}
          data "aws_s3_bucket_acl" "d" {}
          resource "aws_nothing_like_it" "e" {}
          resource "aws_vpc" "f" { cidr_block = "not a block" }`,
      })}
        terraform init; terraform validate -json | jq -c '.diagnostics | sort[]' || echo "status $?"`);
      for (const words of [
        'Did you mean \\"aws_s3_bucket_policy',
        'Did you mean \\"aws_s3_bucket_versioning',
        'Did you intend to use the data source',
        'Did you intend to use the managed resource type',
        'invalid CIDR address',
        'status 1',
      ])
        expect(output).toContain(words);
    });

    test.sequential('providers schema -json', async () => {
      const output = await same(
        `cd ~/misspelt; terraform providers schema -json | tee >(wc -c >size) | sha256sum; wait_for '[ -s size ]'; cat size`,
        WHOLE,
      );
      expect(Number(output.split('\n')[1])).toBeGreaterThan(5e6);
    });

    test.sequential('import, by command and by a block that generates code', async () => {
      const output = await same(`${project('import', { 'main.tf': BUCKET })}
        aws s3 mb s3://garden-bucket
        terraform init; terraform import aws_s3_bucket.it garden-bucket; state_json
        printf 'import {\\n to = aws_s3_bucket_versioning.it\\n id = "garden-bucket"\\n}\\n' >import.tf
        terraform plan -generate-config-out=generated.tf; cat generated.tf`);
      expect(output).toContain('Import successful');
      expect(output).toContain('resource "aws_s3_bucket_versioning" "it" {');
    });

    test.sequential('a type that only a remote state names', async () => {
      const output = await same(
        `${project('remote', {
          'main.tf': `
            terraform {
              backend "s3" {
                bucket         = "garden-bucket"
                key            = "state"
                use_path_style = true
              }
            }`,
        })}
        aws s3 cp --quiet ~/import/terraform.tfstate s3://garden-bucket/state
        terraform init; terraform state show aws_s3_bucket.it
        terraform workspace new other; terraform plan
        aws s3 cp --quiet s3://garden-bucket/state s3://garden-bucket/env:/other/state
        terraform plan -out=saved; plan_json saved`,
      );
      expect(output).toMatch(
        /"arn:aws:s3:::garden-bucket"[^]*No changes[^]*aws_s3_bucket.it.* will be .*destroyed/,
      );
    });

    test.sequential('a type that only an encrypted remote state names', async () => {
      const output = await same(
        `${project('encrypted', {
          'main.tf': `
            terraform {
              backend "s3" {
                bucket = "garden-bucket"
                key    = "encrypted"
              }
              encryption {
                key_provider "pbkdf2" "it" {
                  passphrase = "correct horse battery staple"
                  iterations = 200000
                }
                method "aes_gcm" "it" { keys = key_provider.pbkdf2.it }
                state { method = method.aes_gcm.it }
              }
            }`,
          'topic.tf': 'resource "aws_sns_topic" "it" { name = "encrypted" }',
        })}
        tofu init; tofu apply -auto-approve; rm topic.tf; tofu state show aws_sns_topic.it`,
        /state: all types, since .* encrypted/,
      );
      expect(output).toContain('resource "aws_sns_topic" "it"');
    });

    test.sequential(
      'a changed AWS_REGION, in two runs at once, while a provider from an earlier run waits',
      async () => {
        const setUp = `${project('region', { 'main.tf': REGION })} terraform init`;
        await same(setUp, /^$/);
        await bash(pair.cached, 'cd ~/region; terraform validate');
        const output = await same(`
        cd ~/region; : >first; : >second
        AWS_REGION=eu-west-1 terraform plan -lock=false >first & first=$!
        AWS_REGION=ap-south-1 terraform plan -lock=false >second
        wait $first; cat first second`);
        expect(output).toMatch(/"eu-west-1"[^]*"ap-south-1"/);
      },
    );

    test.sequential('the caller’s folder, after -chdir', async () => {
      const output = await same(`${project('folder', {
        'main.tf': `provider "aws" { shared_config_files = ["settings"] }\n${REGION}`,
        settings: '[default]\nregion = sa-east-1',
      })}
        terraform init; cd /; unset AWS_REGION AWS_DEFAULT_REGION; terraform -chdir=$HOME/folder plan`);
      expect(output).toContain('"sa-east-1"');
    });

    test.sequential(
      'settings that change between two runs, the second of which follows at once',
      async () => {
        const output = await same(`cd ~/folder; unset AWS_REGION AWS_DEFAULT_REGION; terraform plan
        sed -i s/sa-east-1/eu-north-1/ settings; terraform plan
        sed -i 's/shared_config_files = .*]/region = "ca-central-1"/' main.tf; terraform plan`);
        expect(output).toMatch(/"sa-east-1"[^]*"eu-north-1"[^]*"ca-central-1"/);
      },
    );

    test.sequential('a CA bundle, which a provider may take only once', async () => {
      const output =
        await same(`${project('bundle', { 'main.tf': 'resource "aws_sns_topic" "it" { name = "bundle" }' })}
        terraform init; AWS_CA_BUNDLE=/etc/tfgarden/azure.crt terraform apply -auto-approve`);
      expect(output).toContain('1 added');
    });

    test.sequential('TF_LOG, for which the provider runs directly', async () => {
      const output = await same(
        `cd ~/region; TF_LOG=debug terraform plan 2>log
        grep -oP '\\[\\w+\\] +provider.terraform-provider-aws\\S+ [A-Z][A-Za-z ]+(?=:)|\\[INFO\\] .*' log |
          sed -E 's/ (id|timestamp)=\\S+//' | sort -u`,
        /^$/,
      );
      expect(output).toContain('HTTP Request Sent');
    });

    test.sequential('Ctrl-C during apply', async () => {
      // The endpoint takes the request and never answers, so the provider is always at the same point.
      const output = await same(`${project('interrupt', {
        'main.tf': `
          provider "aws" {
            endpoints { sns = "http://127.0.0.1:4599" }
          }
          resource "aws_sns_topic" "slow" { name = "slow" }`,
      })}
        terraform init
        socat -d -d -u TCP-LISTEN:4599,bind=127.0.0.1 CREATE:request >endpoint 2>&1 &
        wait_for 'grep -qs listening endpoint'
        set -m; terraform apply -auto-approve >screen 2>errors & set +m
        wait_for 'grep -qs CreateTopic request'
        kill -INT -- -$!; wait $! || echo "status $?"
        cat screen errors; state_json; ls -A`);
      expect(output).toContain('Interrupt received');
      expect(output).toContain('context canceled');
    });

    test.sequential('a broker that dies, which fails only the command that was using it', async () => {
      const killed = await bash(
        pair.cached,
        `cd ~/interrupt; rm -f request endpoint
        socat -d -d -u TCP-LISTEN:4599,bind=127.0.0.1,reuseaddr CREATE:request >endpoint 2>&1 &
        wait_for 'grep -qs listening endpoint'
        terraform apply -auto-approve -no-color &
        wait_for 'grep -qs CreateTopic request'
        kill -KILL $(${BROKER}); wait $!; echo "status $?"
        wait_for '! ${PROVIDERS} && ! ${BROKER}'`,
      );
      expect(killed).toMatchObject({
        exitCode: 0,
        stdout: expect.stringContaining('status 1\n'),
        stderr: expect.stringMatching(/Error: (Plugin did not respond|Request cancelled)/),
      });
      expect(
        await same(`cd ~/region; echo 'upper(data.aws_region.it.description)' | terraform console -plan`),
      ).toContain('"US EAST (N. VIRGINIA)"');
    });

    test.sequential('OpenTofu', async () => {
      const output = await same(`${project('tofu', {
        'main.tofu': 'resource "aws_sns_topic" "it" { name = "tofu" }',
      })}
        tofu init; tofu apply -auto-approve; state_json tofu
        echo 'resource "aws_s3_bucket_polcy" "it" {}' >main.tofu; tofu plan -no-color || echo "status $?"`);
      expect(output).toContain('1 added');
      expect(output).toMatch(/Did you mean\s+"aws_s3_bucket_policy"/);
    });

    test.sequential('azurerm', async () => {
      const output = await same(
        `${project('azure', {
          'main.tf': `
            resource "azurerm_resource_grop" "a" {}
            resource "azurerm_dns_zone" "b" { name = "garden.example" }`,
        })}
        terraform init; terraform validate -json | jq -c '.diagnostics | sort[]' || echo "status $?"`,
        /^azurerm-.* types$/m,
      );
      expect(output).toContain('Did you mean \\"azurerm_resource_group');
      expect(output).toContain('\\"resource_group_name\\" is required');
    });
  });

  describe('in a lesson', () => {
    const [folder = ''] = sampleLessons();
    const withCache = (provider_cache: boolean): Bundle => {
      const { lesson, ...rest } = loadBundle(folder);
      return { ...rest, lesson: { ...lesson, sandbox: { ...lesson.sandbox, provider_cache } } };
    };
    let pair: Pair;

    beforeAll(async () => {
      pair = { ...(await openPair(lab)), stockEnv: lessonEnv(withCache(false).lesson) };
    });

    test.sequential('can be turned off, for the learner and for the checks', async () => {
      const { journal, exitCode } = await bothWays(
        pair,
        `${project('tf-garden', { 'main.tf': BUCKET })} terraform init && terraform validate`,
      );
      expect({ journal, exitCode }).toEqual({ journal: expect.stringMatching(TRIMMED), exitCode: 0 });
      expect((await bash(pair.stock, 'realpath .terraform/providers/*/*/aws/*/*')).stdout).toContain(
        '/mirror/',
      );

      for (const [sandbox, on] of [
        [pair.cached, true],
        [pair.stock, false],
      ] as const) {
        const lessonSandbox = new LessonSandbox(
          sandbox,
          withCache(on),
          (await cloudStatus(sandbox)).instance,
          {},
        );
        const conditions = [{ diagnostics: { command: 'validate' as const } }];
        const { outcomes } = await lessonSandbox.examine(await lessonSandbox.look(), {
          conditions,
          remember: {},
        });
        expect(outcomes).toMatchObject([{ status: 'holds' }]);
        expect(await takeJournal(sandbox, 'checker')).toMatch(on ? TRIMMED : /^$/);
      }
    });

    test.sequential('leaves no process or socket once it is idle', async () => {
      for (const role of ['workspace', 'checker'] as const) {
        const idle = `wait_for '! ${BROKER} >/dev/null && ! ${PROVIDERS} >/dev/null'; ${SOCKETS_LEFT}`;
        expect(await bash(pair.cached, idle, {}, role)).toEqual({ exitCode: 0, stdout: '', stderr: '' });
      }
    });
  });
});
