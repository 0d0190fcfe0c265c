import { get, type IncomingMessage, type ServerResponse } from 'node:http';
import { connect } from 'node:net';
import { Hono } from 'hono';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Browsers } from '../learners/browsers';
import type { LearnerStore } from '../store/learner-store';
import { listen } from './server';
import type { Site } from './site';

const seen = vi.hoisted(() => ({ arrived: 0, drawing: [] as ServerResponse[] }));
const FLOODER = '192.0.2.1';

vi.mock('./headers', () => ({ protectAnswer: () => void (seen.arrived += 1) }));
vi.mock('./api', () => ({ createApi: () => new Hono().all('*', (context) => context.json({})) }));
vi.mock('./handlers', () => ({ handlersOf: () => ({}) }));
vi.mock('./sockets', () => ({ createSockets: () => ({ close() {} }) }));
vi.mock('../operations/log');
vi.mock('./pages', () => ({
  isAsset: (url: string) => url.startsWith('/_next/'),
  openPages: async () => (request: IncomingMessage, response: ServerResponse) =>
    request.url === '/slow' ? seen.drawing.push(response) : response.end(),
}));

/** Time stands still, so a page that is not answered keeps its turn. */
async function site() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  Object.assign(seen, { arrived: 0, drawing: [] });
  const standings = async (all: string[]) => all.map((learner) => ({ learner }));
  const browsers = new Browsers({ standings } as unknown as LearnerStore);
  const served = { browsers, limits: {}, trustProxy: ['loopback'] } as unknown as Site;
  const { port, close } = await listen(served, '127.0.0.1', 0);
  onTestFinished(() => close().then(() => void vi.useRealTimers()));
  const ask = (path: string, address: string, learner?: string) =>
    new Promise<IncomingMessage>((resolve, reject) => {
      const cookie = learner ? `tfgarden_learner=${learner.repeat(43)}` : '';
      const headers = { 'x-forwarded-for': address, cookie, 'accept-language': 'fr' };
      get({ host: '127.0.0.1', port, path, headers, agent: false }, resolve).on('error', reject);
    });
  const flood = async (count: number, cookie = '') => {
    const socket = connect(port, '127.0.0.1').on('error', () => undefined);
    const expected = seen.arrived + count;
    const request = `GET /slow HTTP/1.1\r\nHost: a\r\nX-Forwarded-For: ${FLOODER}\r\nCookie: ${cookie}\r\n\r\n`;
    socket.write(request.repeat(count));
    while (seen.arrived < expected) await new Promise(setImmediate);
    return socket;
  };
  return { ask, flood };
}

test('a flood of page views gets two at once, and holds up neither other addresses nor learners at its own', async () => {
  const { ask, flood } = await site();
  await ask('/api/v1/attempts', FLOODER, 'a');
  await flood(2000);
  expect(seen.drawing.length).toBe(2);
  expect((await ask('/', '192.0.2.2')).statusCode).toBe(200);
  expect((await ask('/', FLOODER, 'a')).statusCode).toBe(200);
  expect((await ask('/api/v1/join/preview', FLOODER, 'b')).statusCode).toBe(200);
  const refused = await ask('/', FLOODER, 'b');
  expect([refused.statusCode, refused.headers['retry-after']]).toEqual([429, '5']);
  expect((await refused.toArray()).join('')).toContain('Trop de requêtes');
});

test('hanging up buys no more turns, and what was left waiting is not drawn', async () => {
  const { ask, flood } = await site();
  for (let round = 0; round < 5; round += 1) (await flood(2)).destroy();
  await ask('/', '192.0.2.2');
  expect(seen.drawing.length).toBe(2);
  await vi.advanceTimersByTimeAsync(500);
  expect((await ask('/', FLOODER)).statusCode).toBe(200);
  expect(seen.drawing.length).toBe(2);
});

test('a learner who floods takes turns with a classmate', async () => {
  const { ask, flood } = await site();
  for (const learner of 'ab') await ask('/api/v1/attempts', FLOODER, learner);
  await flood(200, `tfgarden_learner=${'a'.repeat(43)}`);
  expect(seen.drawing.length).toBe(2);
  expect((await ask('/', FLOODER, 'a')).statusCode).toBe(429);
  const arrived = seen.arrived;
  const classmate = ask('/', FLOODER, 'b');
  while (seen.arrived === arrived) await new Promise(setImmediate);
  await vi.advanceTimersByTimeAsync(1000);
  expect((await classmate).statusCode).toBe(200);
  expect(seen.drawing.length).toBeLessThan(10);
});

test('a class of 200 behind one address is served whole', async () => {
  const { ask } = await site();
  const answers = await Promise.all(Array.from({ length: 200 }, () => ask('/', FLOODER)));
  expect(answers.filter(({ statusCode }) => statusCode === 200)).toHaveLength(200);
});
