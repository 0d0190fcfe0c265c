import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { strToU8, zipSync } from 'fflate';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import type { Caller } from './caller';
import { sourcesOf } from './sources';
import { type StateRead, stateReads } from './state-reads';

vi.mock('./state-reads');

let folder: string;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'tfgarden-'));
});
afterEach(() => rmSync(folder, { recursive: true }));

type Files = Record<string, string | Uint8Array>;

function write(files: Files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

async function found(command: string, more: Partial<Caller> = {}) {
  const caller = { args: command.split(' '), folder, env: {}, startedAt: Date.now(), ...more };
  return ((await sourcesOf(caller)).join(' ').match(/(?<=aws_)\w+/g) ?? []).sort();
}

const backend = (type: string, config = {}) => JSON.stringify({ backend: { type, config } });
const manifest = (...folders: string[]) => JSON.stringify({ Modules: folders.map((Dir) => ({ Dir })) });

test.each<[string, Files, string, Record<string, string>, string[]]>([
  [
    'code in each syntax, and no other file',
    { 'a.tf': 'aws_a', 'b.tf.json': 'aws_b', 'c.tofu': 'aws_c', 'notes.txt': 'aws_no', 'sub/d.tf': 'aws_no' },
    'plan',
    {},
    ['a', 'b', 'c'],
  ],
  [
    'installed modules, though one is gone',
    { '.terraform/modules/modules.json': manifest('.', 'm/one', 'gone'), 'm/one/main.tf': 'aws_one' },
    'validate',
    {},
    ['one'],
  ],
  [
    'modules under TF_DATA_DIR',
    { 'data/modules/modules.json': manifest('m'), 'm/main.tf': 'aws_m' },
    'plan',
    { TF_DATA_DIR: 'data' },
    ['m'],
  ],
  ['the state', { 'terraform.tfstate': 'aws_state' }, '-chdir=x destroy', {}, ['state']],
  [
    'the selected workspace',
    { '.terraform/environment': 'dev\n', 'terraform.tfstate.d/dev/terraform.tfstate': 'aws_dev' },
    'plan',
    {},
    ['dev'],
  ],
  [
    'the paths of a local backend, and TF_WORKSPACE',
    {
      '.terraform/terraform.tfstate': backend('local', { path: 'mine', workspace_dir: 'all' }),
      mine: 'aws_mine',
      'all/prod/terraform.tfstate': 'aws_prod',
    },
    'plan',
    { TF_WORKSPACE: 'prod' },
    ['mine', 'prod'],
  ],
  [
    'the files that arguments name',
    { one: 'aws_one', two: 'aws_two', three: 'aws_three' },
    'plan -state=one -state two',
    { TF_CLI_ARGS_plan: '-lock=false -state=three' },
    ['one', 'three', 'two'],
  ],
  ['an address in an argument', {}, 'import aws_vpc.a id', {}, ['vpc']],
  [
    'a saved plan',
    { saved: zipSync({ tfstate: strToU8('aws_old '.repeat(9)), 'tfconfig/m-/main.tf': strToU8('aws_new') }) },
    'apply saved',
    {},
    ['new', ...Array<string>(9).fill('old')],
  ],
  [
    'only code, for validate',
    { '.terraform/terraform.tfstate': backend('s3'), 'a.tf': 'aws_a' },
    'validate',
    {},
    ['a'],
  ],
  [
    'queries in each syntax',
    { 'a.tfquery.hcl': 'aws_a', 'b.tfquery.json': 'aws_b', 'terraform.tfstate': 'aws_state' },
    'query',
    {},
    ['a', 'b', 'state'],
  ],
  [
    'the modules of a test, and no state',
    {
      '.terraform/modules/modules.json': manifest('.', 'tests/setup'),
      '.terraform/terraform.tfstate': backend('s3'),
      'tests/setup/main.tf': 'aws_setup',
    },
    'test',
    {},
    ['setup'],
  ],
])('searches %s', async (_, files, command, env, types) => {
  write(files);
  expect(await found(command, { env })).toEqual(types);
});

test.each<[string, Files, string, Record<string, string>]>([
  ['may use any type', {}, 'providers schema -json', {}],
  ['in the http backend', { '.terraform/terraform.tfstate': backend('http') }, 'plan', {}],
  ['encrypted', { 'terraform.tfstate': '{"encrypted_data":"AAAA"}' }, 'plan', {}],
  ['too large', { 'terraform.tfstate': ' '.repeat(34e6) }, 'plan', {}],
  ['too large', { saved: zipSync({ tfstate: new Uint8Array(34e6) }) }, 'show saved', {}],
  ['not a plain file', {}, 'show /dev/fd/63', {}],
  ['quoting', {}, 'plan', { TF_CLI_ARGS: '-state="my state"' }],
])('gives up, saying "%s" (%#)', async (reason, files, command, env) => {
  write(files);
  await expect(found(command, { env })).rejects.toThrow(reason);
});

test('searches a state of 5 MB, and a plan of it', async () => {
  const state = (type: string): Buffer => Buffer.from(type.padStart(5 * 2 ** 20));
  const saved = zipSync({ tfstate: state('aws_b'), 'tfstate-prev': state('aws_c'), tfplan: state('aws_d') });
  write({ 'terraform.tfstate': state('aws_a'), saved });
  expect(await found('apply saved')).toEqual(['a', 'b', 'c', 'd']);
});

test('gives up on a pipe, and on a link to what only Terraform can read', async () => {
  execFileSync('mkfifo', [join(folder, 'pipe')]);
  symlinkSync('/dev/null', join(folder, 'link'));
  await expect(found('show pipe')).rejects.toThrow('not a plain file');
  await expect(found('show link')).rejects.toThrow('not a plain file');
});

test('gives up on a file that went just after Terraform started, whoever else holds the lock', async () => {
  write({ 'b.tf': 'aws_b' });
  rmSync(join(folder, 'b.tf'));
  const startedAt = statSync(folder).ctimeMs - 100;
  await expect(found('validate', { startedAt })).rejects.toThrow('has come or gone');
  write({ '.terraform.tfstate.lock.info': '{}' });
  await expect(found('validate', { startedAt })).rejects.toThrow('has come or gone');
  await expect(found('plan -lock=false', { startedAt })).rejects.toThrow('has come or gone');
  expect(await found('plan', { startedAt })).toEqual([]);
});

test('gives up on code that has changed since Terraform read it, as while it asks for a variable', async () => {
  write({ 'main.tf': 'aws_a', '.terraform.tfstate.lock.info': '{}' });
  await expect(found('plan', { startedAt: statSync(folder).ctimeMs - 500 })).rejects.toThrow(
    'main.tf has changed',
  );
});

describe('with an s3 backend', () => {
  const read = (path: string, types: string[] | null, ageMs = 0): StateRead => ({ path, types, ageMs });
  const foundAfter = (reads: StateRead[], command: string, env = {}) => {
    write({ '.terraform/terraform.tfstate': backend('s3', { bucket: 'b', key: 'app/k' }) });
    const startedAt = Date.now();
    vi.mocked(stateReads).mockImplementation(() => setTimeout(5, reads));
    return found(command, { env, startedAt });
  };

  test('takes the types of the state that this run has read', async () => {
    const reads = [
      read('/b/app/k', ['aws_earlier'], 60_000),
      read('/b/app/k', ['aws_default']),
      read('/b/env:/dev/app/k', ['aws_dev']),
      read('/b/app/k.tflock', null),
    ];
    expect(await foundAfter(reads, 'plan')).toEqual(['default']);
    expect(await foundAfter(reads, 'plan', { TF_WORKSPACE: 'dev' })).toEqual(['dev']);
  });

  test('gives up on a state that this run was not seen to read, or that the gateway could not', async () => {
    await expect(foundAfter([read('/b/app/k', [], 60_000)], 'plan')).rejects.toThrow('not seen');
    await expect(foundAfter([read('/b/app/k', null)], 'plan')).rejects.toThrow('encrypted');
  });

  test('needs no state to show a plan', async () => {
    write({ saved: zipSync({ tfstate: strToU8('aws_old') }) });
    expect(await foundAfter([], 'show -json saved')).toEqual(['old']);
    await expect(foundAfter([], 'show -json')).rejects.toThrow('not seen');
  });
});
