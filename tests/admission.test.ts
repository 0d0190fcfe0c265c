import { afterAll, beforeAll, expect, test } from 'vitest';
import { newLearner, PATIENT } from './support/learner';
import { startServer, type TestServer } from './support/server';

let server: TestServer;
beforeAll(async () => {
  server = await startServer([
    '--lessons',
    'tests/fixtures/pool',
    '--capacity',
    '1',
    '--sandboxes-per-address',
    '2',
  ]);
});
afterAll(() => server?.close());

test('a double click takes one place, the next learner queues for it, and one more is refused', async () => {
  const [first, second, third] = await Promise.all([1, 2, 3].map(() => newLearner(server)));
  for (const path of ['/', '/lessons/tried'])
    await fetch(server.url + path, { headers: { cookie: first.cookie } });
  expect(await (await first.request('GET', '/progress')).json()).toEqual({});

  const clicks = await Promise.all([true, true, false].map((fresh) => first.click('tried', fresh)));
  expect(new Set(clicks.map(({ id }) => id)).size).toBe(1);
  expect((await second.click('tried')).sandbox).toMatchObject({ state: 'starting', queue: { position: 1 } });
  const refused = await third.request('POST', '/attempts', { lesson: 'tried' });
  expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '60']);
  expect((await refused.json()).error.message).toContain('limit of 2 sandboxes');

  await first.ready();
  // The lesson's references are made in a sandbox of their own, which then goes.
  await expect.poll(server.containers, PATIENT).toHaveLength(3);
  await first.act('end');
  await second.ready();
  expect((await first.act('resume')).sandbox).toMatchObject({ queue: { position: 1 } });
  expect((await first.act('end')).sandbox.state).toBe('ended');
  await expect.poll(server.containers, PATIENT).toHaveLength(3);
});
