import { setMaxListeners } from 'node:events';
import { type IncomingMessage, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer } from 'ws';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import type { TabNumber } from '../../core/terminal/wire';
import type { Live } from '../attempts/attempts';
import { attemptView } from '../attempts/view';
import { TERMINAL_MAX_PAYLOAD } from '../terminal/bridge';
import { nameRoute, noteFailure, timeRequest } from './access-log';
import { clientAddress } from './address';
import { errorReply } from './errors';
import { INSTRUCTOR_SOCKETS, instructorSockets } from './instructor-sockets';
import { languagesIn } from './language';
import { learnerIn } from './learner';
import { assertOwnOrigin } from './origin';
import { serveShell } from './shell-socket';
import type { Site } from './site';
import { type Serve, serveViews } from './view-socket';

const PATH = /^\/api\/v1\/attempts\/([^/]+)\/([a-z]+)(\?|$)/;
const PREVIEW_PATH = '/api/v1/preview';
const SWITCHED = 101;

/** May refuse the handshake, by throwing. */
type AttemptSocket = (live: Live, request: IncomingMessage, stopping: AbortSignal) => Serve;

function tabIn({ url = '' }: IncomingMessage): TabNumber {
  const tab = new URL(url, 'http://localhost').searchParams.get('tab') ?? '1';
  if (tab !== '1' && tab !== '2') throw new Problem(msg('request.noTab'), 'not-found');
  return tab === '1' ? 1 : 2;
}

/** By the last part of the path. */
const ATTEMPT_SOCKETS: Record<string, AttemptSocket> = {
  events({ attempt }, request, stopping) {
    const languages = languagesIn(request);
    return (socket) => serveViews(socket, attempt, () => attemptView(attempt, languages), stopping);
  },
  terminal(live, request, stopping) {
    const options = { tab: tabIn(request), stopping };
    return (socket) => serveShell(socket, live, options);
  },
};

const patternOf = (kind: string): string => `/api/v1/attempts/:id/${kind}`;
export const SOCKET_ROUTES = [
  PREVIEW_PATH,
  ...Object.keys(ATTEMPT_SOCKETS).map(patternOf),
  ...INSTRUCTOR_SOCKETS,
];

export interface Sockets {
  /** `ours` is false for one that has been passed on to another replica, and may refuse it. */
  upgrade(request: IncomingMessage, connection: Duplex, head: Buffer, ours?: Promise<boolean>): void;
  close(): void;
}

export function createSockets(site: Site): Sockets {
  const { attempts, publicUrl } = site;
  const server = new WebSocketServer({ noServer: true, maxPayload: TERMINAL_MAX_PAYLOAD });
  const { catalog } = attempts.around;
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const openInstructorSocket = instructorSockets(site, stopping.signal);
  const route = async (request: IncomingMessage): Promise<Serve> => {
    assertOwnOrigin(request, publicUrl);
    if (request.url === PREVIEW_PATH && catalog.watching) {
      nameRoute(request, PREVIEW_PATH);
      return (socket) => serveViews(socket, catalog, () => catalog.preview(), stopping.signal);
    }
    if (request.url?.startsWith('/api/v1/instructor/')) return openInstructorSocket(request);
    const [, id, kind = ''] = PATH.exec(request.url ?? '') ?? [];
    const open = Object.hasOwn(ATTEMPT_SOCKETS, kind) ? ATTEMPT_SOCKETS[kind] : undefined;
    if (!id || !open) throw new Problem(msg('request.noSocket'), 'not-found');
    nameRoute(request, patternOf(kind));
    const live = await attempts.owned(learnerIn(request), id);
    const serve = open(live, request, stopping.signal);
    const address = live.attempt.enrolment?.address ?? clientAddress(request);
    attempts.around.admission?.connect(live.attempt, address, request.socket);
    return serve;
  };
  return {
    upgrade(request, connection, head, ours = Promise.resolve(true)) {
      const answered = timeRequest(request);
      const accept = (serve: Serve): void =>
        server.handleUpgrade(request, connection, head, (socket) => {
          answered(SWITCHED);
          socket.on('error', () => undefined);
          serve(socket);
        });
      const refuse = (error: unknown): void => {
        const { status, body, headers } = errorReply(error, noteFailure(request, error));
        answered(status);
        const fields = Object.entries({
          'Content-Type': 'application/json',
          Connection: 'close',
          ...headers,
        });
        const lines = [
          `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
          ...fields.map((field) => field.join(': ')),
        ];
        connection.end([...lines, '', JSON.stringify(body)].join('\r\n'), () => connection.destroy());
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
