/** Who stays in after a deletion, a revoked link or a sign-out, and which cookie counts under HTTPS. */
import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { json } from 'node:stream/consumers';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import type { Board } from '../apps/core/classes/board';
import type { AttemptView } from '../apps/core/views';
import type { YourData } from '../apps/core/your-data';
import { openDatabase } from '../apps/lab/store/database';
import { launchBrowser } from './support/browser';
import { Caller, newClass, newInstructor, PASSWORD } from './support/instructor';
import { PATIENT } from './support/learner';
import { startServer, type TestServer } from './support/server';
import { newPage } from './support/workbench';

const ARGS = ['--lessons', 'tests/fixtures/lessons'];
const TEACHER = 'teacher@example.org';

let server: TestServer;
let browser: Browser;
let teacher: Caller;

beforeAll(async () => {
  [server, browser] = await Promise.all([startServer(ARGS), launchBrowser()]);
  teacher = await newInstructor(server.url, server.installation.dataDir, TEACHER);
});
afterAll(() => Promise.all([browser.close(), server.close()]));

const makeLink = (caller: Caller) => caller.ask<{ secret: string }>('POST', '/learner/link');
const hasLink = async (caller: Caller) => 'linkMadeAt' in (await caller.ask<YourData>('GET', '/learner'));
const begin = (caller: Caller, body = {}) =>
  caller.ask<AttemptView>('POST', '/attempts', { lesson: 'notes', ...body });

async function linkedTo(owner: Caller) {
  const guest = new Caller(server.url);
  await guest.ask('POST', '/learner/link/open', await makeLink(owner));
  return guest;
}

async function linkedPage(owner: Caller) {
  const page = await newPage(browser);
  onTestFinished(() => page.context().close());
  await page.request.post(`${server.url}/api/v1/learner/link/open`, { data: await makeLink(owner) });
  return page;
}

/** Whether the server still answers on it. */
function isOpen(socket: WebSocket) {
  if (socket.readyState !== WebSocket.OPEN) return false;
  socket.ping();
  return new Promise((resolve) => socket.on('pong', () => resolve(true)).on('close', () => resolve(false)));
}

async function leaveUnsaved(page: Page, id: string) {
  await page.goto(`${server.url}/attempts/${id}`);
  await page.locator('[data-testid=terminal][data-status=online]').waitFor();
  await page.getByRole('button', { name: /^Editor/ }).click();
  await page.getByRole('treeitem', { name: 'README.txt' }).click();
  await page.locator('.cm-content:visible').click();
  await page.keyboard.type('private');
  expect(await page.evaluate('JSON.stringify(localStorage)')).toContain('private');
}

const keysOf = (page: Page) => page.evaluate('Object.keys(localStorage)');
const cookieOf = async (page: Page) =>
  (await page.context().cookies()).find(({ name }) => name === 'tfgarden_learner')?.value;

describe('a private link', () => {
  const owner = () => (shared ??= new Caller(server.url));
  let shared: Caller | undefined;

  test.each(['DELETE', 'POST'])('after %s lets nobody stay who has used it', async (method) => {
    const { id } = await begin(owner());
    const guest = await linkedTo(owner());
    const [own, theirs] = await Promise.all(
      [owner(), guest].map(async (caller) => (await caller.follow(`/attempts/${id}/events`)).socket),
    );
    const before = { owner: owner().cookie, guest: guest.cookie };
    await owner().ask(method, '/learner/link');

    expect([await isOpen(own as WebSocket), await isOpen(theirs as WebSocket)]).toEqual([true, false]);
    own?.close();
    const statusWith = async (cookie: string) =>
      (await fetch(`${server.url}/api/v1/attempts/${id}`, { headers: { cookie } })).status;
    expect([await statusWith(before.owner), await statusWith(before.guest)]).toEqual([200, 404]);
  });

  test('that a linked browser revokes leaves in that one and the first', async () => {
    const { id } = await begin(owner());
    const guest = await linkedTo(owner());
    await guest.ask('DELETE', '/learner/link');
    for (const caller of [owner(), guest]) await caller.ask('GET', `/attempts/${id}`);
  });

  test('that is revoked sends away an open workbench, with its unsaved text', async () => {
    const page = await linkedPage(owner());
    await leaveUnsaved(page, (await begin(owner())).id);
    await owner().ask('DELETE', '/learner/link');
    await page.getByText('This browser no longer shares that progress').waitFor();
    expect(await keysOf(page)).toEqual([]);
  });
});

