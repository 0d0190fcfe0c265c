import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { missedIds } from '../apps/core/judge/results';
import { stepOf } from '../apps/core/lesson/bundle';
import { proveLesson } from '../apps/lab/proof/prove';
import {
  type Bench,
  blocked,
  fixtureLesson,
  holds,
  misses,
  openBench,
  type Row,
  wordsOf,
} from './support/answers';
import { openTestLab, type TestLab } from './support/lab';

let lab: TestLab;
let bench: Bench;
beforeAll(async () => void (lab = await openTestLab()));
afterAll(() => lab?.close());

const expectRound = (...rows: Row[]) => bench.expectRound(rows);

describe('on Terraform', () => {
  beforeAll(async () => void (bench = await openBench(lab, 'kinds')));
  beforeEach(() => bench.reset());
  afterAll(() => bench?.sandbox.destroy());

  it('judges diagnostics in each root module', async () => {
    await bench.run(`mkdir garbled; echo 'resource {' >garbled/main.tf`);
    await expectRound(
      holds({ diagnostics: { command: 'init' } }),
      holds({ diagnostics: { command: 'validate' } }),
      holds({ diagnostics: { command: 'plan' } }),
      misses({ diagnostics: { command: 'plan', error: 'Cycle' } }, 'it succeeds'),
      holds({ diagnostics: { dir: 'broken', command: 'init' } }),
      misses({ diagnostics: { dir: 'broken', command: 'validate' } }, 'Error: Cycle'),
      holds({ diagnostics: { dir: 'broken', command: 'plan', error: 'Error: Cycle' } }),
      misses({ diagnostics: { dir: 'broken', command: 'plan', error: 'Unsupported argument' } }, 'Cycle'),
      misses({ diagnostics: { dir: 'garbled', command: 'init' } }, 'main.tf line 1'),
      blocked({ plan: { dir: 'broken', empty: true } }, 'Error: Cycle'),
      blocked({ config: { dir: 'garbled', address: 'local.x' } }, 'main.tf line 1'),
    );
  });

  it('judges actions, counts and planned values', async () => {
    await expectRound(
      holds({ plan: { empty: true } }),
      misses({ plan: { empty: false } }, 'no changes'),
      holds({ plan: { address: '*', action: 'no-op' } }),
    );
    await bench.run(`
      sed -i 's/"garden"/"orchard"/; s/"kale", "leek"/"kale", "pea"/' main.tf
      terraform taint module.bed.terraform_data.soil`);
    await expectRound(
      misses({ plan: { empty: true } }, 'terraform_data.label: update'),
      holds({ plan: { counts: { add: 2, change: 1, destroy: 2, import: 0, move: 0, forget: 0 } } }),
      misses({ plan: { counts: { destroy: 0 } } }, '2 to destroy'),
      holds({ plan: { address: 'terraform_data.label', action: 'update' } }),
      holds({ plan: { address: 'terraform_data.row["pea"]', action: 'create' } }),
      holds({ plan: { address: 'terraform_data.row["leek"]', action: 'delete' } }),
      holds({ plan: { address: 'module.*.soil', action: 'replace' } }),
      misses({ plan: { address: 'terraform_data.row', action: 'no-op' } }, '["pea"]: create'),
      holds({ plan: { address: 'terraform_data.row["kale"]' } }),
      misses({ plan: { address: 'terraform_data.row["leek"]' } }, 'delete'),
      misses({ plan: { address: 'null_resource.*', action: 'no-op' } }, 'not in the plan'),
      holds({ plan: { address: 'terraform_data.label', attribute: 'input', equals: 'orchard' } }),
      misses({ plan: { address: 'terraform_data.label', attribute: 'input', matches: '^g' } }, 'orchard'),
      holds({ plan: { address: 'terraform_data.row', attribute: 'input.depth', less_than: 3 } }),
      misses({ plan: { address: '*.soil', attribute: 'id', matches: '.' } }, 'known only after apply'),
      holds({ plan: { output: 'label', equals: 'orchard' } }),
      misses({ plan: { output: 'nothing', equals: 'orchard' } }, 'no such output'),
    );
  });

  it('sees moves, imports, forgetting and outputs, in the plan and in the code', async () => {
    await bench.run(`echo 'output "extra" { value = 1 }' >extra.tf`);
    await expectRound(
      misses({ plan: { empty: true } }, 'output.extra'),
      misses({ config: { moved: { from: '*', to: '*' } } }, 'no moved block'),
      misses({ config: { import: { to: '*' } } }, 'no import block'),
    );
    await bench.run(`
      sed -i 's/"random_id" "seed"/"random_id" "grain"/; s/random_id.seed/random_id.grain/' main.tf
      rm gate.tf.json; cat >extra.tf <<'END'
moved {
  from = random_id.seed
  to   = random_id.grain
}
import {
  to = random_id.found
  id = "AAAAAA"
}
resource "random_id" "found" { byte_length = 4 }
removed {
  from = terraform_data.gate
  lifecycle { destroy = false }
}
END`);
    await expectRound(
      misses({ plan: { empty: true } }, 'random_id.grain: move'),
      holds({ plan: { counts: { add: 0, change: 0, destroy: 0, import: 1, move: 1, forget: 1 } } }),
      holds({ plan: { address: 'random_id.grain', action: 'move' } }),
      holds({ plan: { address: 'random_id.found', action: 'import' } }),
      holds({ plan: { address: 'terraform_data.gate', action: 'forget' } }),
      holds({ config: { moved: { from: 'random_id.seed', to: 'random_id.*' } } }),
      misses({ config: { moved: { from: '*.grain', to: '*.seed' } } }, 'from random_id.seed'),
      holds({ config: { import: { to: 'random_id.found' } } }),
      misses({ config: { import: { to: 'random_id.grain' } } }, 'random_id.found'),
    );
  });

  it('takes a saved plan only while it comes from the present code', async () => {
    const saved = (path: string, change = 1) => ({ plan: { saved: path, counts: { change } } });
    await bench.run(`
      sed -i 's/"garden"/"orchard"/' main.tf
      terraform plan -out=good.tfplan >text.tfplan
      python3 -m zipfile -c archive.tfplan notes.json`);
    await expectRound(
      holds(saved('good.tfplan')),
      misses(saved('good.tfplan', 0), '1 to change'),
      misses(saved('text.tfplan'), 'not a plan file'),
      misses(saved('archive.tfplan'), 'not a plan file'),
      misses(saved('absent.tfplan'), 'no such file'),
    );
    await bench.run(`sed -i 's/ = /   =   /; 1i # Tidied.' main.tf; mv main.tf garden.tf`);
    await expectRound(holds(saved('good.tfplan')));
    await bench.run(`sed -i 's/= var.tag/= "sand"/' modules/bed/main.tf`);
    await expectRound(misses(saved('good.tfplan'), 'the code has changed'));
  });

  it('reads local state', async () => {
    await expectRound(
      holds({ state: { address: 'random_id.seed', is: 'untainted' } }),
      misses({ state: { address: 'random_id.seed', is: 'tainted' } }, 'is present'),
      misses({ state: { address: 'module.bed.*', is: 'absent' } }, 'module.bed.terraform_data.soil'),
      holds({ state: { address: 'terraform_data.row', count: 2 } }),
      misses({ state: { address: 'terraform_data.*', count: 2 } }, 'terraform_data.label'),
      holds({ state: { address: 'random_id.seed', attribute: 'byte_length', equals: 4 } }),
      holds({ state: { output: 'label', equals: 'garden' } }),
      misses({ state: { output: 'label', equals: 'orchard' } }, 'garden'),
      misses({ state: { property: 'serial', greater_than: { fact: 'serial' } } }),
      misses({ state: { dir: 'broken', property: 'serial', greater_than: 0 } }, 'there is no state'),
    );
    await bench.run('terraform state mv random_id.seed random_id.grain && terraform taint random_id.grain');
    await expectRound(
      holds({ state: { address: 'random_id.seed', is: 'absent' } }),
      holds({ state: { id: { fact: 'seed' }, is: 'tainted' } }),
      misses({ state: { id: { fact: 'seed' }, is: 'untainted' } }, 'random_id.grain is tainted'),
      misses({ state: { id: { fact: 'remote_seed' }, is: 'present' } }, 'not in the state'),
      holds({ state: { property: 'serial', greater_than: { fact: 'serial' } } }),
      holds({ state: { property: 'lineage', equals: { fact: 'lineage' } } }),
      misses({ state: { property: 'lineage', equals: { fact: 'remote_lineage' } } }),
    );
  });

  it('runs script checks with the facts, and takes no lock for them', async () => {
    const { cloud } = await bench.lessonSandbox.look();
    expect((await bench.judge()).kind).toBe('pass');
    expect((await bench.lessonSandbox.look()).cloud).toEqual(cloud);
    await bench.run(`sed -i 's/"garden"/"orchard"/' main.tf; terraform apply -auto-approve`);
    const verdict = await bench.judge();
    expect(missedIds(verdict)).toEqual(['label']);
    expect(wordsOf(verdict)).toBe('the label is orchard');
  });

  it('reads state through an s3 backend, even under a stuck lock', async () => {
    const dir = 'remote';
    const Key = { LockID: { S: 'garden-state/garden.tfstate' } };
    const input = { TableName: 'locks', Key };
    const lock = { call: 'dynamodb get-item', input, query: 'Item', equals: null };
    await expectRound(
      holds({ state: { dir, id: { fact: 'remote_seed' }, is: 'untainted' } }),
      holds({ config: { dir, backend: { bucket: 'garden-state', key: 'garden.tfstate' } } }),
      misses({ config: { dir, backend: { bucket: 'other' } } }, 'garden-state'),
      holds({ state: { dir, output: 'place', equals: 'remote' } }),
      holds({ state: { dir, property: 'serial', equals: { fact: 'remote_serial' } } }),
      holds({ plan: { dir, empty: true } }),
      holds({ cloud: lock }),
    );
    await bench.run(`
      terraform -chdir=remote taint random_id.seed
      aws dynamodb put-item --table-name locks --item '${JSON.stringify(Key)}'`);
    const { cloud } = await bench.lessonSandbox.look();
    await expectRound(
      holds({ state: { dir, id: { fact: 'remote_seed' }, is: 'tainted' } }),
      holds({ state: { dir, property: 'serial', greater_than: { fact: 'remote_serial' } } }),
      holds({ state: { dir, property: 'lineage', equals: { fact: 'remote_lineage' } } }),
      holds({ plan: { dir, address: 'random_id.seed', action: 'replace' } }),
      misses({ cloud: lock }, 'garden.tfstate'),
      blocked({ state: { dir, workspace: 'ghost', address: '*', is: 'absent' } }, 'no workspace named ghost'),
    );
    expect((await bench.lessonSandbox.look()).cloud).toEqual(cloud);
  });

  it('does not repair a changed backend, or migrate state to a new one', async () => {
    await bench.run(`
      sed -i 's/garden.tfstate/other.tfstate/' remote/main.tf
      cat >backend.tf <<'END'
terraform {
  backend "s3" {
    bucket = "garden-state"
    key    = "root.tfstate"
  }
}
END`);
    const { cloud } = await bench.lessonSandbox.look();
    await expectRound(
      misses({ diagnostics: { dir: 'remote', command: 'init' } }, 'Backend configuration changed'),
      blocked({ state: { dir: 'remote', address: '*', is: 'absent' } }, 'Backend configuration changed'),
      blocked(
        { config: { dir: 'remote', backend: { key: 'garden.tfstate' } } },
        'Backend configuration changed',
      ),
      misses({ config: { dir: 'remote', backend: { key: 'other.tfstate' } } }, 'garden.tfstate'),
      blocked({ plan: { empty: true } }, 'Run terraform init'),
    );
    expect((await bench.lessonSandbox.look()).cloud).toEqual(cloud);
  });

  it('holds the code to the lock file, as the learner’s own plan does', async () => {
    const lockFile = { file: { path: '.terraform.lock.hcl' } };
    const valid = { diagnostics: { command: 'validate' } };
    await bench.run(`echo 'resource "null_resource" "new" {}' >new.tf; ! terraform plan`);
    await expectRound(
      misses(valid, 'Run terraform init'),
      misses({ file: { ...lockFile.file, includes: 'hashicorp/null' } }),
    );
    await expectRound(misses(valid, 'Run terraform init'));
    // A provider that is locked but no longer used is no obstacle.
    await bench.run('terraform init && rm new.tf && terraform plan');
    await expectRound(holds({ plan: { empty: true } }));
    await bench.run('rm .terraform.lock.hcl');
    await expectRound(holds(valid), misses(lockFile, 'no such file'));
  });

  it('follows the selected workspace, unless a check names one, and passes variables', async () => {
    const dir = 'envs';
    await expectRound(
      holds({ state: { dir, address: '*', count: 0 } }),
      holds({ state: { dir, workspace: 'staging', address: 'terraform_data.pot', count: 2 } }),
      holds({ plan: { dir, workspace: 'staging', vars: { size: 2 }, empty: true } }),
      misses({ plan: { dir, workspace: 'staging', empty: true } }, 'terraform_data.pot[1]: delete'),
      holds({ plan: { dir, vars: { crops: ['kale', 'leek'] }, counts: { add: 3 } } }),
      blocked({ plan: { dir, workspace: 'prod', empty: true } }, 'no workspace named prod'),
    );
    await bench.run('terraform -chdir=envs workspace select staging');
    await expectRound(
      holds({ state: { dir, address: '*', count: 2 } }),
      holds({ plan: { dir, workspace: 'default', address: '*', attribute: 'input', equals: 'default' } }),
    );
  });

  it('parses the code, with its modules, JSON and overrides', async () => {
    const config = (address: string, rest = {}) => ({ config: { address, ...rest } });
    await expectRound(
      holds(config('local.tag')),
      holds(config('output.label')),
      holds(config('module.bed', { attribute: 'tag' })),
      misses(config('terraform_data.shed'), 'not in the code'),
      misses(config('terraform_data.label', { attribute: 'triggers_replace' }), 'not declared'),
      misses(config('terraform_data.label', { refers_to: 'random_id.seed' }), 'refers to nothing'),
      holds(config('terraform_data.label', { prevent_destroy: false })),
      holds(config('module.bed.terraform_data.soil', { attribute: 'input', refers_to: 'random_id.*' })),
      holds(config('terraform_data.gate', { refers_to: 'module.bed.terraform_data.soil' })),
      holds(config('terraform_data.gate', { ignore_changes: 'input' })),
      holds(config('terraform_data.fence', { refers_to: 'terraform_data.label' })),
      misses(config('terraform_data.fence', { refers_to: 'random_id.seed' }), 'terraform_data.label'),
      holds(config('terraform_data.fence', { prevent_destroy: true, ignore_changes: 'triggers_replace' })),
      misses(config('terraform_data.fence', { ignore_changes: 'input' }), 'triggers_replace'),
      holds(config('terraform_data.*', { ignore_changes: '*' })),
      misses(config('terraform_data.label', { ignore_changes: '*' }), 'none'),
      holds({ config: { dir: 'broken', address: '*.hen', refers_to: '*.egg' } }),
    );
  });

  it('queries the cloud', async () => {
    const Statement = { Effect: 'Allow', Principal: '*', Action: 's3:GetObject', Resource: '*' };
    const input = { Bucket: { fact: 'bucket' } };
    const policy = { call: 's3api get-bucket-policy', input };
    const tables = { call: 'dynamodb list-tables', query: 'TableNames', includes: 'locks' };
    await expectRound(
      holds({ cloud: { call: 's3api head-bucket', input } }),
      holds({ cloud: { call: 's3api list-objects-v2', input, query: 'length(Contents)', equals: 1 } }),
      holds({ cloud: tables }),
      misses({ cloud: { ...tables, region: 'eu-west-1' } }, '[]'),
      holds({ cloud: { ...policy, error: 'NoSuchBucketPolicy' } }),
      misses({ cloud: policy }, 'NoSuchBucketPolicy'),
    );
    const document = JSON.stringify({ Statement: [Statement] });
    await bench.run(`aws s3api put-bucket-policy --bucket "$FACT_BUCKET" --policy '${document}'`);
    const grants = (Action: unknown) => ({
      cloud: { ...policy, query: 'Policy', same_policy: { Statement: { ...Statement, Action } } },
    });
    await expectRound(
      misses({ cloud: { ...policy, error: 'NoSuchBucketPolicy' } }, 'it succeeds'),
      holds(grants(['s3:GetObject'])),
      misses(grants('s3:*'), 's3:GetObject'),
    );
    const write = await bench.judgeChecks([{ cloud: { call: 's3api delete-bucket', input } }]);
    expect(write).toMatchObject({ kind: 'error', notice: expect.stringContaining('may change the cloud') });
  });

  it('reads files, and commands by their arguments', async () => {
    await bench.run(`
      verb=plan; terraform -chdir=broken "$verb" -out "a b" 2>/tmp/error.log
      echo terraform destroy >~/said; terraform apply -help; jq .plots notes.json`);
    const ran = (...args: string[]) => ({ command: { program: 'terraform', args } });
    await expectRound(
      holds({ file: { path: '/tmp/error.log', includes: ['Error: Cycle', 'terraform_data.hen'] } }),
      holds({ file: { path: '~/said', matches: '^terraform' } }),
      holds({ file: { path: 'notes.json', query: 'plots', equals: { fact: 'plots' } } }),
      misses({ file: { path: 'notes.json', query: 'crops', includes: 'pea' } }, '["kale","leek"]'),
      misses({ file: { path: 'main.tf', query: 'plots', equals: 3 } }, 'cannot be read that way'),
      misses({ file: { path: 'modules' } }, 'not a file'),
      holds(ran('plan', '-out=a*')),
      holds({ command: { program: 'jq' } }),
      misses(ran('destroy')),
      misses(ran('apply')),
      misses(ran('init')),
    );
  });

  it('combines conditions, and never turns an obstacle into a pass', async () => {
    const [yes, no] = [{ file: { path: 'main.tf' } }, { file: { path: 'absent' } }];
    const stuck = { plan: { dir: 'broken', empty: true } };
    await expectRound(
      holds({ any: [no, stuck, yes] }),
      misses({ any: [no, { not: yes }] }),
      holds({ all: [yes, { not: no }] }),
      misses({ all: [yes, stuck, no] }, 'no such file'),
      blocked({ not: stuck }, 'Cycle'),
      blocked({ not: { any: [no, stuck] } }, 'Cycle'),
    );
  });
});

