import type { IncomingMessage } from 'node:http';
import type { WebSocket } from 'ws';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import { boardOf } from '../classes/board';
import type { Classroom } from '../classes/classroom';
import { Watch } from '../classes/watch';
import { coalesced } from '../store/batched';
import { nameRoute } from './access-log';
import type { Site } from './site';
import { followChanges, type Serve, serveViews } from './view-socket';

const BOARD = '/api/v1/instructor/classes/:class/board';
const WATCH = '/api/v1/instructor/classes/:class/attempts/:attempt/watch';
export const INSTRUCTOR_SOCKETS = [BOARD, WATCH];
const PATH = /^\/api\/v1\/instructor\/classes\/([^/]+)\/(?:board|attempts\/([^/]+)\/watch)(\?|$)/;

const BOARD_PACE_MS = 400;
const WATCH_PACE_MS = 200;
const MAX_SOCKETS_PER_CLASS = 20;
const NO_LONGER_YOURS = 4403;

const openSockets = new WeakMap<Classroom, Set<WebSocket>>();

/** Each hangs up on its socket if the sign-in has ended. */
type Checks = Set<() => Promise<boolean>>;

/**
 * Hangs up once `stands` no longer holds. Gives the check of the sign-in, which every view must pass:
 * a sign-in can also expire, or be revoked by a command that no server hears of.
 */
function keepWhileAllowed(
  socket: WebSocket,
  room: Classroom,
  checks: Checks,
  signedIn: () => Promise<unknown>,
  stands: () => boolean,
): () => Promise<boolean> {
  const hangUp = (): void => socket.close(NO_LONGER_YOURS);
  const check = async (): Promise<boolean> => {
    // An outage of the database is no reason to blank the board.
    await signedIn().catch(
      (error: unknown) => error instanceof Problem && error.code === 'signed-out' && hangUp(),
    );
    return socket.readyState === socket.OPEN;
  };
  const sockets = openSockets.get(room) ?? new Set();
  openSockets.set(room, sockets.add(socket));
  checks.add(check);
  socket.on('close', () => {
    checks.delete(check);
    sockets.delete(socket);
  });
  followChanges(socket, room, () => stands() || hangUp());
  return check;
}

/** From now on a sign-out, on any replica, is answered only once its sockets are closed. */
function followSignOuts({ accounts, attempts: { around } }: Site): Checks {
  const checks: Checks = new Set();
  const checkAll = coalesced(async () => void (await Promise.all([...checks].map((check) => check()))));
  if (around.replica) around.replica.calls.answers.signedOut = checkAll;
  accounts.onSignOut = async () =>
    void (await Promise.all([checkAll(), around.replica?.calls.tell('signedOut')]));
  return checks;
}

/** Gives the way to open one, which throws a refusal. */
export function instructorSockets(
  site: Site,
  stopping: AbortSignal,
): (request: IncomingMessage) => Promise<Serve> {
  const { attempts, accounts, publicUrl } = site;
  const checks = followSignOuts(site);
  return async (request) => {
    const [, classId, attemptId] = PATH.exec(request.url ?? '') ?? [];
    if (!classId) throw new Problem(msg('request.noSocket'), 'not-found');
    nameRoute(request, attemptId ? WATCH : BOARD);
    const signedIn = (): ReturnType<typeof accounts.signedIn> => accounts.signedIn(request.headers.cookie);
    const room = await attempts.classrooms.taughtBy((await signedIn()).id, classId);
    if ((openSockets.get(room)?.size ?? 0) >= MAX_SOCKETS_PER_CLASS)
      throw new Problem(msg('limit.classSockets', { count: MAX_SOCKETS_PER_CLASS }), 'too-many');
    if (!attemptId)
      return (socket) => {
        const allowed = keepWhileAllowed(socket, room, checks, signedIn, () => !room.deleted);
        const board = (): unknown => boardOf(room, attempts.around, publicUrl?.origin);
        serveViews(socket, room, board, stopping, BOARD_PACE_MS, allowed);
      };
    const { attempt, enrolment } = await attempts.inClass(room, attemptId);
    return (socket) => {
      const watch = new Watch(attempt, enrolment);
      socket.on('close', () => watch.close());
      const allowed = keepWhileAllowed(socket, room, checks, signedIn, () => enrolment.stands);
      serveViews(socket, watch, () => watch.view, stopping, WATCH_PACE_MS, allowed);
    };
  };
}