describe('deleting all data', () => {
  test.each(['first', 'linked'])('in the %s browser parts the two', async (where) => {
    const first = new Caller(server.url);
    await first.ask('GET', '/learner');
    const linked = await linkedTo(first);
    const third = await linkedTo(linked);
    const [deleter, other] = where === 'first' ? [first, linked] : [linked, first];
    const before = other.cookie;
    await deleter.ask('DELETE', '/learner');
    await makeLink(other);
    expect([await hasLink(other), await hasLink(third)]).toEqual([true, false]);
    expect(other.cookie).not.toContain(before);
  });

  test('clears a linked browser that was closed, when it next comes', async () => {
    const owner = new Caller(server.url);
    const { id } = await begin(owner);
    const page = await linkedPage(owner);
    await leaveUnsaved(page, id);
    await page.evaluate(`localStorage.setItem('tfgarden-theme', 'dark'); localStorage.unrelated = '1'`);
    const before = await cookieOf(page);
    const later = await page.context().newPage();
    await page.close();

    await owner.ask('DELETE', '/learner');
    await later.goto(server.url);
    expect(await cookieOf(later)).not.toBe(before);
    await expect.poll(() => keysOf(later), PATIENT).toEqual(['unrelated']);
  });
});

describe('in a class', () => {
  let learner: Caller;
  let taught: Awaited<ReturnType<typeof newClass>>;
  let id: string;

  beforeAll(async () => {
    taught = await newClass(teacher, { lessons: ['notes'] });
    learner = new Caller(server.url);
    await learner.ask('POST', '/join', { code: taught.code, name: 'Ada' });
    ({ id } = await begin(learner, { class: taught.id }));
  });

  test('a watch and a board end with their sign-in, and those of another sign-in stay', async () => {
    const leaving = new Caller(server.url);
    await leaving.ask('POST', '/instructor/sign-in', { email: TEACHER, password: PASSWORD });
    const watch = await leaving.follow(`${taught.path}/attempts/${id}/watch`);
    const board = await leaving.follow<Board>(`${taught.path}/board`);
    const staying = await teacher.follow<Board>(`${taught.path}/board`);
    onTestFinished(() => staying.socket.close());

    await leaving.ask('POST', '/instructor/sign-out');
    await learner.ask('POST', '/join', { code: taught.code, name: 'Grace' });
    await expect.poll(() => JSON.stringify(staying.view), PATIENT).toContain('Grace');
    expect([await isOpen(watch.socket), await isOpen(board.socket)]).toEqual([false, false]);
    expect(JSON.stringify(board.view)).not.toContain('Grace');
  });

  test('unsaved text goes with the class, and the learner’s other data stays', async () => {
    const page = await linkedPage(learner);
    await leaveUnsaved(page, id);
    await page.evaluate(`localStorage.setItem('tfgarden-theme', 'dark')`);
    await teacher.ask('DELETE', taught.path);
    await page.waitForURL(/\/join\?gone/);
    await expect.poll(() => keysOf(page), PATIENT).toEqual(['tfgarden-theme']);
  });
});

test('a page revokes a link of the first release with one request, and stays in', async () => {
  const page = await newPage(browser);
  onTestFinished(() => page.context().close());
  await page.goto(`${server.url}/your-data`);
  const send = (method: string) =>
    page.evaluate(`fetch('/api/v1/learner/link', { method: '${method}' }).then(({ status }) => status)`);
  await send('POST');
  const before = await cookieOf(page);
  await server.stop('SIGINT');
  const { client, close } = await openDatabase({ ...server.installation, onProgress: () => undefined });
  await client.privateLink.updateMany({ data: { sealed: new Uint8Array([1]) } }).finally(close);
  await server.restart();

  expect(await send('POST')).toBe(200);
  const hasLinkWith = async (token?: string) => {
    const headers = { cookie: `tfgarden_learner=${token}` };
    return 'linkMadeAt' in (await (await fetch(`${server.url}/api/v1/learner`, { headers })).json());
  };
  expect([await hasLinkWith(before), await hasLinkWith(await cookieOf(page))]).toEqual([false, true]);
});

