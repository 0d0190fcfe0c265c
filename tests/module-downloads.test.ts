import { execFileSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { zipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { packagePath } from '../apps/core/modules/package';
import { loadBundle } from '../apps/lab/lessons/load';
import { problemsIn, write, YAML } from '../apps/lab/lessons/test-lesson';
import { tfgarden } from './support/cli';
import { type Answer, type Files, openModuleHosts, writeFiles } from './support/module-hosts';

let hosts: Awaited<ReturnType<typeof openModuleHosts>>;
let network: ReturnType<typeof hosts.repository>;
let naming: typeof network;

const call = (source: string, version?: string, name = 'a') =>
  `module "${name}" {\n  source = "${source}"\n${version ? `  version = "${version}"\n` : ''}}\n`;
const byHeader = (location: string): Answer => ({ status: 204, headers: { 'X-Terraform-Get': location } });
const byBody = (location: string): Answer => ({ body: JSON.stringify({ location }) });
const zipOf = (files: Files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])));
const heldBy = (lesson: string) => (loadBundle(lesson).modules ?? []).map(packagePath);
const textIn = (lesson: string, path: string) => readFileSync(join(lesson, 'modules', path), 'utf8');
const filesIn = (lesson: string, name: string) =>
  loadBundle(lesson)
    .modules?.find((held) => packagePath(held) === name)
    ?.files.map(({ path }) => path);

function modules(lesson: string, args: string[] = [], env: Record<string, string> = {}) {
  const where = args.includes('--from') ? [] : ['--registry', hosts.host];
  return tfgarden(['modules', lesson, ...args, ...where], {
    dataDir: join(lesson, '../data'),
    env: { ...hosts.env, ...env },
  });
}

beforeAll(async () => {
  hosts = await openModuleHosts();
  naming = hosts.repository('naming', { v1: { 'main.tf': '# one' }, v2: { 'main.tf': '# two' } });
  const tags = ['v1.0.0', 'v1.2.0', 'v1.10.0', 'v2.0.0', 'v3.0.0-beta'];
  const release = (tag: string): Files => ({
    LICENSE: 'A licence.',
    'main.tf': `# ${tag}\r\n${call('./modules/routes')}locals { a = file("\${path.module}/docs/a.txt") }`,
    'modules/routes/main.tf': call('acme/label/null', '~> 0.1'),
    'modules/endpoints/main.tf': call(`git::${naming.url}?ref=v1`),
    'wrappers/main.tf': '',
    'docs/a.txt': '',
    'examples/main.tf': call('acme/never/aws'),
    '.github/ci.yml': '',
  });
  network = hosts.repository(
    'terraform-aws-network',
    Object.fromEntries(tags.map((tag) => [tag, release(tag)])),
  );
  const at = (tag: string) => (tag === 'v2.0.0' ? byBody : byHeader)(`git::${network.url}?ref=${tag}`);
  hosts.publish('acme/network/aws', Object.fromEntries(tags.map((tag) => [tag.slice(1), at(tag)])));
  hosts.publish('acme/label/null', { '0.1.0': byHeader('/label.zip//*?archive=zip&sig=a%2Fb') });
  hosts.answers.set('/label.zip?sig=a%2Fb', { body: zipOf({ 'top/main.tf': '# label', 'top/COPYING': '' }) });
});
afterAll(() => hosts?.close());

const LABEL = 'registry/acme/label/null@0.1.0';
const NETWORK = 'registry/acme/network/aws@';
const NAMING = 'git/127.0.0.1/git/naming@';

