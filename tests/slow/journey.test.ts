import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { AttemptView } from '../../apps/core/views';
import { launchBrowser } from '../support/browser';
import { currentStep, type Learner, newLearner, PATIENT } from '../support/learner';
import { startServer, type TestServer } from '../support/server';
import { openWorkbench } from '../support/workbench';

let server: TestServer;
let browser: Browser;
let learner: Learner;

beforeAll(async () => {
  [server, browser] = await Promise.all([
    startServer(['--lessons', 'tests/fixtures/journey', '--save-minutes', '0.01']),
    launchBrowser(),
  ]);
});
afterAll(() => Promise.all([browser?.close(), server?.close()]));

const states = ({ steps }: AttemptView) => steps.map(({ state }) => state);
const judged = (step: string) =>
  learner.until((view) => currentStep(view) === step && view.verdict?.kind === 'fail' && !view.checking);

test('hints follow the terminal, and the solution is shown, applied and undone whole', async () => {
  const bench = await openWorkbench(browser, server.url, 'detour');
  const { page, button } = bench;
  const confirm = (name: string) =>
    page.getByRole('dialog').getByRole('button', { name, exact: true }).click();
  const offer = page.locator('[aria-live]', { hasText: 'There is a hint about' });

  await bench.run('cat missing');
  await offer.getByText('No such file').waitFor();
  await bench.run('sed -i s/input/inptu/ main.tf; terraform validate');
  await offer.getByText('Unsupported argument').waitFor();
  await bench.run('sed -i s/inptu/input/ main.tf; echo mine > mine.txt; terraform validate');
  await offer.waitFor({ state: 'detached' });
  expect(await button('Solution…').count()).toBe(0);
  await button('Show a hint').click();
  await page.getByRole('radio', { name: 'A rose' }).check();
  await button('Answer').click();

  await button('Solution…').click();
  expect(await page.content()).not.toContain('s3 mb');
  await confirm('Show the solution');
  const solution = page.getByRole('region', { name: 'Solution' });
  await solution.getByText('The Terraform state and the cloud change.').waitFor();
  expect(await solution.locator('pre').textContent()).toMatch(/^sed[^]*s3:\/\/seeds$/);
  expect(await solution.textContent()).toContain('Answer: A weed');
  expect(await solution.locator('[data-line] code').allTextContents()).toEqual([
    '  input = "weed"',
    '  input = "fern"',
  ]);
  const look = 'echo $(grep -o "weed\\|fern" main.tf) $(ls) $(aws s3 ls | wc -l)';
  expect(await bench.run(look)).toMatch(/^weed main.tf mine.txt 0$/m);

  await button('Apply the solution…').click();
  await confirm('Apply');
  await bench.atStep('water');
  await page.reload();
  await page.locator('[data-verdict=fail]').waitFor();
  expect(await bench.run(look)).toMatch(/^fern can.txt main.tf mine.txt terraform.tfstate 1$/m);
  await button('Undo the solution').click();
  await confirm('Undo');
  await bench.atStep('plant');
  await bench.sandboxIs('ready');
  expect(await bench.run(look)).toMatch(/^weed main.tf mine.txt 0$/m);
  expect(await page.getByRole('radio', { name: 'A rose' }).isChecked()).toBe(true);

  await button('Stuck?').click();
  await button('Skip…').click();
  await confirm('Skip the step');
  await page.locator('[data-step=plant][data-state=skipped]').waitFor();
  const skippedIn = page.url();
  await button('Stuck?').click();
  await button('Start over').click();
  await page
    .getByRole('dialog', { name: /^Start/ })
    .getByRole('button', { name: 'Start over' })
    .click();
  await page.waitForURL((url) => url.href !== skippedIn);
  await bench.atStep('plant');
  await page.close();
});

