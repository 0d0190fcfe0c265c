import { setMaxListeners } from 'node:events';
import { type IncomingMessage, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer } from 'ws';
import type { Routes } from '../../core/api/routes';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import { TERMINAL_MAX_PAYLOAD } from '../terminal/bridge';
import { nameRoute, noteFailure, timeRequest } from './access-log';
import { errorReply } from './errors';
import { assertOwnOrigin } from './origin';
import { admit, callerOf, findRoute, type Handlers, type Serve } from './routing';
import type { Site } from './site';

const SWITCHED = 101;

export interface Sockets {
  /** `ours` is false for one that has been passed on to another replica, and may refuse it. */
  upgrade(request: IncomingMessage, connection: Duplex, head: Buffer, ours: Promise<boolean>): void;
  close(): void;
}

export function createSockets(site: Site, handlers: Handlers<Routes>): Sockets {
  const server = new WebSocketServer({ noServer: true, maxPayload: TERMINAL_MAX_PAYLOAD });
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const route = async (request: IncomingMessage): Promise<Serve> => {
    assertOwnOrigin(request, site.publicUrl);
    const found = findRoute('SOCKET', request.url);
    if (!found) throw new Problem(msg('request.noSocket'), 'not-found');
    nameRoute(request, found.pattern);
    return (handlers[found.key] as (call: object) => Serve)(await admit(site, found, callerOf(request)));
  };
  return {
    upgrade(request, connection, head, ours) {
      const answered = timeRequest(request);
      const accept = (serve: Serve): void =>
        server.handleUpgrade(request, connection, head, (socket) => {
          answered(SWITCHED);
          socket.on('error', () => undefined);
          serve(socket, stopping.signal);
        });
      const refuse = (error: unknown): void => {
        const { status, body, headers } = errorReply(error, noteFailure(request, error));
        answered(status);
        const fields = { 'Content-Type': 'application/json', Connection: 'close', ...headers };
        const lines = Object.entries(fields).map((field) => field.join(': '));
        connection.end(
          [`HTTP/1.1 ${status} ${STATUS_CODES[status]}`, ...lines, '', JSON.stringify(body)].join('\r\n'),
          () => connection.destroy(),
        );
      };
      connection.on('error', () => connection.destroy());
      ours.then((here) => (here ? route(request).then(accept) : undefined)).catch(refuse);
    },
    close() {
      stopping.abort();
      for (const socket of server.clients) socket.terminate();
    },
  };
}
