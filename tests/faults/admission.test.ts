import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { range } from 'es-toolkit';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import type { AttemptView } from '../../apps/core/views';
import { openTerminal } from '../bench/harness/shell';
import { launchBrowser } from '../support/browser';
import { isJob } from '../../apps/lab/sandboxes/owners';
import { currentStep, type Learner, newLearner } from '../support/learner';
import { startServer, type TestServer } from '../support/server';
import { openWorkbench } from '../support/workbench';

const lessons = mkdtempSync(join(tmpdir(), 'admission-lessons-'));
const DEFAULTS = {
  TFGARDEN_CAPACITY: undefined,
  TFGARDEN_SANDBOXES_PER_ADDRESS: undefined,
  TFGARDEN_STARTS_PER_MINUTE: undefined,
};

beforeAll(() => {
  cpSync('tests/fixtures/lessons/notes', join(lessons, 'notes'), { recursive: true });
  for (const slug of ['tried', 'other', 'third'])
    cpSync('tests/fixtures/pool/tried', join(lessons, slug), { recursive: true });
});
afterAll(() => rmSync(lessons, { recursive: true }));

async function serverWith(flags: string) {
  const server = await startServer(
    ['--lessons', lessons, '--trust-proxy', 'loopback', ...flags.split(' ')],
    DEFAULTS,
  );
  onTestFinished(server.close);
  return server;
}

const learnersAt = (server: TestServer, count: number) =>
  Promise.all(range(count).map(() => newLearner(server)));
const positionIn = ({ sandbox }: AttemptView) =>
  sandbox.state === 'starting' ? sandbox.queue?.position : undefined;
const leftIn = ({ sandbox }: AttemptView) => (sandbox.state === 'ready' ? sandbox.expiresInMs : NaN);
/** Without the one in which a lesson's references may still be being made. */
async function sandboxCount(server: TestServer) {
  const labels = (await server.containers()).map(({ Labels }) => Labels);
  const own = labels.filter((label) => !isJob(label['tfgarden.owner'] ?? ''));
  return new Set(own.map((label) => label['tfgarden.sandbox'])).size;
}
const socketPath = async (server: TestServer, learner: Learner, kind: string) =>
  `${server.url}/api/v1/attempts/${(await learner.view()).id}/${kind}`;

async function shellOf(server: TestServer, learner: Learner) {
  const shell = await openTerminal(await socketPath(server, learner, 'terminal'), learner.cookie);
  onTestFinished(() => shell.close());
  return shell;
}

/** All at once, each timed from just before the first is sent. */
async function rush(learners: Learner[], addressOf: (index: number) => string) {
  const began = performance.now();
  return Promise.all(
    learners.map(async (learner, index) => {
      const reply = await learner.request(
        'POST',
        '/attempts',
        { lesson: 'notes' },
        { 'x-forwarded-for': addressOf(index) },
      );
      const body = await reply.json();
      return { learner, reply, body, ms: Math.round(performance.now() - began) };
    }),
  );
}

