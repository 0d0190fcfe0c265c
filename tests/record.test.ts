/** One class on one server: the board, the report, the gradebook, the debrief and the catalog tell one story. */
import { parse } from 'csv-parse/sync';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Board, Dashboard, LearnerDebrief } from '../apps/core/classes/board';
import type { ClassReport } from '../apps/core/classes/report';
import { photograph } from './support/access';
import { launchBrowser } from './support/browser';
import { type Caller, newClass, newInstructor } from './support/instructor';
import { currentStep, type Learner, newLearner, PATIENT } from './support/learner';
import { startServer, type TestServer } from './support/server';
import { newPage } from './support/workbench';

let server: TestServer;
let browser: Browser;
let teacher: Caller;
let taught: Awaited<ReturnType<typeof newClass>>;

beforeAll(async () => {
  [server, browser] = await Promise.all([
    startServer(['--lessons', 'tests/fixtures/lessons']),
    launchBrowser(),
  ]);
  teacher = await newInstructor(server.url, server.installation.dataDir, 'teacher@example.org');
  taught = await newClass(teacher, { lessons: ['notes'] });
});
afterAll(async () => {
  await browser?.close();
  await server?.close();
});

const board = () => teacher.ask<Board>('GET', taught.path);

async function member(name: string) {
  const learner = await newLearner(server);
  await learner.request('POST', '/join', { code: taught.code, name });
  return learner;
}

async function pageOf({ cookie }: { cookie: string }, path: string): Promise<Page> {
  const page = await newPage(browser);
  const cookies = cookie.split('; ').map((pair) => pair.split(/=(.*)/) as [string, string]);
  await page.context().addCookies(cookies.map(([name, value]) => ({ name, value, url: server.url })));
  await page.goto(server.url + path);
  return page;
}

async function passFirst(learner: Learner) {
  await learner.run('echo please > note.txt');
  await learner.act('check');
  await learner.until((view) => currentStep(view) === 'second');
}

/** The first step's outcome, and the hints and damage, as each report has them. */
async function reportsOn(name: string) {
  const standing = (await board()).members.find((one) => one.name === name)?.standings[0];
  const { members } = await teacher.ask<ClassReport>('GET', `${taught.path}/report`);
  const grade = members.find((one) => one.name === name)?.grades[0];
  const csv = await (await teacher.send('GET', `${taught.path}/gradebook.csv`)).text();
  const [, , , solution, , hints, , damage] = parse(csv, { bom: true }).find((row) => row[0] === name) ?? [];
  const { steps, totals } = await teacher.ask<LearnerDebrief>(
    'GET',
    `${taught.path}/attempts/${standing?.attemptId}/debrief`,
  );
  return [
    [
      Number(standing?.outcomes.first === 'solution'),
      standing?.hints.first ?? 0,
      standing?.damage.first ?? 0,
    ],
    [grade?.solution, grade?.hints, grade?.damage],
    [solution, hints, damage].map(Number),
    [Number(steps[0]?.outcome === 'solution'), totals.hints, totals.damage],
  ];
}

