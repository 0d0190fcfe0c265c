import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { openDatabase } from '../../apps/lab/store/database';
import { servedFor } from '../store/fixtures';
import { launchBrowser } from '../support/browser';
import { currentStep, type Learner, newLearner, PATIENT } from '../support/learner';
import { startServer, type TestServer } from '../support/server';
import { finish, passNote, SHED_LESSONS } from '../support/shed';

const LESSONS = ['--lessons', SHED_LESSONS];
let server: TestServer;
let learner: Learner;

beforeAll(async () => {
  server = await startServer([...LESSONS, '--storage-mb', '2']);
  learner = await newLearner(server);
});
afterAll(() => server?.close());

async function openPage(visitor: Learner, path: string) {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const [name = '', value = ''] = visitor.cookie.split('=');
  await page.context().addCookies([{ name, value, url: server.url }]);
  await page.goto(server.url + path);
  return page;
}

test('over the quota, a newcomer is told why nothing starts, and a learner still resumes', async () => {
  await learner.begin('shed');
  await learner.run('head -c 3000000 /dev/urandom > /tmp/ballast');
  await passNote(learner);
  await vi.waitFor(() => expect(server.log()).toContain('of --storage-mb'), PATIENT);

  const page = await openPage(await newLearner(server), '/lessons/shed');
  await page.getByRole('button', { name: /start/i }).first().click();
  await page.getByText('The server’s storage is full').waitFor();
  await expect(learner.begin('shed', true)).rejects.toThrow('storage is full');
  expect((await learner.view()).sandbox.state).toBe('ready');
  await learner.act('end');
  await learner.act('resume');
  await learner.ready();
});

test('on a low disk nothing starts, and a pass is still recorded', async () => {
  await server.restart('SIGKILL', [...LESSONS, '--min-free-mb', '100000000']);
  const refused = await (await newLearner(server)).request('POST', '/attempts', { lesson: 'shed' });
  expect([refused.status, await refused.text()]).toEqual([503, expect.stringContaining('low on disk space')]);
  await finish(learner);
  await learner.act('end');
  await expect(learner.act('resume')).rejects.toThrow('low on disk space');
  await vi.waitFor(async () => expect(await server.containers()).toEqual([]), PATIENT);
});

test('an expired attempt keeps its passes, says so, and is rebuilt at any of its steps', async () => {
  await server.stop('SIGINT');
  const { client, close } = await openDatabase({
    dataDir: server.installation.dataDir,
    onProgress: () => undefined,
  });
  await servedFor(client, 30);
  await client.attempt.updateMany({ data: { updatedAt: new Date(0), keptFrom: new Date(0) } }).finally(close);
  await server.restart('SIGINT', [...LESSONS, '--keep-days', '21']);

  await vi.waitFor(
    async () => expect(await (await learner.request('GET', '/learner')).text()).toContain('filesExpired'),
    PATIENT,
  );
  const page = await openPage(learner, '/your-data');
  await page.getByText('not used for 21 days').waitFor();
  await page.getByText('Finished · Files expired').waitFor();
  expect((await learner.request('GET', `/attempts/${(await learner.view()).id}/debrief`)).status).toBe(200);

  await learner.act('resume');
  expect(await learner.ready()).toMatchObject({
    finished: true,
    notice: expect.stringContaining('files were deleted'),
  });
  expect(await learner.run('cat note.txt; terraform plan -no-color')).toMatch(/^solved.*No changes/s);
  await learner.act('rewind', { step: 'apply' });
  expect(currentStep(await learner.ready())).toBe('apply');
  expect(await learner.run('terraform plan -no-color')).toContain('"spades" -> "rakes"');
  await finish(learner);
});
