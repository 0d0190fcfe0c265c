import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { tfgarden } from '../support/cli';
import { beginDrill, DRILL, idleSeconds, pidOf, replaced, sandboxIds } from '../support/drill';
import { currentStep, PATIENT } from '../support/learner';
import { startServer, type TestServer } from '../support/server';

const KEEP = [...DRILL, '--on-stop', 'keep'];
const APPLY = 'terraform init && { setsid terraform apply -auto-approve >apply.log 2>&1 </dev/null & }';
const APPLYING = `${APPLY}; until grep -q Executing apply.log; do sleep 0.2; done`;

let server: TestServer;

beforeAll(async () => {
  server = await startServer(DRILL);
});
afterEach(() => server.restart('SIGTERM', DRILL));
afterAll(() => server?.close());

async function removeContainers(role = '') {
  for (const { Id, Names } of await server.containers())
    if (Names[0]?.endsWith(role)) await server.docker.getContainer(Id).remove({ force: true });
}

test('a lost workspace: the attempt resumes from its snapshot, and the learner is told', async () => {
  const learner = await beginDrill(server);
  await learner.run('echo saved > note.txt; aws s3 mb s3://saved');
  await learner.act('check');
  await learner.until((view) => currentStep(view) === 'letter' && view.verdict);
  await removeContainers('workspace');
  const view = await replaced(learner, learner.sandboxId);
  expect([currentStep(view), view.notice]).toEqual(['letter', expect.stringContaining('the save before')]);
  expect(await learner.run('cat note.txt; aws s3 ls')).toMatch(/^saved\n.* saved\n$/);
  expect(await sandboxIds(server)).not.toContain(learner.sandboxId);
});

test('a stop interrupts an apply, saves the work and leaves no container', async () => {
  const learner = await beginDrill(server);
  await learner.run(APPLYING);
  await server.stop('SIGTERM');
  expect(await server.containers()).toEqual([]);
  await server.restart();
  expect((await learner.view()).sandbox.state).toBe('paused');
  await learner.act('resume');
  expect(await learner.run('cat apply.log; terraform state list')).toMatch(
    /Interrupt[^]*terraform_data.slow\n$/,
  );
});

test('--on-stop keep saves the work, and leaves the sandbox and its apply running', async () => {
  await server.restart('SIGTERM', KEEP);
  const learner = await beginDrill(server);
  await learner.run('echo saved > draft');
  await server.stop('SIGTERM');
  expect(await sandboxIds(server)).toEqual([learner.sandboxId]);
  await removeContainers();
  await server.restart('SIGTERM', KEEP);
  await replaced(learner, learner.sandboxId);
  expect(await learner.run('cat draft')).toBe('saved\n');

  const { id } = await learner.sandbox();
  await learner.run(APPLYING);
  await server.restart('SIGTERM', DRILL);
  expect((await learner.sandbox()).id).toBe(id);
  await learner.run('touch go');
  await learner.until((view) => currentStep(view) === 'letter');
  expect(await learner.run('cat apply.log')).toContain('Apply complete!');
});

test('neither a suspended server nor a stopped one counts its absence as idle time', async () => {
  await server.restart('SIGTERM', idleSeconds(15));
  const learner = await beginDrill(server);
  const expectTimeLeft = async () => {
    const { sandbox } = await learner.ready();
    expect(sandbox).toMatchObject({ id: learner.sandboxId });
    expect('expiresInMs' in sandbox && sandbox.expiresInMs).toBeGreaterThan(7000);
  };
  await learner.act('extend');
  const pid = pidOf(server);
  process.kill(pid, 'SIGSTOP');
  await delay(18_000).finally(() => process.kill(pid, 'SIGCONT'));
  await expectTimeLeft();

  await server.stop('SIGKILL');
  await delay(16_000);
  await server.restart('SIGKILL', idleSeconds(15));
  await expectTimeLeft();
  await learner.until(({ sandbox }) => sandbox.state === 'expired');
});

test('two installations on one engine leave each other alone, orphans and all', async () => {
  const other = await startServer([...DRILL, '--pool', '1']);
  onTestFinished(() => other.close());
  const neighbour = await beginDrill(other);
  await expect.poll(async () => (await other.containers()).length, PATIENT).toBe(6);
  await other.stop('SIGKILL');
  const theirs = await sandboxIds(other);

  // A stop removes every sandbox that this installation has no record of, however new.
  await beginDrill(server);
  await server.stop('SIGTERM');
  expect(await server.containers()).toEqual([]);
  expect(await sandboxIds(other)).toEqual(theirs);
  await other.restart('SIGKILL', DRILL);
  expect((await neighbour.sandbox()).id).toBe(neighbour.sandboxId);
});

test('a second server on the same embedded database is refused, and the first goes on', async () => {
  const learner = await beginDrill(server);
  const second = await tfgarden(['serve', '--port', '0', ...DRILL], server.installation);
  expect(second).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`Another server (process ${pidOf(server)}) is using the database`),
  });
  await learner.run('touch note.txt');
  expect(currentStep(await learner.act('check'))).toBe('letter');
  expect((await learner.sandbox()).id).toBe(learner.sandboxId);
});
