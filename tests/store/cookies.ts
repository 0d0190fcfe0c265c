import { once } from 'node:events';
import { createServer, type IncomingMessage, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { getRequestListener } from '@hono/node-server';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { Routes } from '../../apps/core/api/routes';
import { createApi } from '../../apps/lab/http/api';
import { dataHandlers } from '../../apps/lab/http/handlers/data';
import { learnerIn, welcome } from '../../apps/lab/http/learner';
import type { Handlers } from '../../apps/lab/http/routing';
import type { Site } from '../../apps/lab/http/site';
import { Browsers } from '../../apps/lab/learners/browsers';
import { linkHash } from '../../apps/lab/learners/private-link';
import { browserOf } from '../../apps/lab/learners/tokens';
import { halfDone, startEmpty, type Subject } from './fixtures';

const HOST = 'garden.example.org';
const OLD = 'A'.repeat(43);
const VETERAN = browserOf(OLD);
const SECRET = 'secret';

/** How a cookie of the first release is exchanged, with answers that are lost or come late. */
export function cookieTests(subject: Subject) {
  startEmpty(subject);

  /** Gives a maker of browsers, each of which begins with the veteran's cookie unless told otherwise. */
  async function serve(publicUrl?: URL) {
    const { store } = subject;
    await halfDone(subject, VETERAN);
    const browsers = new Browsers(store.learners);
    const site = { store, browsers, learners: { merge: () => undefined }, publicUrl } as unknown as Site;
    const api = createApi(site, dataHandlers(site) as Handlers<Routes>);
    api.get('/who', (context) => context.text(learnerIn(context.env.incoming) ?? ''));
    api.get('/cookies', (context) => context.text(context.env.incoming.headers.cookie ?? ''));
    const answer = getRequestListener(api.fetch, { overrideGlobalObjects: false });
    const server = createServer((incoming, outgoing) => {
      void welcome(incoming, outgoing, site).then(() => answer(incoming, outgoing));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const { port } = server.address() as AddressInfo;

    return (jar = new Map([['tfgarden_learner', OLD]])) => {
      /** The answer's cookies are lost unless it is kept. */
      async function send(method: string, path: string, body?: object, accept = '*/*') {
        const cookie = [...jar].map((pair) => pair.join('=')).join('; ');
        const headers = { host: HOST, cookie, accept, 'sec-fetch-site': 'same-origin' };
        const sent = request({ host: '127.0.0.1', port, method, path, headers, agent: false });
        const [response] = (await once(sent.end(JSON.stringify(body)), 'response')) as [IncomingMessage];
        const keep = () => {
          for (const line of response.headers['set-cookie'] ?? []) {
            const [name = '', value = ''] = line.split(/[=;]/);
            if (line.includes('Max-Age=0')) jar.delete(name);
            else jar.set(name, value);
          }
        };
        return {
          status: response.statusCode,
          body: await text(response),
          keep,
          set: response.headers['set-cookie'],
        };
      }
      async function ask(method: string, path: string, body?: object): Promise<string> {
        const reply = await send(method, path, body);
        reply.keep();
        return reply.status === 307 ? ask(method, path, body) : reply.body;
      }
      return { jar, send, ask, isIn: async () => (await ask('GET', '/who')) === VETERAN };
    };
  }
  const giveOldLink = () =>
    subject.client.privateLink.create({
      data: { hash: linkHash(SECRET), learner: VETERAN, sealed: new Uint8Array([1]) },
    });

  test('a page renews the cookie for its whole life, and a script’s call does not', async () => {
    const { send } = (await serve())();
    expect((await send('GET', '/who', undefined, 'text/html')).set).toEqual([
      expect.stringContaining(`tfgarden_learner=${OLD}; Max-Age=${400 * 86_400};`),
    ]);
    expect((await send('GET', '/who')).set).toBeUndefined();
  });

  test('a cookie that only shadows the learner’s own is not renewed over it', async () => {
    const { send } = (await serve())(
      new Map([['tfgarden_learner', `${'B'.repeat(43)}; tfgarden_learner=${OLD}`]]),
    );
    expect((await send('GET', '/who', undefined, 'text/html')).set).toBeUndefined();
  });

  describe.each(['DELETE', 'POST'])('%s of a link that gave out copies of the cookie', (method) => {
    test('changes nothing if its first answer is lost', async () => {
      const owner = (await serve())();
      await giveOldLink();
      await owner.send(method, '/api/v1/learner/link');
      expect(await owner.isIn()).toBe(true);
      expect(await subject.store.learners.linkedLearner(linkHash(SECRET))).toBe(VETERAN);
    });

    test('shuts out the copies at once, and not the asker, though its last answer is lost', async () => {
      const browser = await serve();
      const [owner, guest] = [browser(), browser()];
      await giveOldLink();
      (await guest.send(method, '/api/v1/learner/link')).keep();
      (await owner.send(method, '/api/v1/learner/link')).keep();
      expect((await owner.send(method, '/api/v1/learner/link')).status).toBe(200);
      expect([await guest.isIn(), await browser().isIn(), await owner.isIn()]).toEqual([false, false, true]);
      expect([...owner.jar.keys()]).toEqual(['tfgarden_learner']);
      expect(await owner.isIn()).toBe(true);
    });
  });

  describe('under HTTPS, a cookie from before the prefix', () => {
    const serveSecurely = () => serve(new URL(`https://${HOST}`));

    test('counts in one browser only, so whoever planted it is out', async () => {
      const browser = await serveSecurely();
      const [planter, victim] = [browser(), browser()];
      (await planter.send('GET', '/who')).keep();
      await victim.isIn();
      await victim.isIn();
      const renamed = browser(new Map([['__Host-tfgarden_learner', OLD]]));
      expect([await planter.isIn(), await renamed.isIn(), await browser().isIn()]).not.toContain(true);
    });

    test('is not given the prefix by a page', async () => {
      const { set } = await (await serveSecurely())().send('GET', '/who', undefined, 'text/html');
      expect(set?.join()).not.toContain(OLD);
    });

    test('makes no link without being spent', async () => {
      const browser = await serveSecurely();
      await browser().send('POST', '/api/v1/learner/link');
      expect(await subject.store.learners.linkMadeAt(VETERAN)).toBeUndefined();
      await browser().ask('POST', '/api/v1/learner/link');
      expect(await browser().isIn()).toBe(false);
    });

    test('keeps its learner through answers that are lost, late or simultaneous', async () => {
      const owner = (await serveSecurely())();
      const who = () => owner.send('GET', '/who');
      const [, early, late] = await Promise.all([who(), who(), who()]);
      early.keep();
      for (const { body } of await Promise.all([who(), who(), who()])) expect(body).toBe(VETERAN);
      late.keep();
      expect([await owner.isIn(), await owner.isIn()]).toEqual([true, true]);
      expect([...owner.jar.keys()]).toEqual(['tfgarden_learner', '__Host-tfgarden_learner']);
      // A replica of the first release reads only this one.
      expect(await owner.ask('GET', '/cookies')).toMatch(new RegExp(`^tfgarden_learner=${OLD};`));
    });

    test('leaves its browser the first, which no linked one can shut out', async () => {
      const browser = await serveSecurely();
      const [owner, guest] = [browser(), browser(new Map())];
      await guest.ask(
        'POST',
        '/api/v1/learner/link/open',
        JSON.parse(await owner.ask('POST', '/api/v1/learner/link')),
      );
      await guest.ask('DELETE', '/api/v1/learner/link');
      expect([await owner.isIn(), await guest.isIn()]).toEqual([true, true]);
    });

    test('still counts in each browser that a link copied it to, until that is revoked', async () => {
      const browser = await serveSecurely();
      await giveOldLink();
      const [laptop, phone] = [browser(), browser()];
      for (const one of [laptop, laptop, phone, phone]) expect(await one.isIn()).toBe(true);
      await laptop.ask('DELETE', '/api/v1/learner/link');
      expect([await laptop.isIn(), await phone.isIn(), await browser().isIn()]).toEqual([true, false, false]);
    });
  });
}
