/** One class from the invitation to its deletion, in Chromium, on a real lesson. Each test goes on from the last. */
import { readFile } from 'node:fs/promises';
import { parse } from 'csv-parse/sync';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { audit, photograph } from './support/access';
import { launchBrowser } from './support/browser';
import { inviteLink, PASSWORD } from './support/instructor';
import { PATIENT } from './support/learner';
import { startServer, type TestServer } from './support/server';
import { newPage, pressStart, type Workbench } from './support/workbench';

const LESSON = 'Keep a tainted attachment alive';
const LINK = 'aws_ec2_transit_gateway_vpc_attachment.network_dev';
const WATCHING = 'Your instructor is watching';

let server: TestServer;
let browser: Browser;
let teacher: Page;
let ada: Workbench, formula: Workbench, misaki: Workbench;

const press = (name: string | RegExp) => teacher.getByRole('button', { name, exact: true }).click();
const rowOf = (name: string) => teacher.getByRole('row').filter({ hasText: name });
const namesIn = (kind: string) => teacher.locator(`[data-kind=${kind}] button[dir]`).allTextContents();
const sheet = () => teacher.getByRole('dialog').first();

beforeAll(async () => {
  // All three come from one address, which could not have them outside a class.
  [server, browser] = await Promise.all([startServer(['--sandboxes-per-address', '1']), launchBrowser()]);
  teacher = await newPage(browser);
});
afterAll(async () => {
  await browser?.close();
  await server?.close();
});

test('an invited instructor makes a class, and gets ready for it', async () => {
  await teacher.goto(await inviteLink(server.installation.dataDir, 'teacher@example.org'));
  await teacher.getByLabel('Password').fill(PASSWORD);
  await press('Set the password and sign in');
  await teacher.getByRole('link', { name: 'New class' }).click();
  await teacher.getByLabel('Name').fill('Platform team, Tuesday');
  for (const slug of ['renamed-resource', 'tainted-resource']) {
    await teacher.getByLabel('Lessons').selectOption(slug);
    await press('Add');
  }
  await press(`Move up: ${LESSON}`);
  await teacher.getByLabel('Size').fill('3');
  await audit(teacher, 'class-form');
  await press('Create the class');
  await press('Get ready for 3');
  await teacher.getByText('Sandboxes ready: 3 of 3').waitFor();
});

test('three learners join, by the link and by the code', async () => {
  await press(/^Show the code/);
  const link = await sheet().getByRole('link').innerText();
  const code = await sheet().locator('strong').innerText();
  expect(await sheet().locator('svg > title').textContent()).toBe(link);
  await audit(teacher, 'class-code');
  await press('Close');

  async function join(name: string, byCode = false) {
    const page = await newPage(browser);
    await page.goto(byCode ? `${server.url}/join` : link);
    if (byCode) {
      await page.waitForLoadState('networkidle');
      await page.getByLabel('Class code').fill(code.toLowerCase().replace('-', ' '));
      await page.keyboard.press('Enter');
    }
    await page.getByRole('heading', { name: 'What the instructor can see' }).waitFor();
    await page.getByLabel('Your name').fill(name);
    if (byCode) await audit(page, 'class-join');
    await page.getByRole('button', { name: 'Join the class' }).click();
    await page.getByRole('link', { name: LESSON }).waitFor();
    if (byCode) await audit(page, 'class-home');
    await page.getByRole('link', { name: LESSON }).click();
    return pressStart(page);
  }
  [ada, formula, misaki] = [await join('Ada'), await join('=1+1'), await join('美咲', true)];
  await expect.poll(() => teacher.locator('td[data-state=current] b').count(), PATIENT).toBe(3);
});

test('two who make the same mistake are grouped, and the third is not', async () => {
  await Promise.all([
    ada.run('terraform untaint nothing'),
    formula.run('terraform untaint other'),
    misaki.run('terraform plan'),
  ]);
  await expect.poll(() => namesIn('error'), PATIENT).toEqual(['=1+1', 'Ada']);

  await Promise.all([ada, formula].map(({ run }) => run('terraform apply -auto-approve')));
  await expect.poll(() => namesIn('damage'), PATIENT).toEqual(['=1+1', 'Ada']);
  expect(await teacher.locator('[data-kind=damage]').innerText()).toContain('The attachment stays up');
  expect(await namesIn('error')).toEqual([]);
  expect(await rowOf('Ada').innerText()).toContain('damage');
  expect(await rowOf('美咲').innerText()).not.toContain('damage');
});

test('a raised hand and a hint show, and names can be hidden', async () => {
  await ada.button('Raise hand').click();
  await misaki.page.getByRole('button', { name: /hint/i }).first().click();
  await teacher.getByTestId('hands').getByText('Ada').waitFor();
  await rowOf('美咲').getByRole('img', { name: '1 hint' }).waitFor();
  await audit(teacher, 'class-board');

  await teacher.getByLabel('Hide names').check();
  expect(await namesIn('damage')).toEqual(['Learner 1', 'Learner 2']);
  expect(await teacher.locator('main').innerHTML()).not.toMatch(/Ada|美咲|=1\+1/);
  await teacher.getByLabel('Hide names').uncheck();
});