describe('under HTTPS', () => {
  const HOST = 'garden.example.org';
  const A_BROWSERS = { 'sec-fetch-site': 'same-origin' };
  let veteran: Caller;
  let moving: Caller;

  async function call(method: string, path: string, headers: Record<string, string>, body?: object) {
    const sent = request(`${server.url}/api/v1${path}`, { method, headers: { host: HOST, ...headers } });
    const [response] = (await once(sent.end(JSON.stringify(body)), 'response')) as [IncomingMessage];
    const [set = ''] = response.headers['set-cookie'] ?? [];
    return { set, cookie: set.split(';')[0] ?? '', data: (await json(response)) as YourData };
  }
  const linkSeenBy = async (cookie: string, headers: Record<string, string> = A_BROWSERS) =>
    'linkMadeAt' in (await call('GET', '/learner', { cookie, ...headers })).data;

  beforeAll(async () => {
    veteran = new Caller(server.url);
    moving = new Caller(server.url);
    await Promise.all([veteran, moving].map(makeLink));
    await server.restart('SIGINT', [...ARGS, '--url', `https://${HOST}`]);
  });

  test('a learner from before the prefix keeps their data, under the new name', async () => {
    const cookie = `tfgarden_learner=${'A'.repeat(43)}; ${moving.cookie}`;
    const offer = await call('GET', '/learner', { cookie, ...A_BROWSERS });
    const moved = await call('GET', '/learner', { cookie: `${cookie}; ${offer.cookie}`, ...A_BROWSERS });
    expect(moved.set).toMatch(/^__Host-tfgarden_learner=[^;]+; Max-Age=\d+; Path=\/; HttpOnly; Secure;/);
    expect([await linkSeenBy(moved.cookie), await linkSeenBy(cookie)]).toEqual([true, false]);
  });

  test('such a learner is not hidden by an empty cookie that came since', async () => {
    const { cookie: empty } = await call('GET', '/learner', A_BROWSERS);
    expect(await linkSeenBy(`${veteran.cookie}; ${empty}`)).toBe(true);
  });

  test('a script is given the cookie under its plain name', async () => {
    expect((await call('GET', '/learner', {})).set).toMatch(/^tfgarden_learner=.* Secure/);
  });

  test('a cookie that another subdomain could have set does not count in a browser', async () => {
    const { cookie: unprefixed } = await call('POST', '/learner/link', {});
    const madeUp = `tfgarden_learner=${'E'.repeat(43)}`;
    for (const cookie of [madeUp, `__Host-${madeUp}`]) await call('POST', '/learner/link', { cookie });
    for (const cookie of [unprefixed, madeUp]) expect(await linkSeenBy(cookie), cookie).toBe(false);
    const { cookie: own } = await call('POST', '/learner/link', A_BROWSERS);
    const dataOf = async (cookie: string) => (await call('GET', '/learner', { cookie, ...A_BROWSERS })).data;
    expect(await dataOf(`${veteran.cookie}; ${own}`)).toEqual(await dataOf(own));
    expect(await linkSeenBy(unprefixed, { origin: `https://${HOST}` })).toBe(false);
    // Nobody can set a script's cookies for it.
    expect(await linkSeenBy(unprefixed, {})).toBe(true);
  });

  test('the instructor’s cookie has the prefix too, and counts only with it', async () => {
    const { set, cookie } = await call(
      'POST',
      '/instructor/sign-in',
      {},
      { email: TEACHER, password: PASSWORD },
    );
    expect(set).toMatch(/^__Host-tfgarden\.session_token=.*; Path=\/;.* Secure/);
    const desk = async (name: string) =>
      (await call('GET', '/instructor/classes', { cookie: cookie.replace('__Host-', name) })).data;
    expect(await desk('__Host-')).toMatchObject({ email: TEACHER });
    for (const name of ['', '__Secure-'])
      expect(await desk(name)).toMatchObject({ error: { code: 'signed-out' } });
  });
});
