import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { getRequestListener } from '@hono/node-server';
import { Door, type Kind } from './door';
import { noteFailure, watchRequest } from './access-log';
import { settleAddress, trustProxies } from './address';
import { createApi } from './api';
import { BEHIND_PROXY, boundedServer, TIMEOUTS } from './bounded-server';
import { errorReply } from './errors';
import { Gate } from './gate';
import { handlersOf } from './handlers';
import { protectAnswer } from './headers';
import { languagesIn } from './language';
import { welcome, welcomeSocket } from './learner';
import { isAsset, openPages } from './pages';
import type { Site } from './site';
import { createSockets } from './sockets';

const OURS = /^\/(api\/|(healthz|readyz)(\?|$))/;

const kindOf = ({ url = '' }: IncomingMessage): Kind =>
  OURS.test(url) ? 'api' : isAsset(url) ? 'asset' : 'page';

/** For a request that got no further than the door or the gate. */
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
  const handlers = handlersOf(site);
  const api = getRequestListener(createApi(site, handlers).fetch, { overrideGlobalObjects: false });
  const sockets = createSockets(site, handlers);
  const trust = trustProxies(site.trustProxy);
  const { replica, store, limits } = site;
  const gate = replica && new Gate(replica, store, limits);
  const door = new Door();
  /** Whether this server is to answer. What a replica passes on has had its turn there. */
  const admitRequest = async (request: IncomingMessage, response: ServerResponse): Promise<boolean> => {
    if (!gate?.isFromPeer(request) && !(await door.request(kindOf(request), request, response))) return false;
    // Shared caches may keep static files, and must never keep a cookie with them.
    if (!isAsset(request.url ?? '')) await welcome(request, response, site);
    return gate?.request(request, response) ?? true;
  };
  const admitSocket = async (
    request: IncomingMessage,
    connection: Duplex,
    head: Buffer,
  ): Promise<boolean> => {
    if (!gate?.isFromPeer(request) && !(await door.upgrade(request))) return false;
    await welcomeSocket(request, connection, site);
    return gate?.upgrade(request, connection, head) ?? true;
  };
  const answer = (request: IncomingMessage, response: ServerResponse): void => {
    watchRequest(request, response);
    if (OURS.test(request.url ?? '')) void api(request, response);
    else pages(request, response);
  };
  const timeouts = site.trustProxy?.length ? BEHIND_PROXY : TIMEOUTS;
  const server = boundedServer((request, response) => {
    settleAddress(request, trust);
    protectAnswer(response, site.publicUrl);
    gate?.expect(response);
    admitRequest(request, response).then(
      (ours) => ours && answer(request, response),
      (error: unknown) => refuse(request, response, error),
    );
  }, timeouts);
  server.on('upgrade', (request, connection, head) => {
    settleAddress(request, trust);
    sockets.upgrade(request, connection, head, admitSocket(request, connection, head));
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