test('one is watched, read-only and with a notice, and is messaged', async () => {
  await rowOf('Ada').getByRole('button').click();
  expect(await ada.page.getByText(WATCHING).count()).toBe(0);
  await press('Watch');
  await ada.page.getByText(WATCHING).waitFor();
  const screen = teacher.getByTestId('watched-terminal');
  await screen.getByText('Apply complete').waitFor();
  await teacher.getByTestId('watched-file').getByText('aws_ec2_transit_gateway').waitFor();
  const inSight = (line: Element) =>
    new Promise((tell) => new IntersectionObserver(([seen]) => tell(seen?.isIntersecting)).observe(line));
  await expect.poll(() => screen.getByText('[done 2]').evaluate(inSight), PATIENT).toBe(true);
  await audit(teacher, 'class-watch');
  await screen.click();
  await teacher.keyboard.type('echo from-the-teacher\n');
  await ada.run('echo "# seen-$((6*7))" | tee -a main.tf');
  await screen.getByText('seen-42').waitFor();
  await teacher.getByTestId('watched-file').getByText('seen-42').waitFor();
  expect(await ada.run('history')).not.toContain('from-the-teacher');

  await teacher.getByLabel('Message to this learner').fill('Read the <b>plan</b> first');
  await teacher.keyboard.press('Enter');
  await ada.page.getByText('Read the <b>plan</b> first').waitFor();
  await press('Offer a rewind');
  await ada.page.getByText('suggests going back').waitFor();
  await audit(ada.page, 'class-learner');
  await ada.page.setViewportSize({ width: 360, height: 740 });
  await expect.poll(() => ada.page.evaluate(() => document.documentElement.scrollWidth), PATIENT).toBe(360);
  await photograph(ada.page, 'class-phone');
  await ada.page.setViewportSize({ width: 1500, height: 1000 });
  await press('Lower their hand');
  await ada.button('Raise hand').waitFor();
  await press('Close');
  await ada.page.getByText(WATCHING).waitFor({ state: 'detached' });

  await teacher.getByLabel('Message to everyone').fill('Ten minutes left');
  await teacher.keyboard.press('Enter');
  for (const { page } of [ada, formula, misaki]) await page.getByText('Ten minutes left').waitFor();
  for (const { page } of [formula, misaki])
    expect(await page.getByText(/plan<\/b>|is watching/).count()).toBe(0);
});

test('the rewind that she takes ends her damage, and so the group', async () => {
  await ada.page.getByRole('alert').getByRole('button', { name: 'Rewind…' }).click();
  await ada.page.getByRole('dialog').getByRole('button').last().click();
  await expect.poll(() => namesIn('damage'), PATIENT).toEqual([]);
  await ada.verdict('fail').waitFor();
  expect(await rowOf('=1+1').innerText()).toContain('damage');
});

test('the report and the gradebook match what happened', async () => {
  await ada.page.getByRole('button', { name: 'Stuck?' }).click();
  await ada.page.getByRole('button', { name: /^Skip/ }).first().click();
  await ada.page.getByRole('dialog').last().getByRole('button').last().click();
  await ada.atStep('inspect');

  await misaki.run(`terraform state pull > /tmp/before.json; terraform untaint ${LINK}`);
  await misaki.atStep('compare');
  await misaki.run('terraform state pull > /tmp/after.json');
  await misaki.page.locator('[data-question] input').fill('serial');
  await misaki.page.keyboard.press('Enter');
  await misaki.atStep('replace');
  await misaki.run('terraform apply -auto-approve -replace=terraform_data.announcement');
  await misaki.finished();
  await misaki.page.getByRole('link', { name: 'Back to the class' }).waitFor();
  await teacher.getByText('1 finished').waitFor();
  await photograph(teacher, 'class-board-later');

  await teacher.getByRole('link', { name: 'Report' }).click();
  const first = await teacher.locator('[data-lesson=tainted-resource] [data-step=catch]').innerText();
  expect(first).toContain('3 reached: 1 solved alone, 1 skipped, 1 not past it');
  expect(first).toContain('2× Damage: The attachment stays up');
  await audit(teacher, 'class-report');

  const [file] = await Promise.all([teacher.waitForEvent('download'), press('Download the gradebook')]);
  const rows = parse(await readFile(await file.path()), { bom: true, columns: true }) as Record<
    string,
    string
  >[];
  const columns = [
    'result',
    'steps solved alone',
    'steps solved with the solution',
    'steps skipped',
    'hints',
  ];
  expect(rows.map((row) => [row.Name, ...columns.map((column) => row[`${LESSON}: ${column}`])])).toEqual([
    ["'=1+1", 'Unfinished', '0', '0', '0', '0'],
    ['Ada', 'Unfinished', '0', '0', '1', '0'],
    ['美咲', 'Solved alone', '5', '0', '0', '1'],
  ]);

  await rowOf('美咲').getByRole('link', { name: 'Debrief' }).click();
  await teacher.getByText('terraform untaint').first().waitFor();
  await audit(teacher, 'class-debrief');
  await teacher.getByRole('heading', { name: `美咲 · ${LESSON}` }).waitFor();

  await teacher.getByRole('link', { name: 'Report', exact: true }).click();
  await teacher.getByLabel('Hide names').check();
  await rowOf('Learner 3').getByRole('link', { name: 'Debrief' }).click();
  await teacher.getByRole('heading', { name: `Learner 3 · ${LESSON}` }).waitFor();
  expect(await teacher.locator('main').innerHTML()).not.toContain('美咲');
});

test('deleting the class ends its sandboxes, and tells its learners', async () => {
  await teacher.getByRole('link', { name: 'Settings' }).click();
  await press('Delete the class');
  await press('Delete for good');
  await teacher.getByText('None yet.').waitFor();
  for (const { page } of [ada, formula, misaki])
    await page.getByText('Your work in that class has been deleted').waitFor();
  const filters = { label: [`tfgarden.installation=${server.installation.id}`] };
  await expect
    .poll(async () => (await server.docker.listContainers({ all: true, filters })).length, PATIENT)
    .toBe(0);
  await press('Sign out');
  await teacher.getByRole('heading', { name: 'Sign in to teach' }).waitFor();
});
