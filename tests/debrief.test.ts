import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { packageRoot } from '../apps/lab/host/installation';
import { DockerDriver } from '../apps/lab/sandboxes/docker/docker-driver';
import { launchBrowser } from './support/browser';
import { type Learner, newLearner, PATIENT } from './support/learner';
import { startServer, type TestServer } from './support/server';
import { openWorkbench, type Workbench } from './support/workbench';

const SLUG = 'leaky-tap';
const AWKWARD = "echo '``` <b>|</b>' | grep nothing";

let server: TestServer;
let browser: Browser;
let bench: Workbench;
let bystander: Learner;
let attemptPath: string;
/** Another browser of the same person. */
let other: Page;

const call = (page: Page, path: string, method = 'GET', data?: object) =>
  page.request.fetch(`${server.url}/api/v1${path}`, { method, data });
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const attemptsOf = async (page: Page) => (await (await call(page, '/learner')).json()).attempts;

async function confirm(page: Page, name: string, confirmation = name) {
  await button(page, name).click();
  await page.getByRole('dialog').getByRole('button', { name: confirmation }).click();
}

async function downloaded(page: Page, name: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return { name: download.suggestedFilename(), content: await readFile(await download.path()) };
}

beforeAll(async () => {
  server = await startServer(['--lessons', join(packageRoot, 'tests', 'fixtures', 'debrief')]);
  browser = await launchBrowser();
  bystander = await newLearner(server);
  await bystander.begin(SLUG);
  other = await browser.newPage();
  other.setDefaultTimeout(PATIENT.timeout);
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
});

test('an unfinished attempt has no debrief, and a stranger gets nothing of it', async () => {
  bench = await openWorkbench(browser, server.url, SLUG);
  attemptPath = new URL(bench.page.url()).pathname;
  for (const route of ['debrief', 'debrief/changes', 'debrief/reference'])
    expect((await call(bench.page, `${attemptPath}/${route}`)).status()).toBe(409);
  for (const route of ['debrief', 'debrief/changes', 'debrief/reference', 'download'])
    expect((await bystander.request('GET', `${attemptPath}/${route}`)).status).toBe(404);
});

test('a download from a live sandbox has the files as they are now', async () => {
  await bystander.run('mkdir .terraform; touch .terraform/x .terraform.lock.hcl; echo mine > ~/notes');
  const reply = await bystander.request('GET', `/attempts/${(await bystander.view()).id}/download`);
  const files = unzipSync(new Uint8Array(await reply.arrayBuffer()));
  expect(strFromU8(files[`${SLUG}/home/notes`] as Uint8Array)).toBe('mine\n');
  expect(Object.keys(files).filter((name) => name.includes('/tf-garden/'))).toEqual([
    `${SLUG}/tf-garden/main.tf`,
    `${SLUG}/tf-garden/meter`,
  ]);
});

test('the debrief tells what happened, with both fixes, after the sandbox is gone', async () => {
  const { page } = bench;
  await bench.type(AWKWARD);
  await bench.shows(/nothing[^]*\$$/);
  await bench.type('rm meter');
  await bench.verdict('damaged').waitFor();
  await call(page, `${attemptPath}/hint`, 'POST');
  await call(page, `${attemptPath}/rewind`, 'POST', { step: 'tap' });
  await bench.verdict('fail').waitFor();
  await bench.type(`sed -i 's/"open"/"closed" # by me/' main.tf`);
  await bench.atStep('floor');
  await bench.verdict('fail').waitFor();
  await bench.type('echo bone dry > floor.txt');
  await bench.atStep('sign');
  expect((await call(page, `${attemptPath}/skip`, 'POST', { step: 'sign' })).status()).toBe(200);
  await page.locator('[data-figure=hints]').waitFor();
  await call(page, `${attemptPath}/end`, 'POST');
  await page.getByRole('link', { name: 'Open the debrief' }).click();
  await page.waitForURL(/debrief$/);

  const { name, content } = await downloaded(page, 'Export the post-mortem');
  expect(name).toBe(`${SLUG}-post-mortem.md`);
  for (const part of [
    AWKWARD,
    '+  value = "closed" # by me',
    '+Mind the tap',
    'Close the tap before you mop.',
  ])
    expect(content.toString()).toContain(part);

  const moments = page.locator('[data-step=tap] [data-moment]');
  expect(await moments.evaluateAll((rows) => rows.map((row) => row.dataset.moment))).toEqual([
    'failed',
    'command',
    'damage',
    'hint',
    'rewind',
    'command',
    'pass',
  ]);
  expect(await moments.nth(0).locator('code').textContent()).toBe(AWKWARD);
  expect(await moments.nth(2).textContent()).toContain('The meter is gone');
  const lines = (step: string, fix: string) =>
    page.locator(`[data-step=${step}] [data-fix=${fix}] [data-line] code`).allTextContents();
  // What the step's hidden setup wrote is where the learner began, not something that they did.
  expect(await lines('floor', 'yours')).toEqual(['wet', 'bone dry']);
  expect(await lines('floor', 'reference')).toEqual(['wet', 'dry']);
  expect(await page.locator('[data-step=sign] [data-fix=yours]').textContent()).toContain('You skipped');
  expect(await page.locator('[data-figure=skips] dd').textContent()).toBe('1');
});