test('downloads what the files and answers call, and what that calls, once', async () => {
  const lesson = write({
    'files/main.tf': call('acme/network/aws', '~> 1.0') + call('acme/network/aws', '>= 1.0', 'b'),
    'fix.sh': `cat >more.tf <<END\n${call('acme/network/aws//modules/endpoints', '1.2.0')}END\n`,
  });
  expect(problemsIn(lesson)).toHaveLength(3);
  expect(await modules(lesson)).toMatchObject({ status: 0, stderr: '' });
  const versions = ['1.10.0', '1.2.0', '2.0.0'];
  expect(heldBy(lesson)).toEqual([`${NAMING}v1`, LABEL, ...versions.map((version) => NETWORK + version)]);
  expect(problemsIn(lesson)).toEqual([]);
  for (const version of versions)
    expect(textIn(lesson, `${NETWORK}${version}/main.tf`)).toContain(`# v${version}\r\n`);
  expect(filesIn(lesson, LABEL)).toEqual(['COPYING', 'main.tf']);
  const kept = ['LICENSE', 'docs/a.txt', 'main.tf', 'modules/endpoints/main.tf', 'modules/routes/main.tf'];
  expect(filesIn(lesson, `${NETWORK}2.0.0`)).toEqual(kept);

  hosts.asked.length = 0;
  const again = await modules(lesson);
  expect([again.status, again.stdout.includes('Wrote'), hosts.asked]).toEqual([0, false, []]);

  writeFileSync(join(lesson, 'files/wrapped.tf'), call('acme/network/aws//wrappers', '2.0.0', 'c'));
  expect(problemsIn(lesson)).toEqual([expect.stringContaining('has no folder wrappers')]);
  const held = join(lesson, 'modules', `${NETWORK}2.0.0`);
  const own = { '.git/HEAD': 'ref', 'modules/routes/.terraform/x': 'x', 'docs/a.txt': 'Edited.' };
  writeFiles(held, own);
  symlinkSync('LICENSE', join(held, 'NOTICE'));
  await modules(lesson);
  expect(filesIn(lesson, `${NETWORK}2.0.0`)).toEqual([...kept, 'NOTICE', 'wrappers/main.tf'].sort());
  for (const [path, text] of Object.entries(own)) expect(readFileSync(join(held, path), 'utf8')).toBe(text);
  expect(readlinkSync(join(held, 'NOTICE'))).toBe('LICENSE');
});

test('takes further versions, a commit and the default branch, and warns of a missing licence', async () => {
  const lesson = write({ 'files/main.tf': call(`git::${naming.url}`) });
  const further = [
    'acme/network/aws@< 1.10',
    'acme/network/aws@3.0.0-beta',
    `git::${naming.url}?ref=${naming.head}`,
  ];
  const { status, stdout } = await modules(lesson, further);
  expect(status).toBe(0);
  expect(heldBy(lesson).sort()).toEqual(
    [NAMING + naming.head, `${NAMING}HEAD`, LABEL, `${NETWORK}1.2.0`, `${NETWORK}3.0.0-beta`].sort(),
  );
  expect(textIn(lesson, `${NAMING}HEAD/main.tf`)).toBe('# two');
  expect(stdout.match(/no licence file/g)).toHaveLength(2);
});

test('a private registry gets its token, and the place of its archive does not', async () => {
  const source = writeFiles(join(dirname(write({})), 'source'), { NOTICE: '', 'sub/main.tf': '# private' });
  symlinkSync('main.tf', join(source, 'sub/linked.tf'));
  hosts.answers.set('/api/modules/Team/db/aws/1.0.0/db', {
    body: execFileSync('tar', ['-czC', source, '.']),
  });
  hosts.publish('Team/db/aws', { '1.0.0': byHeader('./db//sub?archive=tgz') }, 'letmein');
  const lesson = write({ 'files/main.tf': call(`${hosts.host}/Team/db/aws`) });
  expect(await modules(lesson)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('terraform login'),
  });

  const credentials = JSON.stringify({ credentials: { [hosts.host]: { token: 'letmein' } } });
  const HOME = writeFiles(join(lesson, '../home'), { '.terraform.d/credentials.tfrc.json': credentials });
  expect((await modules(lesson, [], { HOME })).status).toBe(0);
  const name = `registry/${encodeURIComponent(hosts.host)}/team/db/aws@1.0.0`;
  expect(filesIn(lesson, name)).toEqual(['NOTICE', 'linked.tf', 'main.tf']);
  expect(hosts.asked.at(-1)).toBe('/api/modules/Team/db/aws/1.0.0/db');
});

