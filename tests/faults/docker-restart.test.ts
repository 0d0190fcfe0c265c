import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { outages } from '../../apps/lab/host/outages';
import { watchEngine } from '../../apps/lab/sandboxes/docker/docker-platform';
import { beginDrill, DRILL, idleSeconds, KEEN, readiness, replaced, sandboxIds } from '../support/drill';
import { currentStep, newLearner, PATIENT } from '../support/learner';
import { type SecondEngine, startSecondEngine } from '../support/second-engine';
import { startServer, type TestServer } from '../support/server';

const AWAY = 'The server cannot reach Docker';

let docker: SecondEngine;
let server: TestServer;

beforeAll(async () => {
  docker = await startSecondEngine();
  // For the server, and for the test's own look at its containers.
  vi.stubEnv('DOCKER_HOST', docker.engine.address);
  server = await startServer(DRILL);
});
afterAll(async () => {
  docker?.signal('SIGCONT');
  await docker?.start();
  await server?.close().finally(docker.close);
  if (!server) await docker?.close();
});

test('after a restart, an attempt resumes from its snapshot, and a start that it broke is made again', async () => {
  const learner = await beginDrill(server);
  await learner.run('echo saved > note.txt');
  await learner.act('check');
  await learner.until((view) => currentStep(view) === 'letter' && view.verdict);

  const [latecomer, stranger] = [await newLearner(server), await newLearner(server)];
  const started = latecomer.begin('drill');
  await vi.waitUntil(async () => (await server.containers()).length > 3, KEEN);
  await docker.stop('SIGTERM');
  await learner.until(({ notice }) => notice?.includes(AWAY));
  const refusal = await stranger.request('POST', '/attempts', { lesson: 'drill' });
  expect([refusal.status, await refusal.text()]).toEqual([503, expect.stringContaining(AWAY)]);
  expect(await readiness(server)).toBe(503);

  await docker.start();
  const view = await replaced(learner, learner.sandboxId);
  expect([currentStep(view), view.notice]).toEqual(['letter', expect.stringContaining('the save before')]);
  expect(await learner.run('cat note.txt')).toBe('saved\n');
  await started;
  const inUse = [(await learner.sandbox()).id, (await latecomer.sandbox()).id];
  await expect.poll(() => sandboxIds(server), PATIENT).toEqual(inUse.sort());
});

test('an engine that hangs costs no sandbox, and no idle time', async () => {
  await server.restart('SIGTERM', idleSeconds(20));
  const learner = await beginDrill(server);
  await learner.run('echo unsaved > draft');
  await learner.act('extend');
  docker.signal('SIGSTOP');
  await learner.until(({ notice }) => notice?.includes(AWAY));
  await delay(15_000);
  docker.signal('SIGCONT');
  const { sandbox } = await learner.until(({ notice }) => !notice);
  expect(sandbox).toMatchObject({ state: 'ready', id: learner.sandboxId });
  expect('expiresInMs' in sandbox && sandbox.expiresInMs).toBeGreaterThan(10_000);
  expect(await learner.run('cat draft')).toBe('unsaved\n');
});

test('a private engine that is killed is started again by its watch, and the attempt resumes', async () => {
  await server.restart('SIGTERM');
  const learner = await beginDrill(server);
  await docker.stop('SIGKILL');
  // The server knows this engine only by its address, so the test's process is the one that owns it.
  const failures: string[] = [];
  let began = 0;
  outages.on('change', (part, failure) => (began += Number(part === 'engine' && failure !== undefined)));
  onTestFinished(watchEngine(docker.engine, (failure) => failures.push(failure)));
  await replaced(learner, learner.sandboxId);
  expect([began, failures]).toEqual([1, []]);
  expect(await learner.run('ls')).toContain('main.tf');
  await server.stop('SIGTERM');
  expect(await server.containers()).toEqual([]);
  expect((await docker.engine.docker.listVolumes()).Volumes ?? []).toEqual([]);
});

test('a private engine outlives its last user for as long as a sandbox is kept', async () => {
  await server.restart('SIGTERM', [...DRILL, '--on-stop', 'keep']);
  const learner = await beginDrill(server);
  await server.stop('SIGTERM');
  await docker.engine.release();
  await server.restart('SIGTERM', DRILL);
  expect((await learner.sandbox()).id).toBe(learner.sandboxId);
  await server.stop('SIGTERM');
  await docker.engine.release();
  expect(docker.daemons()).toEqual([]);
});
