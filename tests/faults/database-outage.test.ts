import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { holdersOf } from '../../apps/lab/host/holds';
import { launchBrowser } from '../support/browser';
import { beginDrill, DRILL, idleSeconds, readiness, sandboxIds } from '../support/drill';
import { currentStep, type Learner, newLearner, PATIENT } from '../support/learner';
import { startPostgres, type TestPostgres } from '../support/postgres';
import { type Relay, startRelay } from '../support/relay';
import { startServer, type TestServer } from '../support/server';
import { openWorkbench } from '../support/workbench';

const AWAY = 'The server cannot reach its database';

async function expectRefusal(reply: ReturnType<Learner['request']>) {
  const response = await reply;
  expect([response.status, await response.json()]).toEqual([
    503,
    { error: { code: 'unavailable', message: expect.stringContaining(AWAY) } },
  ]);
}

describe('PostgreSQL', () => {
  let postgres: TestPostgres;
  let relay: Relay;
  let server: TestServer;

  beforeAll(async () => {
    postgres = await startPostgres();
    relay = await startRelay(postgres.port);
    const url = Object.assign(new URL(postgres.url), { port: relay.port });
    server = await startServer(DRILL, { DATABASE_URL: url.href });
  });
  afterAll(async () => {
    await server?.close();
    relay?.close();
    await postgres?.close();
  });

  test('is down: the page says so, the terminal works, and the pass is shown once it can be stored', async () => {
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const bench = await openWorkbench(browser, server.url, 'drill');
    const notice = bench.page.locator('header').getByText(AWAY);
    const stranger = await newLearner(server);
    await bench.run('unexported=same-shell');

    await postgres.stop('immediate');
    await notice.waitFor();
    await expectRefusal(stranger.request('POST', '/attempts', { lesson: 'drill' }));
    await expectRefusal(stranger.request('GET', '/progress'));
    expect([await readiness(server), (await fetch(`${server.url}/healthz`)).status]).toEqual([503, 200]);
    await bench.run('touch note.txt');
    await bench.verdict('error').getByText('checked again by itself').waitFor();
    await bench.atStep('note');

    await postgres.start();
    await bench.atStep('letter');
    await notice.waitFor({ state: 'detached' });
    expect(await bench.run('echo $unexported')).toMatch(/^same-shell$/m);
    expect(await postgres.query('SELECT "stepId" FROM "Attempt"')).toEqual([{ stepId: 'letter' }]);
    expect(await readiness(server)).toBe(200);
  });

  test('stores a pass and never says so: the pass is shown after all', async () => {
    const learner = await beginDrill(server);
    await learner.run('touch note.txt');
    relay.fallSilentAfter('COMMIT');
    expect(currentStep(await learner.act('check'))).toBe('note');
    const stored = await postgres.query('SELECT "stepId" FROM "Attempt" WHERE id = $1', [learner.id]);
    expect(stored).toEqual([{ stepId: 'letter' }]);
    // So that no later round can earn it.
    await learner.run('rm note.txt');
    relay.mend();
    await learner.until((view) => currentStep(view) === 'letter' && view.verdict?.kind === 'fail');
    expect((await learner.sandbox()).id).toBe(learner.sandboxId);
  });

  test('hangs: requests are refused, nothing is reaped, and the time is not idle time', async () => {
    await server.restart('SIGTERM', idleSeconds(20));
    const learner = await beginDrill(server);
    await learner.run('echo unsaved > draft');
    const orphan = await server.docker.createContainer({
      Image: (await server.containers())[0]?.ImageID,
      name: `tfgarden-${server.installation.id}-orphan-workspace`,
      Labels: {
        'tfgarden.installation': server.installation.id,
        'tfgarden.sandbox': 'orphan',
        'tfgarden.owner': 'pool',
      },
    });
    await learner.act('extend');

    relay.fallSilent();
    await expectRefusal(learner.request('GET', '/progress'));
    await expectRefusal(learner.request('POST', `/attempts/${learner.id}/end`));
    // Past both the idle time and an orphan's grace.
    await delay(35_000);
    expect(await sandboxIds(server)).toEqual([learner.sandboxId, 'orphan'].sort());

    relay.mend();
    const { sandbox } = await learner.until(({ notice }) => !notice);
    expect(sandbox).toMatchObject({ state: 'ready', id: learner.sandboxId });
    expect('expiresInMs' in sandbox && sandbox.expiresInMs).toBeGreaterThan(10_000);
    await learner.until((view) => view.sandbox.state === 'expired');
    await expect(orphan.inspect()).rejects.toMatchObject({ statusCode: 404 });
    await learner.act('resume');
    expect(await learner.run('cat draft')).toBe('unsaved\n');
  });

  test('is down when the server stops: the sandbox is left for the next server', async () => {
    await server.restart('SIGTERM', DRILL);
    const learner = await beginDrill(server);
    await learner.run('echo unsaved > draft');
    await postgres.stop();
    await server.stop('SIGTERM');
    await postgres.start();
    await server.restart();
    expect((await learner.sandbox()).id).toBe(learner.sandboxId);
    expect(await learner.run('cat draft')).toBe('unsaved\n');
  });
});

test('the embedded database is started again when it is killed, with every pass that was shown', async () => {
  const server = await startServer(DRILL);
  onTestFinished(() => server.close());
  const learner = await beginDrill(server);
  await learner.run('touch note.txt');
  expect(currentStep(await learner.act('check'))).toBe('letter');

  const [database] = holdersOf(join(server.installation.dataDir, 'leases', 'database'));
  process.kill(Number(database), 'SIGKILL');
  await expectRefusal(learner.request('GET', '/progress'));
  const progress = async () => (await learner.request('GET', '/progress')).json();
  await expect.poll(progress, PATIENT).toMatchObject({ drill: { passedSteps: 1, running: true } });

  await learner.run('touch answer.txt');
  await learner.act('check');
  await learner.until(({ finished }) => finished);
  expect((await learner.sandbox()).id).toBe(learner.sandboxId);
});
