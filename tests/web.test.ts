/** The server as the public meets it: behind a proxy, with a JSON log and metrics. One sandbox serves every test. */
import { once } from 'node:events';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from './support/browser';
import { currentStep, type Learner, newLearner, PATIENT } from './support/learner';
import { routeTable } from './support/routes';
import { startServer, type TestServer } from './support/server';

const PUBLIC = 'https://garden.example.org';
const FOREIGN = 'https://elsewhere.example';
const NOBODYS = '00000000-0000-4000-8000-000000000000';

/** A new route must be an attempt's, or be added here by someone who has thought about who may call it. */
const ANYONES = [
  'GET /',
  'GET /articles/:name',
  'GET /lessons/:slug',
  'GET /join',
  'GET /join/:code',
  'GET /healthz',
  'GET /readyz',
  'GET /api/v1/lessons',
  'GET /api/v1/lessons/:slug',
  'GET /api/v1/lessons/:slug/pictures/:picture',
  'POST /api/v1/search',
  'POST /api/v1/join/preview',
  'SOCKET /api/v1/preview',
];
/** These take no id, and work on whoever holds the cookie. */
const THE_CALLERS = [
  'GET /your-data',
  'GET /api/v1/progress',
  'POST /api/v1/attempts',
  'POST /api/v1/join',
  'GET /api/v1/classes',
  'GET /api/v1/learner',
  'DELETE /api/v1/learner',
  'POST /api/v1/learner/link',
  'DELETE /api/v1/learner/link',
  'POST /api/v1/learner/link/preview',
  'POST /api/v1/learner/link/open',
];
const ROUTES = routeTable();
const AN_ATTEMPTS = ROUTES.filter((route) => route.includes('/attempts/:id'));
/** The tests of classes and of accounts try each of these as the wrong people. */
const A_CLASSES = ROUTES.filter((route) => /\/instructor|\/classes\/:class/.test(route));
const API = ROUTES.filter((route) => route.includes(' /api/'));
const PAGES = ROUTES.filter((route) => !/ \/(api\/|healthz|readyz)/.test(route));

let server: TestServer;
let owner: Learner;
let id: string;

beforeAll(async () => {
  process.env.TFGARDEN_IDLE_MINUTE = '5';
  server = await startServer([
    ...['--lessons', 'tests/fixtures/lessons', '--url', PUBLIC, '--trust-proxy', 'loopback'],
    ...['--log-format', 'json', '--metrics-port', '0'],
  ]);
  owner = await newLearner(server);
  ({ id } = await owner.begin('notes'));
});
afterAll(() => server?.close());

const HANDSHAKE = {
  connection: 'Upgrade',
  upgrade: 'websocket',
  'sec-websocket-version': '13',
  'sec-websocket-key': Buffer.alloc(16).toString('base64'),
};

async function call(route: string, headers: Record<string, string> = {}, attempt = id) {
  const [method = '', pattern = ''] = route.split(' ');
  const path = pattern.replace(':id', attempt).replace(':slug', 'notes').replace(/:\w+/g, 'x');
  const options = method === 'SOCKET' ? { headers: { ...HANDSHAKE, ...headers } } : { method, headers };
  const request = httpRequest(server.url + path, { ...options, agent: false });
  request.end(method === 'POST' ? '{"step":"first"}' : undefined);
  const [response] = (await Promise.race([once(request, 'response'), once(request, 'upgrade')])) as [
    IncomingMessage,
  ];
  const body = response.statusCode === 101 ? '' : await text(response);
  response.socket?.destroy();
  return { status: response.statusCode, headers: response.headers, body };
}

/** What Next's router fetches in place of a whole page. */
async function pageData(route: string, cookie: string) {
  const url = server.url + route.replace('GET ', '').replace(':id', id);
  return (await fetch(url, { headers: { rsc: '1', cookie } })).text();
}

const logged = (): Record<string, unknown>[] =>
  server
    .log()
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));

async function scrape() {
  const port = logged().find(({ event }) => event === 'metrics.listening')?.port;
  const lines = (await (await fetch(`http://127.0.0.1:${port}/metrics`)).text()).split('\n');
  return Object.fromEntries(
    lines
      .filter((line) => /^\w/.test(line))
      .map((line) => [line.replace(/ \S+$/, ''), Number(line.split(' ').pop())]),
  );
}