test('a download with no sandbox has the saved files', async () => {
  await bench.page.goto(`${server.url}/your-data`);
  const { name, content } = await downloaded(bench.page, 'Download your files');
  expect(name).toBe(`${SLUG}.zip`);
  expect(strFromU8(unzipSync(content)[`${SLUG}/tf-garden/floor.txt`] as Uint8Array)).toBe('bone dry\n');
});

test('a private link joins two browsers’ progress once confirmed, until it is replaced or revoked', async () => {
  const { page } = bench;
  const address = () => page.getByLabel('Your private link', { exact: true }).inputValue();
  await button(page, 'Make a private link').click();
  const replaced = await address();
  await confirm(page, 'Replace the link');
  await expect.poll(address, PATIENT).not.toBe(replaced);
  const link = await address();

  await other.goto(replaced);
  await other.getByText('replaced or revoked').waitFor();
  await call(other, '/attempts', 'POST', { lesson: SLUG });
  await other.goto(link);
  await button(other, 'Combine the progress').waitFor();
  expect(await attemptsOf(other)).toHaveLength(1);
  expect((await call(other, attemptPath)).status()).toBe(404);

  await button(other, 'Combine the progress').click();
  await other.waitForURL(`${server.url}/`);
  expect(await attemptsOf(other)).toHaveLength(2);
  expect(await attemptsOf(page)).toEqual(await attemptsOf(other));

  await confirm(page, 'Revoke the link');
  await page.getByText('The link is revoked.').waitFor();
  const secret = link.split('#link=')[1];
  expect((await bystander.request('POST', '/learner/link/open', { secret })).status).toBe(404);
  await other.reload();
  await other.getByText('This browser no longer shares that progress').waitFor();
  expect(await attemptsOf(other)).toEqual([]);
});

test('deleting all data ends sandboxes and pages, amid work, and leaves others alone', async () => {
  const { page } = bench;
  const { secret } = await (await call(page, '/learner/link', 'POST')).json();
  await call(other, '/learner/link/open', 'POST', { secret });
  const [running] = await attemptsOf(other);
  await other.goto(`${server.url}/attempts/${running.id}`);
  await other.locator('[data-verdict=fail]').waitFor();
  const cookie = async () => (await page.context().cookies()).find(({ name }) => name === 'tfgarden_learner');
  const before = await cookie();
  await page.evaluate(`localStorage.setItem('tfgarden-x', '1'); localStorage.setItem('unrelated', '1')`);
  const logged = server.log().length;

  await call(page, `${attemptPath}/resume`, 'POST');
  const underWay = [
    call(other, `/attempts/${running.id}/check`, 'POST'),
    call(other, `/attempts/${running.id}/download`),
  ];
  await confirm(page, 'Delete all my data', 'Delete for good');
  for (const tab of [page, other]) await tab.getByText('All your data has been deleted.').waitFor();
  for (const reply of await Promise.all(underWay)) expect([200, 404]).toContain(reply.status());

  expect((await cookie())?.value).not.toBe(before?.value);
  expect(await page.evaluate('Object.keys(localStorage)')).toEqual(['unrelated']);
  expect(await attemptsOf(other)).toEqual([]);
  expect((await call(other, attemptPath)).status()).toBe(404);
  expect((await call(other, '/learner/link/preview', 'POST', { secret })).status()).toBe(404);
  const driver = new DockerDriver(server.docker, server.installation.id, {});
  await expect.poll(() => driver.list(), PATIENT).toMatchObject([{ id: (await bystander.sandbox()).id }]);
  expect(await bystander.run('cat ~/notes')).toBe('mine\n');
  expect(server.log().slice(logged)).toBe('');
});