test('damage outlasts a restart and counts once, and a skip that was undone is one result everywhere', async () => {
  const ada = await member('Ada');
  await ada.begin('notes', false, taught.id);
  await ada.act('hint', { step: 'first' });
  await ada.run('aws s3 rb s3://precious');
  expect((await ada.act('check')).verdict?.kind).toBe('damaged');
  await server.restart();
  expect((await board()).members[0]?.standings[0]).toMatchObject({
    sandbox: 'stopped',
    obstacles: [{ kind: 'damage', key: 'damage bucket-survives' }],
  });
  await ada.act('resume');
  await ada.until(({ verdict }) => verdict?.kind === 'damaged');
  await ada.act('rewind', { step: 'first' });
  await ada.ready();
  await ada.act('skip', { step: 'first' });
  await ada.until(({ verdict }) => verdict?.kind === 'fail');
  await ada.act('undo', { step: 'first' });
  await passFirst(ada);
  expect(await reportsOn('Ada')).toEqual(Array(4).fill([1, 1, 1]));

  const { id } = await ada.view();
  const lateHint = await ada.request('POST', `/attempts/${id}/hint`, { step: 'first' });
  expect([lateHint.status, (await ada.view()).steps[1]?.hints]).toEqual([409, []]);
  await ada.act('rewind', { step: 'first' });
  await ada.act('hint', { step: 'first' });
  expect(await reportsOn('Ada')).toEqual(Array(4).fill([1, 1, 1]));

  await ada.until(({ verdict }) => verdict?.kind === 'fail');
  const skipping = ada.request('POST', `/attempts/${id}/skip`, { step: 'first' });
  await ada.act('rewind', { step: 'first' });
  expect((await skipping).status).toBe(409);
  expect(server.log()).not.toMatch(/cloud stopped|request failed/);
  await ada.act('end');
});

test('a private link makes one member of two, and continues the attempt with the work', async () => {
  const [second, first] = [await member('Grace 2'), await member('Grace')];
  const worked = await first.begin('notes', false, taught.id);
  await passFirst(first);
  await first.act('end');
  await second.click('notes', false, taught.id);
  const { secret } = await (await second.request('POST', '/learner/link')).json();
  await first.request('POST', '/learner/link/open', { secret });
  const graces = (await board()).members.filter(({ name }) => name.startsWith('Grace'));
  expect(graces.map(({ standings }) => standings[0]?.outcomes)).toEqual([{ first: 'alone' }]);
  expect((await second.click('notes', false, taught.id)).id).toBe(worked.id);

  await second.until(({ verdict }) => verdict?.kind === 'fail');
  await second.act('skip', { step: 'second' });
  await second.act('end');
  const page = await pageOf(second, `/classes/${taught.id}`);
  await page.getByText(/skipped/).waitFor();
  await photograph(page, 'class-skipped');

  const settings = { name: 'Tuesday', lessons: ['notes'] };
  await teacher.ask('POST', taught.path, { ...settings, closesAt: '2020-01-01T00:00:00Z' });
  expect(await second.click('notes', false, taught.id)).toMatchObject({
    id: worked.id,
    sandbox: { state: 'ended' },
    class: { refusal: 'This class has closed.' },
  });
  // From a tab that was opened before the class closed.
  const renamed = await teacher.ask('POST', taught.path, { ...settings, name: 'Wednesday', base: settings });
  expect(renamed).toMatchObject({ name: 'Wednesday', state: 'closed' });
  await teacher.ask('POST', taught.path, settings);
});

test('a wrong reply is a miss, and a rewind from the end leaves the lesson finished everywhere', async () => {
  const other = await newClass(teacher, { lessons: ['notes'] });
  const alan = await newLearner(server);
  await alan.request('POST', '/join', { code: other.code, name: 'Alan' });
  const { id } = await alan.begin('notes', false, other.id);
  await passFirst(alan);
  for (const text of ['mauve', 'chartreuse']) {
    await alan.until(({ verdict, checking }) => verdict?.kind === 'fail' && !checking);
    await alan.act('reply', { question: 'colour', reply: text });
  }
  await alan.until(({ finished }) => finished);
  await alan.act('rewind', { step: 'first' });
  await alan.ready();
  await alan.act('end');

  const [lesson] = (await teacher.ask<ClassReport>('GET', `${other.path}/report`)).lessons;
  expect(lesson).toMatchObject({ finished: 1, steps: [{}, { misses: [{ id: 'colour', members: 1 }] }] });
  expect(await teacher.ask('GET', `${other.path}/attempts/${id}/debrief`)).toMatchObject({ finished: true });
  await (await pageOf(teacher, other.path)).getByText('1 finished').waitFor();
  const page = await pageOf(alan, `/attempts/${id}`);
  await page.getByRole('button', { name: 'Your work' }).click();
  await page.getByRole('link', { name: 'Debrief' }).click();
  await page.getByText('Rewound to “Write a note”').waitFor();

  await teacher.ask('POST', other.path, {
    name: 'Over',
    lessons: ['notes'],
    closesAt: '2020-01-01T00:00:00Z',
  });
  await page.goto(`${server.url}/classes/${other.id}/lessons/notes`);
  await page.getByText('This class has closed').waitFor();
  expect(await page.getByRole('button', { name: 'Start over' }).count()).toBe(0);
  const blank = await teacher.send('POST', `${other.path}/messages?lang=fr`, { text: ' ' });
  expect((await blank.json()).error.message).toMatch(/^Saisissez un message/);

  // The page cannot tell from its socket whether the class went, or all the learner's data.
  await alan.request('DELETE', '/learner');
  await page.getByText('All your data has been deleted').waitFor();
});

