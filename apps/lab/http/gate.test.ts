import { EventEmitter } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { browserOf } from '../learners/tokens';
import type { Replica } from '../replicas/replica';
import type { AttemptStore } from '../store/attempt-store';
import { Gate } from './gate';

const tokenOf = (visitor: number) => String(visitor).padStart(43, '0');
const RETURNING = 9999;

test.each([
  ['POST', '/api/v1/attempts', 60],
  ['DELETE', '/api/v1/learner', 300],
])('a flood of %s %s with new cookies writes only %d assignments', async (method, url, limit) => {
  const written = new Set<string>();
  const assignments = {
    holds: (key: string) => written.has(key),
    locate: async (key: string) => (written.add(key), { done() {} }),
  };
  const attempts = async (learner: string) => (learner === browserOf(tokenOf(RETURNING)) ? [{}] : []);
  const gate = new Gate(
    { assignments, secret: { isPeerToken: () => false } } as unknown as Replica,
    { learners: { attempts } } as unknown as AttemptStore,
  );
  const ask = (visitor: number, remoteAddress = '192.0.2.1') => {
    const headers = { cookie: `tfgarden_learner=${tokenOf(visitor)}` };
    const body = Readable.from([Buffer.from('{}')]);
    const request = Object.assign(body, { method, url, headers, socket: { remoteAddress } });
    return gate.request(request as unknown as IncomingMessage, new EventEmitter() as ServerResponse);
  };
  for (let visitor = 0; visitor < 400; visitor += 1) await ask(visitor).catch(() => undefined);
  expect(written.size).toBe(limit);
  await expect(ask(400)).rejects.toThrow(`limit of ${limit}`);
  expect(await Promise.all([ask(0), ask(RETURNING), ask(401, '192.0.2.2')])).toEqual([true, true, true]);
});