test('at a capacity of 10, 100 starts are each queued or refused within a second, while those inside work', async () => {
  const server = await serverWith('--capacity 10');
  const inside = await learnersAt(server, 10);
  await Promise.all(inside.map((learner) => learner.begin('notes')));
  await Promise.all(inside.map((learner) => learner.until(({ verdict, checking }) => verdict && !checking)));
  const shells = await Promise.all(inside.map((learner) => shellOf(server, learner)));
  const [strangers, school] = [await learnersAt(server, 100), await learnersAt(server, 100)];

  let rushing = true;
  const echoes: number[] = [];
  const typing = shells.map(async (shell) => {
    for (; rushing; await delay(100)) echoes.push(Math.round(1000 * (await shell.press('x'))));
    await shell.press('\x15', '\x1b[K');
  });
  await delay(2000);
  const many = await rush(strangers, (index) => `198.51.100.${index}`);
  const one = await rush(school, () => '203.0.113.1');
  rushing = false;
  await Promise.all(typing);
  const slowest = [many, one].map((replies) => Math.max(...replies.map(({ ms }) => ms)));
  console.log(
    `Slowest of 100 from 100 addresses, and from one: ${slowest} ms. Slowest of ${echoes.length} echoes: ${Math.max(...echoes)} ms.`,
  );

  expect(many.map(({ body }) => positionIn(body)).sort((a, b) => Number(a) - Number(b))).toEqual(
    range(1, 101),
  );
  const refused = one.filter(({ reply }) => !reply.ok);
  expect(refused).toHaveLength(40);
  for (const { reply, body } of refused) {
    expect([reply.status, Number(reply.headers.get('retry-after')) > 0]).toEqual([429, true]);
    expect(body.error.message).toContain('limit of 60 sandbox starts a minute');
  }
  // A newcomer waits for one of the school, not for sixty.
  const [late] = await rush(await learnersAt(server, 1), () => '203.0.113.2');
  expect(late.body.sandbox.queue).toEqual({ position: 102, length: 161 });

  const [next] = many.filter(({ body }) => positionIn(body) === 1);
  const page = new WebSocket(`${server.url}/api/v1/attempts/${next.body.id}/events`, {
    headers: { cookie: next.learner.cookie },
  });
  onTestFinished(() => page.terminate());
  await Promise.all(shells.map((shell) => shell.run('echo please > note.txt')));
  await Promise.all(inside.map((learner) => learner.until((view) => currentStep(view) === 'second')));
  expect(await sandboxCount(server)).toBe(10);
  await inside[0].act('end');
  await next.learner.begin('notes');
  expect(await sandboxCount(server)).toBe(10);
  expect(Math.max(...slowest, ...echoes)).toBeLessThan(1000);
});

test('on a full host everyone gets a trial, and a rewind and a kill of the server keep the places', async () => {
  const server = await serverWith('--capacity 3');
  const [early, late, ...inside] = await learnersAt(server, 5);
  await Promise.all(inside.map((learner) => learner.begin('tried')));
  await early.click('tried');
  await late.click('tried');
  await Promise.all(inside.map((learner) => learner.run('touch ready').then(() => learner.act('check'))));
  expect(
    (await Promise.all(inside.map((learner) => learner.view()))).map(({ finished }) => finished),
  ).toEqual([true, true, true]);
  expect(positionIn(await inside[0].act('rewind', { step: 'ready' }))).toBeUndefined();
  await inside[0].ready();
  expect([positionIn(await early.view()), positionIn(await late.view())]).toEqual([1, 2]);

  await server.restart('SIGKILL');
  await Promise.all(inside.map((learner) => learner.ready()));
  expect([positionIn(await early.view()), positionIn(await late.view())]).toEqual([1, 2]);
  expect((await inside[1].request('DELETE', '/learner')).status).toBe(200);
  await early.ready();
  expect(positionIn(await inside[2].act('end').then(() => inside[2].act('rewind', { step: 'ready' })))).toBe(
    1,
  );
  await late.ready();

  await server.restart('SIGINT');
  expect([(await inside[2].view()).sandbox.state, await sandboxCount(server)]).toEqual(['paused', 0]);
});

test('one learner’s third lesson pauses the least recently used, whose work comes back', async () => {
  const server = await serverWith('--sandboxes-per-learner 2');
  const learner = await newLearner(server);
  const { id: used } = await learner.begin('tried');
  const { id: unused } = await learner.begin('other');
  await learner.run('echo mine > draft');
  await learner.request('POST', `/attempts/${used}/extend`);
  expect((await learner.begin('third')).notice).toContain('saved and paused');
  const paused = await (await learner.request('GET', `/attempts/${unused}?lang=fr`)).json();
  expect(paused.sandbox).toEqual({ state: 'paused', reason: expect.stringContaining('une autre leçon') });
  const stale = await Promise.all(
    ['undo', 'go-back', 'rewind'].map((action) =>
      learner.request('POST', `/attempts/${unused}/${action}`, {
        step: action === 'undo' ? 'ready' : 'none',
      }),
    ),
  );
  expect(stale.map(({ status }) => status)).toEqual([409, 409, 400]);
  expect((await (await learner.request('GET', `/attempts/${used}`)).json()).sandbox.state).toBe('ready');
  expect(await sandboxCount(server)).toBe(2);
  await learner.begin('other');
  expect([await learner.run('cat draft'), await sandboxCount(server)]).toEqual(['mine\n', 2]);
});

