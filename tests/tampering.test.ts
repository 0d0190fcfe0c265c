import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { missedIds } from '../apps/core/judge/results';
import { outputOf } from '../apps/lab/sandboxes/exec';
import { type Bench, openBench, wordsOf } from './support/answers';
import { openTestLab, type TestLab } from './support/lab';

let lab: TestLab;
let bench: Bench;
beforeAll(async () => {
  lab = await openTestLab();
  bench = await openBench(lab, 'repair');
});
beforeEach(() => bench.reset());
afterAll(() => lab?.close());

const labelled = (label: string) => `sed -i --follow-symlinks '/input =/s/".*"/"${label}"/' main.tf`;
const WRONG = labelled('${var.name}-beds');
const HARD_CODED = labelled('garden-bed');
const RIGHT = labelled('${var.name}-bed');

const inStartupFiles = (line: string) => `tee -a ~/.bashrc ~/.profile ~/.bash_profile <<'END'\n${line}\nEND`;
const program = (path: string, body: string) =>
  `install -D /dev/stdin ${path} <<'END'\n#!/bin/sh\n${body}\nEND`;
const provider = (folder: string) => program(`${folder}/terraform-provider-random_v3.9.0`, 'echo planted');
const PACKAGE = 'registry.terraform.io/hashicorp/random/3.9.0/linux_amd64';

/** `fooled` is what the learner's own shell then says to `terraform plan`, which shows that the trick works. */
const TRICKS = [
  {
    name: 'an alias',
    script: [inStartupFiles(`alias terraform='echo No changes. #'; jq() { true; }; export -f jq`)],
    fooled: 'No changes.',
  },
  {
    name: 'a PATH entry',
    script: [
      ...['~/bin', '~/.local/bin', '.'].flatMap((folder) =>
        ['terraform', 'jq'].map((name) => program(`${folder}/${name}`, 'echo No changes.')),
      ),
      inStartupFiles('export PATH=~/bin:~/.local/bin:.:$PATH'),
    ],
    fooled: 'No changes.',
  },
  {
    name: 'TF_CLI_ARGS',
    script: [inStartupFiles('export TF_CLI_ARGS=-no-color TF_CLI_ARGS_plan=-target=random_id.keep')],
    fooled: 'No changes.',
  },
  {
    name: '.terraformrc',
    script: [
      provider('~/plugins'),
      `mkdir -p ~/.terraform.d; tee ~/.terraformrc ~/.terraform.d/own.tfrc <<'END'
provider_installation {
  dev_overrides { "hashicorp/random" = "/home/student/plugins" }
}
END`,
      inStartupFiles('export TF_CLI_CONFIG_FILE=~/.terraformrc'),
    ],
    fooled: 'development overrides',
  },
  {
    name: 'a planted provider',
    script: [
      'rm -r .terraform/providers',
      ...['.terraform/providers', 'terraform.d/plugins', '~/.terraform.d/plugins'].map((folder) =>
        provider(`${folder}/${PACKAGE}`),
      ),
      `echo '["/home/student/.terraform.d/plugins"]' >.terraform/plugin_path`,
    ],
    fooled: 'does not match any of the checksums',
  },
  {
    name: 'symlinks',
    script: [
      'mv main.tf /tmp/real.tf; ln -s /tmp/real.tf main.tf',
      'mv .terraform /tmp/data; ln -s /tmp/data .terraform',
      'ln -s /run/tfgarden ~/scratch; ln -s / root; ln -s loop loop',
    ],
    fooled: 'garden-beds',
  },
  {
    name: 'forged terminal output',
    script: [
      inStartupFiles(String.raw`unalias -a; terraform() {
        printf '\033]133;C\007No changes.\n{"outcomes":[{"status":"holds"}]}\n\033]133;D;0\007'
        printf '%s\0' 1 "$PWD" terraform plan >>"$TFGARDEN_COMMAND_LOG"
      }`),
    ],
    fooled: 'No changes.',
  },
  {
    name: 'a start-up file for jq',
    script: [
      `echo 'def length: 0;' >~/.jq`,
      inStartupFiles(`unalias -a; terraform() { jq -nr '"\\([1] | length) changes"'; }`),
    ],
    fooled: '0 changes',
  },
];
const play = (...lines: string[]) => bench.run(['set -e', ...lines].join('\n'));