describe('every route', () => {
  test('is an attempt’s, a class’s, the caller’s or anyone’s', () => {
    expect([...AN_ATTEMPTS, ...A_CLASSES, ...THE_CALLERS, ...ANYONES].sort()).toEqual([...ROUTES].sort());
  });

  test.each(AN_ATTEMPTS)('%s is to a stranger as if there were no such attempt', async (route) => {
    const { cookie } = await newLearner(server);
    for (const headers of [{ cookie }, {}, { cookie: 'tfgarden_learner=x' }] as Record<string, string>[]) {
      const { status, body } = await call(route, headers);
      expect(status).toBe(404);
      if (PAGES.includes(route)) expect(body).not.toContain('Take notes');
      else expect(body).toBe((await call(route, { cookie: owner.cookie }, NOBODYS)).body);
      if (API.includes(route)) expect(body).toContain('no such attempt');
    }
  });

  test.each(PAGES.filter((route) => AN_ATTEMPTS.includes(route)))('%s hides its data too', async (route) => {
    expect(await pageData(route, '')).not.toContain('Take notes');
  });

  test('of the caller’s leaves everyone else alone', async () => {
    const { cookie } = await newLearner(server);
    for (const route of THE_CALLERS) expect((await call(route, { cookie })).body, route).not.toContain(id);
    expect((await call('GET /api/v1/learner', { cookie: owner.cookie })).body).toContain(id);
  });

  test.each(API)('%s refuses a page of another site, even with the owner’s cookie', async (route) => {
    for (const origin of [FOREIGN, 'null', `${PUBLIC}.elsewhere.example`]) {
      const forwarded = { 'x-forwarded-host': 'elsewhere.example', 'x-forwarded-proto': 'https' };
      const { status, headers } = await call(route, { cookie: owner.cookie, origin, ...forwarded });
      expect(status).toBe(403);
      expect(Object.keys(headers).join()).not.toMatch(/set-cookie|access-control/);
    }
  });

  test.each(PAGES)('%s cannot be posted to', async (route) => {
    const { status } = await call(route.replace('GET', 'POST'), { cookie: owner.cookie, origin: FOREIGN });
    expect(status).toBe(405);
  });

  test.each(API.filter((route) => /^(POST|DELETE)/.test(route)))(
    '%s refuses a large body unread',
    async (route) => {
      const { status } = await call(route, { cookie: owner.cookie, 'content-length': String(8 * 2 ** 20) });
      expect(status).toBe(413);
    },
  );

  test('still opens to the owner, whose attempt none of that has changed', async () => {
    const own = { cookie: owner.cookie, origin: PUBLIC };
    expect((await call('GET /attempts/:id', own)).body).toContain('Take notes');
    expect(await pageData('GET /attempts/:id', owner.cookie)).toContain('Take notes');
    for (const route of AN_ATTEMPTS.filter((route) => route.startsWith('SOCKET')))
      expect((await call(route, own)).status).toBe(101);
    const view = await owner.view();
    expect([view.sandbox.state, currentStep(view)]).toEqual(['ready', 'first']);
    expect(JSON.stringify(view)).not.toContain('secret hint');
  });
});

describe('headers', () => {
  test.each([...PAGES, 'GET /no-such-page'])(
    '%s gives each script a nonce of that answer’s',
    async (route) => {
      const chosen = { 'content-security-policy': "script-src 'nonce-mine'", 'x-tfgarden-nonce': 'mine' };
      const nonces = [];
      for (const { headers, body } of [
        await call(route, chosen),
        await call(route, { cookie: owner.cookie }),
      ]) {
        const policy = String(headers['content-security-policy']);
        const [, nonce] = /script-src 'nonce-([^']{24})' 'strict-dynamic';/.exec(policy) ?? [];
        expect(nonce).toBeDefined();
        for (const tag of body.match(/<script[^>]*>/g) ?? []) expect(tag).toContain(`nonce="${nonce}"`);
        nonces.push(nonce);
      }
      expect(nonces[0]).not.toBe(nonces[1]);
    },
  );

  test.each(['GET /', 'GET /api/v1/lessons', 'GET /api/v1/nothing', 'GET /_next/static/nothing.js'])(
    '%s cannot be framed, sniffed or fetched over plain HTTP again',
    async (route) => {
      expect((await call(route)).headers).toMatchObject({
        'content-security-policy': expect.stringMatching(/^default-src 'none';.* frame-ancestors 'none'$/),
        'strict-transport-security': 'max-age=31536000',
        'x-content-type-options': 'nosniff',
        'referrer-policy': 'same-origin',
        'cross-origin-resource-policy': 'same-origin',
      });
    },
  );

  test('the cookie is out of reach of scripts, other sites, plain HTTP and shared caches', async () => {
    const { headers } = await call('GET /', { host: new URL(PUBLIC).host, 'sec-fetch-site': 'none' });
    expect(headers['set-cookie']?.join()).toMatch(
      /^__Host-tfgarden_learner=.*; HttpOnly; Secure; SameSite=Lax$/,
    );
    expect(headers['cache-control']).toContain('no-store');
  });
});

const TYPED = 'typed-at-the-prompt';

