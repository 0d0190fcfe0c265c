import { Hono } from 'hono';
import { expect, test } from 'vitest';
import { outages } from '../host/outages';
import { troubleOf } from '../upkeep/health';
import type { Env } from './routing';
import type { Site } from './site';
import { healthRoutes } from './health';

test('readiness names what is in the way, and liveness does not care', async () => {
  const pool = { ready: 1, size: 2 };
  const stopping = new AbortController();
  let preparing: string | undefined = 'Building';
  let shortage: 'low-disk' | undefined = undefined;
  const around = { preparing: () => preparing, lab: Promise.resolve({ pool: { status: pool } }) };
  const app = new Hono<Env>();
  healthRoutes(app, {
    ...around,
    trouble: () => troubleOf(stopping.signal, shortage),
  } as unknown as Site);
  const env = { incoming: {} };
  const replies = async () => {
    expect((await app.request('/healthz', {}, env)).status).toBe(200);
    const plain = await app.request('/readyz', {}, env);
    const json = await app.request('/readyz', { headers: { accept: 'application/json' } }, env);
    expect(json.status).toBe(plain.status);
    return [plain.status, await plain.text(), await json.json()];
  };
  const unready = (text: string, cause: string) => [503, `${text}\n`, { ready: false, pool, cause }];

  expect(await replies()).toEqual([503, 'Building\n', { ready: false }]);
  preparing = undefined;
  outages.failed('engine', 'connect ECONNREFUSED /secret/path');
  expect(await replies()).toEqual(unready('The Docker engine does not answer', 'engine'));
  outages.failed('database', 'connect ECONNREFUSED 10.0.0.5');
  expect(await replies()).toEqual(unready('The database does not answer', 'database'));
  outages.answered('engine');
  outages.answered('database');
  expect(await replies()).toEqual([200, 'ok\n', { ready: true, pool }]);
  shortage = 'low-disk';
  expect(await replies()).toEqual(unready('The disk is nearly full', 'disk'));
  stopping.abort();
  expect(await replies()).toEqual(unready('The server is stopping', 'stopping'));
});
