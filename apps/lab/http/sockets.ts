import { type IncomingMessage, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import { Problem } from '../../core/problem';
import type { Live } from '../attempts/attempts';
import { offerHints } from '../attempts/hints';
import { attemptView } from '../attempts/view';
import { serveTerminal, TERMINAL_MAX_PAYLOAD } from '../terminal/bridge';
import { errorReply } from './errors';
import { learnerIn } from './learner';
import { assertOwnOrigin } from './origin';
import type { Site } from './site';

const PATH = /^\/api\/v1\/attempts\/([^/]+)\/(events|terminal)(\?|$)/;
const HEARTBEAT_MS = 15_000;
const MAX_UNSENT_BYTES = 4 * 2 ** 20;
const SANDBOX_GONE = 4410;

function followChanges(socket: WebSocket, { attempt }: Live, listener: () => void): void {
  attempt.on('change', listener);
  socket.on('close', () => attempt.off('change', listener));
  listener();
}

function serveEvents(socket: WebSocket, live: Live): void {
  const send = (): void => {
    if (socket.bufferedAmount > MAX_UNSENT_BYTES) socket.terminate();
    else socket.send(JSON.stringify(attemptView(live.attempt)));
  };
  let answered = true;
  const heartbeat = setInterval(() => {
    if (!answered) return socket.terminate();
    answered = false;
    socket.ping();
    send();
  }, HEARTBEAT_MS);
  socket.on('pong', () => (answered = true)).on('close', () => clearInterval(heartbeat));
  followChanges(socket, live, send);
}

function serveShell(socket: WebSocket, live: Live): void {
  const { attempt, rounds } = live;
  const { site } = attempt;
  followChanges(socket, live, () => {
    if (!site || attempt.site !== site) socket.close(SANDBOX_GONE, 'The sandbox is not running.');
  });
  if (!site) return;
  serveTerminal(socket, site.sandbox, {
    onInput: () => attempt.touch(),
    onCommandEnd(output) {
      offerHints(attempt, output);
      void rounds.trigger();
    },
  });
  // A command may have ended while nobody was attached.
  void rounds.trigger();
}

export interface Sockets {
  upgrade(request: IncomingMessage, connection: Duplex, head: Buffer): void;
  close(): void;
}

export function createSockets({ attempts, publicUrl }: Site): Sockets {
  const server = new WebSocketServer({ noServer: true, maxPayload: TERMINAL_MAX_PAYLOAD });
  const accept = async (request: IncomingMessage, connection: Duplex, head: Buffer): Promise<void> => {
    const [, id, kind] = PATH.exec(request.url ?? '') ?? [];
    if (!id) throw new Problem('There is no socket at this path.', 'not-found');
    assertOwnOrigin(request, publicUrl);
    const live = await attempts.owned(learnerIn(request), id);
    server.handleUpgrade(request, connection, head, (socket) => {
      socket.on('error', () => undefined);
      (kind === 'events' ? serveEvents : serveShell)(socket, live);
    });
  };
  return {
    upgrade(request, connection, head) {
      connection.on('error', () => connection.destroy());
      accept(request, connection, head).catch((error) => {
        const { status, body } = errorReply(error, attempts.around.log);
        const reply = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nContent-Type: application/json\r\nConnection: close\r\n\r\n`;
        connection.end(reply + JSON.stringify(body), () => connection.destroy());
      });
    },
    close() {
      for (const socket of server.clients) socket.terminate();
    },
  };
}
