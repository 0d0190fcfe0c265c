import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { newLearner, PATIENT } from '../support/learner';
import { startServer, type TestServer } from '../support/server';

const lessons = mkdtempSync(join(tmpdir(), 'pool-lessons-'));
let server: TestServer;

const sandboxes = async () => [
  ...new Set((await server.containers()).map(({ Labels }) => Labels['tfgarden.sandbox'])),
];
const full = () =>
  vi.waitFor(async () => {
    const reply = await fetch(`${server.url}/readyz`, { headers: { accept: 'application/json' } });
    expect((await reply.json()).pool).toEqual({ ready: 1, size: 1 });
  }, PATIENT);
const shares = async (id: string, role: string) =>
  (await server.docker.getContainer(`tfgarden-${server.installation.id}-${id}-${role}`).inspect()).HostConfig
    .CpuShares;

beforeAll(async () => {
  cpSync('tests/fixtures/lessons/notes', join(lessons, 'notes'), { recursive: true });
  cpSync('tests/fixtures/pool', lessons, { recursive: true });
  server = await startServer(['--lessons', lessons, '--pool', '1']);
  // The lesson's setup takes a spare of its own.
  const first = await newLearner(server);
  await first.begin('notes');
  await first.act('end');
});
afterAll(async () => {
  await server?.close();
  rmSync(lessons, { recursive: true });
});

test('a click takes the waiting sandbox, which serves nobody else, and the pool fills again', async () => {
  await full();
  const [spare] = await sandboxes();
  expect(await shares(spare, 'workspace')).toBe(256);
  const learner = await newLearner(server);
  expect((await learner.begin('notes')).sandbox).toMatchObject({ id: spare });
  expect(await learner.run('ls; aws s3 ls')).toMatch(/token\.txt[^]*precious/);
  expect([await shares(spare, 'workspace'), await shares(spare, 'checker')]).toEqual([1024, 256]);
  await learner.act('end');
  await full();
  expect(await sandboxes()).toHaveLength(1);
  expect(await sandboxes()).not.toContain(spare);
});

test('neither a trial nor the making of references takes the spare', async () => {
  const learner = await newLearner(server);
  await learner.begin('tried');
  await full();
  const { id: own } = await learner.sandbox();
  const isSpare = ({ Labels }: { Labels: Record<string, string> }) =>
    Labels['tfgarden.owner'] === 'pool' && Labels['tfgarden.sandbox'] !== own;
  const spare = (await server.containers()).find(isSpare)?.Labels['tfgarden.sandbox'];
  await learner.run('touch ready');
  expect((await learner.act('check')).finished).toBeTruthy();
  await vi.waitFor(async () => expect((await sandboxes()).sort()).toEqual([own, spare].sort()), PATIENT);
  await learner.act('end');
});

test('a spare that breaks while it waits is replaced', async () => {
  await full();
  const [spare] = await sandboxes();
  await server.docker.getContainer(`tfgarden-${server.installation.id}-${spare}-cloud`).kill();
  await vi.waitFor(async () => expect(await sandboxes()).not.toContain(spare), PATIENT);
  await full();
});

test('after kill -9 a claimed sandbox stays and the spares go; a stop leaves none', async () => {
  await full();
  const learner = await newLearner(server);
  await learner.begin('notes');
  const { id: claimed } = await learner.sandbox();
  await learner.run('echo unsaved > ~/draft');
  await full();
  await server.restart('SIGKILL', ['--lessons', 'tests/fixtures/lessons']);
  // The claimed one is the older, so its grace is over by the time the spare's is.
  await vi.waitFor(async () => expect(await sandboxes()).toEqual([claimed]), PATIENT);
  expect(await learner.run('cat ~/draft')).toBe('unsaved\n');

  await server.restart();
  await full();
  await server.stop('SIGINT');
  expect(await server.containers()).toEqual([]);
});