test('a skip leaves the next step playable whatever was done before, and keeps the work', async () => {
  learner = await newLearner(server);
  const { id } = await learner.begin('detour');
  await expect(learner.act('solution', { step: 'plant' })).rejects.toThrow('Open the hints first');
  await expect(learner.act('solution/changes', { step: 'plant' })).rejects.toThrow('see the solution first');
  await expect(learner.act('skip', { step: 'water' })).rejects.toThrow('not the current step');
  await expect(learner.act('undo', { step: 'plant' })).rejects.toThrow('no applied solution');
  const stranger = await newLearner(server);
  for (const route of ['solution', 'solution/changes', 'solution/apply', 'skip', 'undo'])
    expect((await stranger.request('POST', `/attempts/${id}/${route}`, { step: 'plant' })).status).toBe(404);

  await learner.run("echo '# fern' > main.tf; aws s3 mb s3://seeds");
  await learner.act('reply', { question: 'what', reply: 'weed' });
  await judged('water');
  await learner.run('echo dented > can.txt');
  await learner.act('solution', { step: 'water' });
  expect(await learner.act('solution/changes', { step: 'water' })).toMatchObject({
    base: 'step-start',
    cloud: false,
    state: false,
    files: [{ hunks: [{ lines: ['-dented', '+full'] }] }],
  });
  expect(states(await learner.act('skip', { step: 'water' }))).toEqual(['passed', 'skipped', 'current']);
  expect(await learner.run('cat can.txt; tar -xzOf ~/earlier-files.tar.gz --wildcards "*/can.txt"')).toBe(
    'full\ndented\n',
  );

  // This solution needs a line of main.tf that the learner's own first step did away with.
  expect((await learner.act('skip', { step: 'label' })).finished).toBe(true);
  expect(await learner.run('cat label.txt')).toContain('fern');
  await learner.act('end');
  await server.restart();
  expect(await (await learner.request('GET', '/progress')).json()).toMatchObject({
    detour: { passedSteps: 1 },
  });
  expect((await learner.view()).steps).toMatchObject([
    { state: 'passed', undoable: false },
    { state: 'skipped', undoable: true, solution: { commands: expect.stringContaining('sed') } },
    { state: 'skipped', undoable: true },
  ]);

  expect((await learner.act('rewind', { step: 'label' })).steps.slice(1)).toMatchObject([
    { state: 'skipped', undoable: true },
    { state: 'current', undoable: false },
  ]);
  await learner.act('undo', { step: 'water' });
  expect(await learner.run('cat can.txt main.tf; echo full > can.txt')).toBe('dented\n# fern\n');
  await learner.act('check');
  expect((await judged('label')).steps).toMatchObject([
    { state: 'passed', undoable: false },
    { state: 'passed', undoable: false },
    { state: 'current', undoable: false },
  ]);
});

test('a running Terraform is left alone, and a lost sandbox resumes from the last save', async () => {
  await learner.run('(until [ -e /tmp/stop ]; do sleep 0.2; done | terraform console) &> /dev/null &');
  const verdict = async () => (await learner.act('check')).verdict?.kind;
  await expect.poll(verdict, PATIENT).toBe('busy');
  await expect(learner.act('skip', { step: 'label' })).rejects.toThrow('Terraform is still running');
  expect(await verdict()).toBe('busy');

  await learner.run('touch /tmp/stop');
  await expect.poll(verdict, PATIENT).toBe('fail');
  await learner.run('echo mine > mine.txt; aws s3 mb s3://mine');
  // A save that was under way may end after this moment, but the one after it has all the work.
  let savedAt = new Date().toISOString();
  for (const name of ['one', 'two']) {
    await learner.run(`touch ${name}`);
    await learner.act('extend');
    savedAt = (await learner.until((view) => (view.savedAt ?? '') > savedAt)).savedAt ?? '';
  }
  const lost = await learner.sandbox();
  await lost.destroy();
  await learner.until(({ sandbox }) => sandbox.state === 'ready' && sandbox.id !== lost.id);
  expect(await learner.run('cat mine.txt; aws s3 ls')).toMatch(/^mine\n[^]* mine\n/);
});