test('a member who reads an introduction gets messages, dismisses one, raises a hand, and is told of their removal', async () => {
  const page = await pageOf(await member('Edsger'), `/classes/${taught.id}/lessons/notes`);
  for (const text of ['Ten minutes left', 'Read the error'])
    await teacher.ask('POST', `${taught.path}/messages`, { text });
  await page.getByText('Read the error').waitFor();
  await photograph(page, 'class-introduction');
  await page
    .getByRole('button', { name: /^Dismiss/ })
    .last()
    .click();
  await page.getByText('Read the error').waitFor({ state: 'detached' });
  await page.getByText('Ten minutes left').waitFor();
  await page.getByRole('button', { name: 'Raise hand' }).click();
  const edsger = async () => (await board()).members.find(({ name }) => name === 'Edsger');
  await expect.poll(async () => (await edsger())?.handRaisedAt, PATIENT).toBeDefined();

  // One page has its socket by then. The other's is never let through.
  const late = await page.context().newPage();
  await late.routeWebSocket(/events/, (socket) => socket.close());
  for (const one of [page, late]) await one.goto(`${server.url}/classes/${taught.id}`);
  await teacher.ask('DELETE', `${taught.path}/members/${(await edsger())?.id}`);
  for (const one of [page, late]) await one.getByText(/removed/).waitFor();
});

test('the board’s page is sent only what changes', async () => {
  const page = await pageOf(teacher, '/instructor');
  const frames: string[] = [];
  page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => frames.push(String(payload))));
  await page.goto(server.url + taught.path);
  await page.getByText('Ada').first().waitFor();
  await member('Barbara');
  await page.getByText('Barbara').first().waitFor();
  expect(frames.slice(1).join()).toContain('Barbara');
  expect(frames.slice(1).join()).not.toContain('Ada');
});

test('a class that is asked for twice is made once', async () => {
  const settings = { id: crypto.randomUUID(), name: 'Twice', lessons: ['notes'] };
  await Promise.all([newClass(teacher, settings), newClass(teacher, settings)]);
  const { classes } = await teacher.ask<Dashboard>('GET', '/instructor/classes');
  expect(classes.filter(({ name }) => name === 'Twice')).toHaveLength(1);
});

test.each([
  ['/instructor/invitation', { secret: '\0' }],
  ['/instructor/invitation/accept', { secret: '\0', password: 'correct horse battery' }],
  ['/instructor/sign-in', { email: 'a\0@example.org', password: '\0' }],
  ['/instructor/classes', { name: 'A', lessons: ['\0'] }],
  ['/attempts', { lesson: '\0', class: '\0' }],
  ['/join', { code: '\0', name: '\0' }],
  ['/learner/link/open', { secret: '\0' }],
])('NUL in the body of %s is the caller’s mistake', async (path, body) => {
  expect([400, 401, 404]).toContain((await teacher.send('POST', path, body)).status);
});