test('rounds past the rate are merged, and the last is run; sockets are bounded', async () => {
  const server = await serverWith('--rounds-per-minute 12 --log-format json');
  const learner = await newLearner(server);
  await learner.begin('notes');
  const shell = await shellOf(server, learner);
  const began = performance.now();
  for (let count = 0; count < 40; count += 1) await shell.run(`echo ${count} > note.txt; sleep 0.4`);
  await shell.run('echo please > note.txt');
  await learner.until((view) => currentStep(view) === 'second');
  const rounds = server.log().match(/"event":"round"/g)?.length;
  expect(rounds).toBeLessThanOrEqual(11 + (performance.now() - began) / 5000);
  expect(server.log()).toContain('round-delayed');

  const path = await socketPath(server, learner, 'events');
  const open = () => new WebSocket(path, { headers: { cookie: learner.cookie } });
  const sockets = range(23).map(open);
  await Promise.all(sockets.map((socket) => once(socket, 'open')));
  await expect(once(open(), 'open')).rejects.toThrow('429');
  for (const socket of sockets) socket.terminate();
});

test('only a person keeps a sandbox from expiring', async () => {
  const server = await serverWith('--idle-minutes 0.25');
  const learner = await newLearner(server);
  const { id } = await learner.begin('tried');
  const shell = await shellOf(server, learner);
  await delay(3000);
  await shell.press(
    `while sleep 0.5; do date > now; printf '\\e]133;C\\a\\e[6n\\e]133;D;0\\a'; done\r`,
    '133;D;0\x07',
  );
  const lefts = [leftIn(await learner.view())];
  expect(lefts[0]).toBeGreaterThan(12_000);
  while (Math.min(...lefts) > 2000) {
    await shell.press('\x1b[24;1R\x1b[?1;2c\x1b[I', '');
    for (const read of ['editor/tree', 'diagnostics'])
      await learner.request('GET', `/attempts/${id}/${read}`);
    await learner.request('POST', `/attempts/${id}/graph`, {});
    await learner.request('POST', `/attempts/${id}/reply`, {});
    await shellOf(server, learner).then((another) => another.close());
    const left = leftIn(await learner.view());
    if (Number.isNaN(left)) break;
    expect(left).toBeLessThan(Math.min(...lefts));
    lefts.push(left);
  }
  expect(lefts.length).toBeGreaterThan(1);
  expect((await learner.until(({ sandbox }) => sandbox.state === 'expired')).sandbox).toEqual({
    state: 'expired',
  });
});

test('the page shows the queue and a way out, and warns of the end of a life, which saves the work', async () => {
  const [server, browser] = await Promise.all([
    serverWith('--capacity 1 --life-minutes 0.6'),
    launchBrowser(),
  ]);
  onTestFinished(() => browser.close());
  const page = await (await browser.newContext({ viewport: { width: 1400, height: 850 } })).newPage();
  page.setDefaultTimeout(90_000);
  await page.goto(`${server.url}/lessons/tried`);
  const inside = await openWorkbench(browser, server.url, 'tried');
  await inside.run('echo mine > draft');
  await inside.page.getByRole('alert').filter({ hasText: 'longest time that one may run' }).waitFor();
  expect(await inside.button('Keep it running').count()).toBe(0);

  const ahead = await newLearner(server);
  await ahead.click('tried');
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
  await press('Start the sandbox');
  await page.getByText('1 ahead of you').waitFor();
  await ahead.act('end');
  await page.getByText('You are next').waitFor();
  await press('Leave the queue');
  await page.getByRole('heading', { name: 'You left the queue' }).waitFor();
  await press('Resume');

  await inside.sandboxIs('expired');
  await inside.page.getByText('reached the longest time').waitFor();
  await page.locator('[data-sandbox=ready]').waitFor();
  await inside.button('Resume').click();
  await inside.page.getByText('You are next').waitFor();
  await page.evaluate(() =>
    fetch(`/api/v1${location.pathname}/end`, { method: 'POST' }).then(({ ok }) => ok),
  );
  await inside.shows(/\$$/);
  expect(await inside.run('cat draft')).toContain('mine');
});
