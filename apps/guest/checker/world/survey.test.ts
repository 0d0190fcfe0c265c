import { range } from 'es-toolkit';
import { beforeEach, expect, test, vi } from 'vitest';
import type { JudgeRequest, Survey } from '../../../core/guest-messages';
import type { Write } from '../../../core/evidence/trail';
import { english } from '../../../core/messages/catalogs';
import { type CloudObject, type Project, UNKNOWN } from '../../../core/rules/world';
import { survey } from './survey';

const given = vi.hoisted(() => ({ roots: 1, workspaces: 1, planned: [] as CloudObject[] }));
vi.mock('../roots', () => ({ rootsOf: () => ['.'], allRootsOf: () => range(given.roots) }));
vi.mock('../root-module', () => ({ RootModule: vi.fn() }));
vi.mock('../../files/walk', () => ({ walk: vi.fn() }));
vi.mock('../../process', () => ({ run: () => ({ stdout: '', stderr: '' }) }));
vi.mock('./blocks', () => ({
  blocksOf: () => ({
    job: { at: '', arguments: { policy: { at: '', digest: '' } }, ignores: [], safeguards: [] },
  }),
}));
vi.mock('./projects', async (original) => ({
  ...(await original()),
  backendOf: () => ({}),
  projectsIn: () =>
    range(given.workspaces).map((n) => ({ root: '.', workspace: `w${n}`, selected: n === 0 })),
  readProject: (project: Project) => ({
    ...{ project, now: [], planned: given.planned, doomed: [] },
    secrets: [{ name: 'var.password', value: 'long-enough' }],
  }),
}));

const request = { engine: 'terraform' } as JudgeRequest;
const put = (seq: number, call = 'PutObject', key = seq): Write => ({
  ...{ seq, time: 0, caller: 'aws', service: 's3', call },
  ...{ object: { Bucket: 'b', Key: `k${key}` }, existed: call !== 'PutObject' },
});
let asked: Survey;

async function reference(): Promise<void> {
  const { world } = await survey(request, { since: 0 }, []);
  asked = { baseline: world, since: 0, references: { start: world, answers: [world], later: [], frees: [] } };
}

async function told(trail: Write[] = []): Promise<string> {
  const { findings } = await survey(request, asked, trail);
  return findings.map(({ kind, evidence }) => `${kind}: ${english(evidence)}`).join('\n');
}

beforeEach(async () => {
  Object.assign(given, { roots: 1, workspaces: 1, planned: [] });
  await reference();
});

test('root modules and workspaces that are not read stop a pass, and the limit is named', async () => {
  given.workspaces = 11;
  expect(await told()).toBe('');
  Object.assign(given, { roots: 21, workspaces: 12 });
  expect(await told()).toMatch(/^unread: .*20 root modules.*\nunread: .*10 workspaces/);
});

test('a lesson that is itself past the bounds can be passed, with no more than it has', async () => {
  Object.assign(given, { roots: 25, workspaces: 12 });
  await reference();
  expect(await told()).toBe('');
  given.roots = 26;
  expect(await told()).toMatch(/^unread: .*20 root modules[^\n]*$/);
});

test('writes that the trail has dropped stop a pass, unless they are older than the baseline', async () => {
  expect(await told([put(3)])).toMatch(/^forgotten: .*5,000 writes/);
  asked.since = 2;
  expect(await told([put(3)])).toBe('');
});

test('objects that are not searched for secrets stop a pass, until enough are removed', async () => {
  const many = range(1, 32).map((seq) => put(seq));
  expect(await told(many)).toMatch(/^unread: .*30 parameters/);
  expect(await told([...many, put(32, 'DeleteObject', 1)])).toBe('');
});

test('a policy that is unknown asks for an apply, after which its access is judged', async () => {
  const plan = (policy: string): void => {
    const type = 'aws_iam_role_policy';
    const values = { role: 'job', policy };
    given.planned = [
      { project: '. (w0)', block: 'job', address: `${type}.job`, type, values, sensitive: [] },
    ];
  };
  const allowing = (Action: string) =>
    JSON.stringify({ Statement: [{ Effect: 'Allow', Action, Resource: '*' }] });
  plan(allowing('s3:GetObject'));
  await reference();
  plan(UNKNOWN);
  expect(await survey(request, asked, [])).toMatchObject({ opaque: true, findings: [] });
  asked.onlyAccess = true;
  expect(await told()).toMatch(/^unread: A policy stays unknown/);
  plan(allowing('*'));
  expect(await told()).toMatch(/^opened: /);
});
