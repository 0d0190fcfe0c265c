import type { IncomingMessage } from 'node:http';
import type { WebSocket } from 'ws';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import type { Classroom } from '../classes/classroom';
import { coalesced } from '../shared/batched';
import type { Serve } from './routing';
import type { Site } from './site';
import { followChanges, serveViews, type Views } from './view-socket';

const MAX_SOCKETS_PER_CLASS = 20;
const NO_LONGER_YOURS = 4403;

/** Ends an instructor's sockets with their sign-in. A sign-out, on any replica, is answered only once they are closed. */
export class InstructorSockets {
  /** Each hangs up on its socket if the sign-in has ended. */
  private readonly checks = new Set<() => Promise<boolean>>();

  constructor(private readonly site: Pick<Site, 'accounts' | 'replica'>) {
    const { accounts, replica } = site;
    const checkAll = coalesced(
      async () => void (await Promise.all([...this.checks].map((check) => check()))),
    );
    if (replica) replica.calls.answers.signedOut = checkAll;
    accounts.onSignOut = async () => void (await Promise.all([checkAll(), replica?.calls.tell('signedOut')]));
  }

  /** It hangs up once the class is deleted, or `stands` no longer holds. Throws a refusal. */
  serve(
    request: IncomingMessage,
    room: Classroom,
    open: (socket: WebSocket) => Views & { stands?(): boolean },
  ): Serve {
    if (room.sockets >= MAX_SOCKETS_PER_CLASS)
      throw new Problem(msg('limit.classSockets', { count: MAX_SOCKETS_PER_CLASS }), 'too-many');
    return (socket, stopping) => {
      const hangUp = (): void => socket.close(NO_LONGER_YOURS);
      // Before every view, since a sign-in can also expire, or be revoked by a command that no server hears of.
      const allowed = async (): Promise<boolean> => {
        // An outage of the database is no reason to blank the board.
        await this.site.accounts
          .signedIn(request.headers.cookie)
          .catch((error: unknown) => error instanceof Problem && error.code === 'signed-out' && hangUp());
        return socket.readyState === socket.OPEN;
      };
      room.sockets += 1;
      this.checks.add(allowed);
      socket.on('close', () => {
        room.sockets -= 1;
        this.checks.delete(allowed);
      });
      const views = open(socket);
      followChanges(socket, room, () => (room.deleted || views.stands?.() === false) && hangUp());
      serveViews(request, { ...views, allowed })(socket, stopping);
    };
  }
}