describe('through a lesson on OpenTofu', () => {
  beforeAll(async () => void (bench = await openBench(lab, 'journey')));
  afterAll(() => bench?.sandbox.destroy());

  it('judges with OpenTofu, and reads its own files', async () => {
    await bench.run(`
      echo 'output "engine" { value = "terraform" }' >engine.tf
      printf '%s\\n' 'output "engine" { value = "tofu" }' 'locals { only = 1 }' >engine.tofu
      mkdir plain; cp engine.* plain; tofu plan -out=saved`);
    await expectRound(
      holds({ plan: { output: 'engine', equals: 'tofu' } }),
      holds({ plan: { dir: 'plain', output: 'engine', equals: 'tofu' } }),
      holds({ plan: { saved: 'saved', address: 'random_id.seed', action: 'no-op' } }),
      holds({ config: { address: 'local.only' } }),
      holds({ command: { program: 'terraform', args: ['plan'] } }),
    );
    await bench.reset();
  });

  it('judges a choice and a short answer', async () => {
    expect((await bench.judge('quiz')).kind).toBe('fail');
    await bench.run('answer where code; answer seed nonsense');
    expect((await bench.judge('quiz')).checks).toMatchObject([
      { status: 'misses', message: 'The code only asks for one.' },
      { status: 'misses', message: 'Look at the state.', actual: 'nonsense' },
    ]);
    await bench.run('answer where state; answer seed "${FACT_SEED^^}"');
    expect((await bench.judge('quiz')).kind).toBe('pass');
  });

  it('gives a step its setup, its facts and a guard that heals', async () => {
    await bench.lessonSandbox.enter(stepOf(bench.lessonSandbox.bundle.lesson, 'colleague'));
    expect(await bench.judge('colleague')).toMatchObject({
      kind: 'fail',
      checks: [{ message: `The copy does not say water-${bench.lessonSandbox.facts.seed}.` }],
    });
    const guards = [{ id: 'shed-stands', message: 'The shed is gone.' }];
    await bench.run('cp /tmp/note copy; aws s3api delete-bucket --bucket shed');
    expect(await bench.judge('colleague')).toMatchObject({ kind: 'damaged', guards });
    expect(await bench.judge('trials')).toMatchObject({ kind: 'fail', guards: [] });
    await bench.run('aws s3api create-bucket --bucket shed');
    expect((await bench.judge('colleague')).kind).toBe('pass');
  });

  it('runs trials last, on a copied and on an empty cloud, and leaves the learner’s alone', async () => {
    const statuses = async () => (await bench.judge('trials')).checks.map(({ status }) => status);
    expect(await statuses()).toEqual(['misses', 'waiting', 'waiting']);
    await bench.run('touch ready');
    const { digest, cloud } = await bench.lessonSandbox.look();
    expect(await statuses()).toEqual(['holds', 'holds', 'holds']);
    expect(await bench.lessonSandbox.look()).toMatchObject({ digest, cloud });

    await bench.run(`sed -i 's/= 4/= 8/' main.tf`);
    expect(missedIds(await bench.judge('trials'))).toEqual(['on-copy', 'same-seed']);
    await bench.run(`sed -i 's/= 8/= local.absent/' main.tf`);
    expect(wordsOf(await bench.judge('trials'))).toContain('Error: Reference to undeclared local value');
  });
});

it('refuses to prove an unsound lesson', async () => {
  const { proved, cases, neverMissed } = await proveLesson(lab, fixtureLesson('unsound'));
  expect(proved).toBe(false);
  expect(cases.map(({ step, role, fault }) => [step, role, fault])).toEqual([
    ['misnamed', 'untouched', undefined],
    ['misnamed', 'solution', undefined],
    ['misnamed', 'reject', 'it must be stopped by has-one'],
    ['free', 'untouched', expect.stringContaining('must fail before anything is done')],
    ['free', 'solution', expect.stringContaining('changed nothing')],
  ]);
  expect(neverMissed).toEqual(['free/still-there']);
});
