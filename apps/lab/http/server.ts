import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { noteFailure, watchRequest } from './access-log';
import { settleAddress, trustProxies } from './address';
import { createApi } from './api';
import { BEHIND_PROXY, boundedServer, TIMEOUTS } from './bounded-server';
import { errorReply } from './errors';
import { Gate } from './gate';
import { protectAnswer } from './headers';
import { languagesIn } from './language';
import { welcome, welcomeSocket } from './learner';
import { isAsset, openPages } from './pages';
import type { Site } from './site';
import { createSockets } from './sockets';

const OURS = /^\/(api\/|(healthz|readyz)(\?|$))/;

/** For a request that got no further than the gate. */
function refuse(request: IncomingMessage, response: ServerResponse, error: unknown): void {
  watchRequest(request, response);
  const { status, body, headers } = errorReply(error, noteFailure(request, error), languagesIn(request));
  if (response.headersSent) return void response.destroy();
  const ours = OURS.test(request.url ?? '');
  const type = ours ? 'application/json' : 'text/plain; charset=utf-8';
  response
    .writeHead(status, { ...headers, 'content-type': type, connection: 'close' })
    .end(ours ? JSON.stringify(body) : `${body.error.message}\n`);
}

export async function listen(
  site: Site,
  host: string,
  port: number,
): Promise<{ port: number; close(): Promise<void> }> {
  const pages = await openPages(site);
  const api = getRequestListener(createApi(site).fetch, { overrideGlobalObjects: false });
  const sockets = createSockets(site);
  const trust = trustProxies(site.trustProxy);
  const { replica, store } = site.attempts.around;
  const gate = replica && new Gate(replica, store);
  const answer = (request: IncomingMessage, response: ServerResponse): void => {
    watchRequest(request, response);
    if (OURS.test(request.url ?? '')) void api(request, response);
    else pages(request, response);
  };
  const timeouts = site.trustProxy?.length ? BEHIND_PROXY : TIMEOUTS;
  const server = boundedServer((request, response) => {
    settleAddress(request, trust);
    protectAnswer(response, site.publicUrl);
    // Shared caches may keep static files, and must never keep a cookie with them.
    const welcomed = isAsset(request.url ?? '') ? Promise.resolve() : welcome(request, response, site);
    welcomed
      .then(() => gate?.request(request, response) ?? true)
      .then(
        (ours) => ours && answer(request, response),
        (error: unknown) => refuse(request, response, error),
      );
  }, timeouts);
  server.on('upgrade', (request, connection, head) => {
    settleAddress(request, trust);
    const welcomed = welcomeSocket(request, connection, site);
    const ours = welcomed.then(() => gate?.upgrade(request, connection, head) ?? true);
    sockets.upgrade(request, connection, head, ours);
  });
  await once(server.listen(port, host), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      sockets.close();
      server.close();
      await gate?.drained();
      server.closeAllConnections();
    },
  };
}