test('in Chromium the workbench breaks no rule, and injected script does not run', async () => {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const context = await browser.newContext({ colorScheme: 'dark' });
  context.setDefaultTimeout(PATIENT.timeout);
  const [name = '', value = ''] = owner.cookie.split('=');
  await context.addCookies([{ name, value, url: server.url }]);
  const page = await context.newPage();
  await page.goto(`${server.url}/attempts/${id}`);
  await page.locator('[data-testid=terminal][data-status=online] textarea').focus();
  await page.keyboard.type(`echo please ${TYPED} > note.txt\n`);
  await page.locator('[data-step=second][data-state=current]').waitFor();
  expect(browser.violations).toEqual([]);

  await page.evaluate(`
    document.body.insertAdjacentHTML('beforeend', '<img src="data:," onerror="window.ran = true">');
    setTimeout('window.ran = true');
    fetch('http://localhost:${new URL(server.url).port}/healthz').catch(() => {});`);
  await expect.poll(() => browser.violations.length, PATIENT).toBe(3);
  expect(browser.violations.splice(0).sort().join('\n')).toMatch(
    /connect-src.*\n.*eval.*\n.*script-src-attr/,
  );
  expect(await page.evaluate('window.ran')).toBeUndefined();
});

test('metrics have a port of their own, and labels that no visitor can add to', async () => {
  expect((await call('GET /metrics')).status).toBe(404);
  await call('PATCH /api/v1/made-up');
  const metrics = await scrape();
  expect(metrics).toMatchObject({
    tfgarden_ready: 1,
    tfgarden_sandboxes: 1,
    tfgarden_places_used: 1,
    tfgarden_queue_waiting: 0,
    tfgarden_pool_ready: 0,
    tfgarden_start_duration_seconds_count: 1,
    'tfgarden_rounds_total{verdict="pass"}': 1,
    'tfgarden_http_requests_total{method="other",route="other",status="404"}': 1,
  });
  for (const name of [
    'process_resident_memory_bytes',
    'tfgarden_disk_free_bytes',
    'tfgarden_refusals_total{reason="forbidden-origin"}',
  ])
    expect(metrics[name], name).toBeGreaterThan(0);
  if (process.platform === 'linux') expect(metrics.process_open_fds).toBeGreaterThan(0);
  expect(Object.keys(metrics).join()).not.toMatch(new RegExp(`${id}|made-up|no-such-page|notes`));
});

test('the log is JSON that follows an attempt, and holds nothing that a learner sent', async () => {
  const json = async (path: string, body?: object) => (await owner.request('POST', path, body)).json();
  const { secret } = (await json('/learner/link')) as { secret: string };
  await json('/learner/link/preview', { secret });
  await json(`/attempts/${id}/editor/save`, { path: 'in-a-name.tf', text: 'in-a-file', base: null });
  await json(`/attempts/${id}/reply`, { question: 'colour', reply: 'in-a-reply' });
  await json('/search', { text: 'in-a-search' });
  for (const path of [
    '/in-a-path?in-a-query',
    '/lessons/in-a-%E0',
    '/api/v1/lessons/in-a-%E0',
    '/_next/image?url=/in-a-url',
  ])
    expect((await call(`GET ${path}`)).status, path).toBeLessThan(500);
  await call('GET /', { rsc: '1', 'next-router-state-tree': 'in-a-header', 'next-action': 'in-a-header' });
  await owner.request('GET', `/attempts/${id}/editor/file?path=in-a-name.tf`);
  await server.stop('SIGTERM');

  const lines = logged();
  for (const line of lines) expect(Object.keys(line).slice(0, 3)).toEqual(['level', 'time', 'event']);
  for (const wanted of [
    { level: 'warn', event: 'settings.warning', msg: expect.stringContaining('mean TFGARDEN_IDLE_MINUTES?') },
    { event: 'server.ready' },
    { event: 'attempt.ready', attempt: id, lesson: 'notes', ms: expect.any(Number) },
    { event: 'round', attempt: id, step: 'first', verdict: 'pass' },
    { event: 'attempt.step', attempt: id, from: 'first', to: 'second' },
    { event: 'request', route: '/api/v1/attempts/:id/editor/save', status: 200, attempt: id },
    { event: 'request', route: '/api/v1/attempts/:id/terminal', status: 101 },
    { event: 'request', route: '/attempts/[id]', status: 404 },
    { event: 'request', status: 403, code: 'forbidden-origin' },
    { event: 'attempt.paused', attempt: id },
  ])
    expect(lines).toContainEqual(expect.objectContaining(wanted));
  for (const sent of [owner.cookie.split('=')[1], secret, TYPED, 'in-a-'])
    expect(server.log()).not.toContain(sent);
});