test('names each call that it cannot meet, with the cause, and gets the rest', async () => {
  hosts.answers.set('/outside.zip', { body: zipOf({ '../../outside': 'changed' }) });
  hosts.answers.set('/page', { body: '<html>'.repeat(200) });
  hosts.publish('acme/odd/aws', {
    '1.0.0': byHeader('/outside.zip'),
    '2.0.0': byHeader(`git::file://${naming.folder}`),
    '3.0.0': byHeader('/page'),
    '4.0.0': { status: 204 },
  });
  const rows: [source: string, version: string | undefined, cause: string][] = [
    ['acme/absent/aws', undefined, 'The registry has no such module.'],
    ['acme/network/aws', '~> 7.0', 'The newest is 2.0.0.'],
    [`git::${naming.url}?ref=v7`, undefined, 'v7'],
    ['acme/label/null//absent', undefined, 'no folder absent'],
    ['acme/odd/aws', '1.0.0', 'has a file outside it'],
    ['acme/odd/aws', '2.0.0', 'neither git nor HTTP'],
    ['acme/odd/aws', '3.0.0', 'not a zip or tar.gz archive'],
    ['acme/odd/aws', '4.0.0', 'did not say where'],
  ];
  const lesson = write(
    Object.fromEntries(rows.map(([from, version], at) => [`files/${at}.tf`, call(from, version, `m${at}`)])),
  );
  const { status, stderr } = await modules(lesson);
  expect(status).toBe(1);
  expect(stderr.trim().split('\n')).toEqual(
    rows.map(([, , cause], at) => expect.stringMatching(`files/${at}.tf:2: Could not get .*\\. .*${cause}`)),
  );
  expect(heldBy(lesson)).toEqual([LABEL]);
});

test('a call that is meant to fail gets some version, so that the sandbox gives the real error', async () => {
  const lesson = write({
    'lesson.yaml': `${YAML}    rejects: [{ answer: wrong.sh, by: quiet }]\nintended: [{ file: main.tf, finding: module }]\n`,
    'files/main.tf': call('acme/label/null', '~> 7.0'),
    'wrong.sh': `echo '${call(`git::${naming.url}?ref=v7`)}' >more.tf`,
  });
  const { status, stderr } = await modules(lesson);
  expect([status, stderr.match(/may intend/g)?.length]).toEqual([0, 2]);
  expect(heldBy(lesson)).toEqual([`${NAMING}HEAD`, LABEL]);
  expect(problemsIn(lesson)).toEqual([]);
});

test('--from reads clones, releases and what init has installed, and asks no host', async () => {
  const lesson = write({
    'files/main.tf':
      call('acme/network/aws', '~> 1.0') + call('github.com/acme/dns//zone?ref=v4', undefined, 'b'),
  });
  const Modules = [
    { Key: '', Source: '', Dir: '.' },
    {
      Key: 'a.b',
      Source: 'git::https://github.com/acme/dns.git//zone?ref=v4',
      Dir: '.terraform/modules/a.b/zone',
    },
  ];
  const copies = writeFiles(join(lesson, '../copies'), {
    'label-0.1.3/main.tf': '',
    'project/.terraform/modules/modules.json': JSON.stringify({ Modules }),
    'project/.terraform/modules/a.b/zone/main.tf': '',
    'project/.terraform/modules/a.b/LICENSE': '',
  });
  cpSync(network.folder, join(copies, 'terraform-aws-network'), { recursive: true });
  symlinkSync(join(lesson, '../outside'), join(copies, 'label-0.1.3/private'));
  hosts.asked.length = 0;
  expect(await modules(lesson, ['--from', copies])).toMatchObject({ status: 0, stderr: '' });
  expect(heldBy(lesson)).toEqual([
    'git/github.com/acme/dns@v4',
    'registry/acme/label/null@0.1.3',
    `${NETWORK}1.10.0`,
  ]);
  expect(filesIn(lesson, 'git/github.com/acme/dns@v4')).toEqual(['LICENSE', 'zone/main.tf']);
  expect(filesIn(lesson, 'registry/acme/label/null@0.1.3')).toEqual(['main.tf']);

  const any = writeFiles(join(lesson, '../any'), { 'main.tf': '# mine' });
  expect((await modules(lesson, ['acme/label/null@0.2.0', '--from', any])).status).toBe(0);
  expect(textIn(lesson, 'registry/acme/label/null@0.2.0/main.tf')).toBe('# mine');
  expect(await modules(lesson, ['acme/other/aws', '--from', copies])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('There is no copy of it in'),
  });
  expect(hosts.asked).toEqual([]);
  expect(readdirSync(join(lesson, 'modules'))).toEqual(['git', 'registry']);
});

test.each([
  [['vpc'], '"vpc" is not a module.'],
  [['acme/network/aws@latest'], '"latest" is not a version'],
  [['--from', 'absent'], 'There is no folder absent.'],
])('refuses %j', async (args, message) => {
  const lesson = write({});
  expect(await modules(lesson, args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(existsSync(join(lesson, 'modules'))).toBe(false);
});
