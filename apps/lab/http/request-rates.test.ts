import { setTimeout as delay } from 'node:timers/promises';
import { Hono } from 'hono';
import { expect, test } from 'vitest';
import { errorReply } from './errors';
import { callerOf, type Env, findRoute } from './routing';
import { requestRates } from './request-rates';

function site(handle = async () => {}) {
  const withinRates = requestRates();
  const app = new Hono<Env>().all('*', (context) => {
    const { incoming } = context.env;
    const found = findRoute(context.req.method, new URL(context.req.url).pathname);
    if (!found) return context.notFound();
    const caller = { ...callerOf(incoming), learner: String(incoming.headers.cookie) };
    return withinRates(found.route, caller, async () => (await handle(), context.text('')));
  });
  app.onError((error) => {
    const { status, body, headers } = errorReply(error, () => {}, ['fr']);
    return Response.json(body, { status, headers });
  });
  return (method: string, path: string, learner = 'a', remoteAddress = '192.0.2.1') =>
    app.request(
      `/api/v1${path}`,
      { method },
      {
        incoming: {
          headers: { cookie: `tfgarden_learner=${learner.repeat(43)}` },
          socket: { remoteAddress },
        },
      },
    );
}

test.each([
  ['GET', '/attempts/1/download', 12],
  ['HEAD', '/attempts/1/editor/file', 300],
  ['GET', '/attempts/1/debrief/reference', 30],
  ['POST', '/attempts/1/solution/changes', 30],
  ['POST', '/attempts/1/graph', 240],
  ['GET', '/attempts/1/comparison', 240],
  ['POST', '/attempts/1/editor/save', 120],
  ['POST', '/attempts/1/check', 240],
])('%s %s is refused after %d, for that learner alone', async (method, path, limit) => {
  const ask = site();
  for (let count = 0; count < limit; count += 1) expect((await ask(method, path)).status).toBe(200);
  const refused = await ask(method, path);
  expect([refused.status, Number(refused.headers.get('retry-after')) > 0]).toEqual([429, true]);
  if (method !== 'HEAD') expect((await refused.json()).error.message).toContain(`la limite de ${limit} `);
  expect((await ask(method, path, 'b')).status).toBe(200);
  expect((await ask('GET', '/attempts/1')).status).toBe(200);
});

test('a new cookie buys no more searches', async () => {
  const ask = site();
  for (let count = 0; count < 1200; count += 1) await ask('POST', '/search');
  expect((await ask('POST', '/search', 'b')).status).toBe(429);
  expect((await ask('POST', '/search', 'b', '192.0.2.2')).status).toBe(200);
});

test('new cookies buy no more downloads', async () => {
  const ask = site();
  for (const learner of 'abcdefghijklmno')
    for (let count = 0; count < 12; count += 1) await ask('GET', '/attempts/1/download', learner);
  expect((await ask('GET', '/attempts/1/download', 'z')).status).toBe(429);
  expect((await ask('GET', '/attempts/1/download', 'z', '192.0.2.2')).status).toBe(200);
});

test('three of a learner’s file reads run at once, and the rest wait', async () => {
  const running = { now: 0, most: 0 };
  const ask = site(async () => {
    running.most = Math.max(running.most, (running.now += 1));
    await delay(20);
    running.now -= 1;
  });
  const replies = await Promise.all(Array.from({ length: 9 }, () => ask('GET', '/attempts/1/editor/tree')));
  expect([running.most, replies.every(({ ok }) => ok)]).toEqual([3, true]);
});
