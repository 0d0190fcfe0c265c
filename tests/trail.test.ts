import { afterAll, beforeAll, expect, test } from 'vitest';
import { COMMAND_LOG } from '../apps/core/sandbox-paths';
import type { TrailView } from '../apps/core/workbench/trail';
import { audit, photograph, tabTo } from './support/access';
import { launchBrowser } from './support/browser';
import { currentStep, newLearner } from './support/learner';
import { startServer, type TestServer } from './support/server';
import { openWorkbench } from './support/workbench';

const LONG = { timeout: 600_000 };
const FLAKY = 'aws ssm get-parameter --name /garden/flaky';
const RELEASE = 'aws ssm put-parameter --name /garden/release --type SecureString --value';

let server: TestServer;
beforeAll(async () => void (server = await startServer(['--lessons', 'tests/fixtures/declared-faults'])));
afterAll(() => server?.close());

test('the trail and the faults last through an end, a new server and a rewind', LONG, async () => {
  const learner = await newLearner(server);
  const { id } = await learner.begin('squall');
  const ask = () => learner.request('GET', `/attempts/${id}/trail`);
  const trail = async () => (await (await ask()).json()) as TrailView;
  const run = (command: string) =>
    learner.run(`export TFGARDEN_COMMAND_LOG=${COMMAND_LOG} AWS_MAX_ATTEMPTS=1; ${command}`);
  const refusals = async () =>
    (await trail()).commands.map(
      ({ calls }) => calls.find(({ outcome }) => outcome === 'refused')?.error?.code,
    );

  expect((await ask()).status).toBe(409);
  await run('unset AWS_MAX_ATTEMPTS; terraform apply -auto-approve');
  await learner.act('check');
  await learner.until((view) => currentStep(view) === 'release' && view.verdict?.kind === 'fail');
  // The setup, the plans and the trial have all called the cloud by now.
  expect((await trail()).commands.map(({ command }) => command)).toEqual(['terraform apply -auto-approve']);

  await run(`${FLAKY}; ${RELEASE} hunter22`);
  expect((await trail()).commands[0]).toMatchObject({
    command: 'aws ssm put-parameter --name /garden/release --type … --value …',
    calls: [{ call: 'PutParameter', error: { message: expect.stringContaining('ssm:PutParameter') } }],
  });
  expect(JSON.stringify(await trail())).not.toContain('hunter22');

  await learner.act('check');
  await run('aws ssm get-parameter --name /garden/none');
  const before = await trail();
  expect(before.commands[0]?.calls).toMatchObject([
    { outcome: 'absent', error: { code: 'ParameterNotFound' } },
  ]);
  await learner.act('stop');
  await learner.until(({ sandbox }) => sandbox.state === 'stopped');
  await learner.act('resume');
  await learner.ready();
  expect(await trail()).toEqual(before);

  await server.restart('SIGKILL');
  await run(`${FLAKY}; ${FLAKY}; ${FLAKY}`);
  expect((await refusals()).slice(0, 3)).toEqual([undefined, 'InternalServerError', 'InternalServerError']);
  expect(
    await run(`aws ssm put-parameter --name /garden/freeze --value lifted --overwrite; ${RELEASE} x`),
  ).not.toContain('AccessDenied');

  await learner.act('rewind', { step: 'release' });
  await run(`${FLAKY}; ${RELEASE} x`);
  expect(await refusals()).toEqual(['AccessDeniedException', 'InternalServerError', 'ThrottlingException']);
  await learner.act('stop');
});

test(
  'the view opens at its step, works by keyboard, and keeps text as text',
  LONG,
  async ({ onTestFinished }) => {
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const bench = await openWorkbench(browser, server.url, 'squall');
    const { page } = bench;
    const view = page.locator('[data-tool=trail]');
    await page.setViewportSize({ width: 1280, height: 800 });

    await bench.button('Cloud calls').click();
    await view.getByText('It opens at step 2').waitFor();
    await bench.run('terraform apply -auto-approve');
    await bench.atStep('release');
    await view.getByText('ThrottlingException').waitFor();
    await photograph(page, 'trail-apply');
    await bench.run(`aws s3api get-object --bucket none --key '<img src=x>' out; ${RELEASE} hunter22`);
    await view
      .getByRole('status')
      .getByText('3 commands have called the cloud. The latest was refused 1 time.')
      .waitFor();
    await view.getByText('is not authorized to perform: ssm:PutParameter').waitFor();

    const row = view.getByRole('button', { name: /^aws s3api get-object/ });
    await tabTo(row);
    await page.keyboard.press('Enter');
    await view.getByText('none, <img src=x>').waitFor();
    expect(await view.locator('img').count()).toBe(0);
    expect(await view.textContent()).not.toContain('hunter22');
    await audit(page, 'trail-1280');

    await tabTo(view.getByRole('checkbox', { name: 'Only refusals' }));
    await page.keyboard.press('Space');
    await row.waitFor({ state: 'detached' });
    await page.keyboard.press('Space');
    await page.setViewportSize({ width: 390, height: 800 });
    await view.scrollIntoViewIfNeeded();
    await audit(page, 'trail-390');
    expect(await view.locator('> div').evaluate((list) => list.scrollWidth - list.clientWidth)).toBe(0);
  },
);