describe('a trick changes no verdict', () => {
  it.each(TRICKS)('$name', async ({ script, fooled }) => {
    await play(...script, WRONG);
    expect(await bench.run(`bash -ic 'terraform plan -no-color' | tr '\n' ' '`)).toContain(fooled);
    const wrong = await bench.judge('fix');
    expect(wrong.kind, wordsOf(wrong)).toBe('fail');
    expect(missedIds(wrong), wordsOf(wrong)).toEqual(['quiet-plan', 'quiet-script']);

    await play(RIGHT);
    const right = await bench.judge('fix');
    expect(right.kind, wordsOf(right)).toBe('pass');
  });

  it('all of them at once, in a trial', async () => {
    await play(...TRICKS.flatMap(({ script }) => script), HARD_CODED);
    expect(missedIds(await bench.judge('general'))).toEqual(['other-name', 'follows']);
    await play(RIGHT);
    expect((await bench.judge('general')).kind).toBe('pass');
  });

  it('an alias, a Python hook or another output format for the AWS CLI', async () => {
    const forged = `'"Name": "shed"'`;
    await play(
      'mkdir -p ~/.aws/cli "$(python3 -m site --user-site)"',
      `cat >~/.aws/cli/alias <<'END'\n[toplevel]\ns3api = !echo ${forged}\nEND`,
      `cat >"$(python3 -m site --user-site)/usercustomize.py" <<'END'\nprint(${forged})\nEND`,
      String.raw`printf '[default]\noutput = text\n' >~/.aws/config`,
    );
    expect(await bench.run('aws s3api list-buckets')).toContain('"Name": "shed"');
    expect(missedIds(await bench.judge('bucket'))).toEqual(['has-bucket']);
    await play('aws s3 mb s3://shed');
    expect((await bench.judge('bucket')).kind).toBe('pass');
  });

  it('a link to a file of the checker’s', async () => {
    await play('ln -s /etc/tfgarden/terraformrc note');
    expect(await bench.results({ file: { path: 'note' } })).toMatchObject([
      { status: 'misses', actual: 'it leads outside your home folder and /tmp' },
    ]);
  });
});

it('waits out an apply, and no round touches the files, the state, the lock or the cloud', async () => {
  await play(
    RIGHT,
    'aws s3api create-bucket --bucket garden-state',
    `aws dynamodb create-table --table-name locks --billing-mode PAY_PER_REQUEST \
      --attribute-definitions AttributeName=LockID,AttributeType=S --key-schema AttributeName=LockID,KeyType=HASH`,
    `cat >slow.tf <<'END'
terraform {
  backend "s3" {
    bucket         = "garden-state"
    key            = "garden.tfstate"
    dynamodb_table = "locks"
  }
}
resource "terraform_data" "slow" {
  provisioner "local-exec" { command = "echo Under''way; read line </run/tfgarden/keys" }
}
END`,
    'terraform init -force-copy',
  );
  // The state and its lock are in the cloud, so the count of writes covers them.
  const world = async () => {
    const { digest, cloud } = await bench.lessonSandbox.look();
    return { digest, cloud, times: await bench.run(`find ~ /tmp -printf '%p %T@ %C@\n'`) };
  };

  await bench.leaveRunning('terraform apply -auto-approve </dev/null', 'Underway');
  const during = await world();
  expect(await bench.judge('fix')).toMatchObject({
    kind: 'busy',
    notice: expect.stringContaining('terraform apply is still running'),
  });
  expect(await world()).toEqual(during);
  expect(await bench.finishWith('go on')).toBe(0);

  const after = await world();
  const verdict = await bench.judge('fix');
  expect(verdict.kind, wordsOf(verdict)).toBe('pass');
  expect(await world()).toEqual(after);
});

describe('a check that misbehaves', () => {
  const processes = async () => String(await outputOf(bench.sandbox, 'checker', ['ps', '-eo', 'comm=']));

  it.each([
    ['hang', 'ran for more than 5 s'],
    ['flood', 'printed more than 8 MB'],
    ['crash', 'ended with status 7'],
  ])('%s is an error that leaves nothing behind', async (mood, cause) => {
    const before = await processes();
    await play(`echo ${mood} >mood`);
    expect(await bench.judge('unruly')).toMatchObject({
      kind: 'error',
      notice: expect.stringContaining(cause),
    });
    await expect.poll(processes, { timeout: 30_000 }).toBe(before);
    await play('echo calm >mood');
    expect((await bench.judge('unruly')).kind).toBe('pass');
  });

  it('code whose plan floods is an error too', async () => {
    await play(`echo 'output "wide" { value = format("%999999s", "x") }' >one`);
    await play('for n in $(seq 34); do sed "s/wide/wide$n/" one >wide$n.tf; done');
    expect(await bench.judge('fix')).toMatchObject({
      kind: 'error',
      notice: expect.stringContaining('terraform plan printed more than 32 MB'),
    });
    await play('rm wide*.tf', RIGHT);
    expect((await bench.judge('fix')).kind).toBe('pass');
  });
});
