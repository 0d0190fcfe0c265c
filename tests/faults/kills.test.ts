import pg from 'pg';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { launchBrowser } from '../support/browser';
import { beginDrill, DRILL, KEEN, sandboxIds } from '../support/drill';
import { currentStep, newLearner, PATIENT } from '../support/learner';
import { startPostgres, type TestPostgres } from '../support/postgres';
import { startServer, type TestServer } from '../support/server';
import { openWorkbench } from '../support/workbench';

let postgres: TestPostgres;
let server: TestServer;

beforeAll(async () => {
  postgres = await startPostgres();
  server = await startServer(DRILL, { DATABASE_URL: postgres.url });
});
// Whatever a kill left, a stop straight after it leaves nothing.
afterEach(async () => {
  await server.stop('SIGTERM');
  const left = await server.containers();
  await server.restart();
  expect(left).toEqual([]);
});
afterAll(async () => {
  await server?.close();
  await postgres?.close();
});

/** Kills the server while `begin` has it in the transaction that stores a snapshot. */
async function killWhileStoring(begin: () => Promise<unknown>, meanwhile?: () => Promise<void>) {
  const locker = new pg.Client(postgres.url);
  await locker.connect();
  await locker.query('BEGIN; LOCK TABLE "Snapshot" IN EXCLUSIVE MODE');
  const request = begin().catch(() => 'cut off');
  await vi.waitUntil(async () => (await postgres.query('SELECT 1 FROM pg_locks WHERE NOT granted'))[0], KEEN);
  await meanwhile?.();
  await server.stop('SIGKILL');
  await locker.end();
  expect(await request).toBe('cut off');
}

const passesOf = (id: string) =>
  postgres.query('SELECT "stepId" FROM "StepProgress" WHERE "attemptId" = $1 AND "passedAt" IS NOT NULL', [
    id,
  ]);

test('in the middle of an apply: the page returns to the same shell, and the apply has finished', async () => {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const bench = await openWorkbench(browser, server.url, 'drill');
  await bench.run('unexported=same-shell');
  await bench.type('terraform init >/dev/null && terraform apply -auto-approve');
  await bench.shows(/Executing:/);
  await server.stop('SIGKILL');
  await bench.page.locator('[data-testid=terminal][data-status=reconnecting]').waitFor();

  const workspace = (await server.containers()).find(({ Names }) => Names[0]?.endsWith('workspace'));
  const finish = await server.docker.getContainer(String(workspace?.Id)).exec({
    Cmd: ['touch', 'tf-garden/go'],
  });
  await finish.start({ Detach: true });
  await server.restart();

  await bench.shows(/Apply complete! Resources: 1 added/);
  await bench.atStep('letter');
  expect(await bench.run('echo $unexported; terraform state list')).toMatch(
    /^same-shell\nterraform_data.slow$/m,
  );
});

test('in the middle of a start: the start is finished, and the half-made sandbox is reaped', async () => {
  const learner = await newLearner(server);
  const begun = learner.begin('drill');
  await vi.waitUntil(async () => (await server.containers()).length > 0, KEEN);
  await server.stop('SIGKILL');
  const [halfMade] = await sandboxIds(server);
  await server.restart();
  await begun;
  const { id } = await learner.sandbox();
  expect(id).not.toBe(halfMade);
  await expect.poll(() => sandboxIds(server), PATIENT).toEqual([id]);
});

test('in the middle of a pass: it was never shown, and is earned again with no command', async () => {
  const learner = await beginDrill(server);
  await learner.run('touch note.txt');
  await killWhileStoring(
    () => learner.act('check'),
    async () => expect(currentStep(await learner.view())).toBe('note'),
  );
  expect(await passesOf(learner.id)).toEqual([]);
  await server.restart();
  await learner.until((view) => currentStep(view) === 'letter');
  expect(await passesOf(learner.id)).toEqual([{ stepId: 'note' }]);
  expect((await learner.sandbox()).id).toBe(learner.sandboxId);
});

test('in the middle of the last snapshot: the sandbox and its work are still there', async () => {
  const learner = await beginDrill(server);
  await learner.run('echo unsaved > draft');
  await killWhileStoring(() => learner.act('end'));
  await server.restart();
  expect((await learner.sandbox()).id).toBe(learner.sandboxId);
  expect(await learner.run('cat draft')).toBe('unsaved\n');
});

test('while the containers are removed: the attempt has ended, with its work saved', async () => {
  const learner = await beginDrill(server);
  await learner.run('echo saved > draft');
  const events = await server.docker.getEvents({
    filters: { label: [`tfgarden.sandbox=${learner.sandboxId}`], event: ['kill'] },
  });
  const removing = new Promise((resolve) => events.once('data', resolve));
  const ending = learner.act('end').catch(() => undefined);
  await removing;
  await server.restart('SIGKILL');
  await ending;
  const view = await learner.view();
  expect([view.sandbox.state, view.notice]).toEqual(['ended', undefined]);
  await learner.act('resume');
  expect(await learner.run('cat draft')).toBe('saved\n');
});

test('in the middle of a step’s setup: it runs whole and once, and newer files are kept', async () => {
  const learner = await beginDrill(server);
  await learner.run('touch slow note.txt');
  await learner.act('check');
  await learner.run('until [ -e letter.txt ]; do sleep 0.1; done; touch newer.txt');
  await server.restart('SIGKILL');
  const view = await learner.until(({ verdict }) => verdict?.kind === 'fail');
  expect([currentStep(view), view.notice]).toEqual(['letter', expect.stringContaining('begins again')]);
  expect(await learner.run('cat letter.txt')).toBe('begun\nended\n');
  expect(await learner.run('tar -tzf ~/earlier-files.tar.gz')).toContain('newer.txt');
});

test('in the middle of a trial: the step is tried again', async () => {
  const learner = await beginDrill(server);
  await learner.run('touch note.txt answer.txt');
  await learner.act('check');
  await vi.waitUntil(async () => /^Trying/.test((await learner.view()).checking ?? ''), KEEN);
  await server.restart('SIGKILL');
  await learner.until(({ finished }) => finished);
});

test('in the middle of a round: the next round waits for that one, which is still running', async () => {
  const learner = await newLearner(server);
  await learner.begin('ponder');
  const sandbox = await learner.sandbox();
  const ponderings = async () =>
    String((await sandbox.exec('checker', ['cat', '/dev/shm/ponderings'])).stdout);
  await learner.run('touch ready');
  const checking = learner.act('check').catch(() => 'cut off');
  await vi.waitUntil(ponderings, PATIENT);
  await server.restart('SIGKILL');
  expect(await checking).toBe('cut off');
  await learner.until(({ finished }) => finished);
  expect(await ponderings()).toBe('begun\nended\nbegun\nended\n');
});
