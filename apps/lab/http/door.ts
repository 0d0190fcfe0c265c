/** Has each request wait for its visitor's turn, before anything is read, drawn or stored for it. */
import type { IncomingMessage, ServerResponse } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { type Kind, Lanes } from '../admission/lanes';
import { browserOf } from '../learners/tokens';
import { clientAddress } from './address';
import { tokenIn } from './learner';

/** A request that takes longer is waiting for a sandbox or for its client, which costs the server little. */
const HOLD_MS = 500;
/** A socket's handshake has no answer to wait for here, so they are spaced out instead. */
const SOCKET_HOLD_MS = 100;
/** These succeed only for someone with an attempt, a class or an instructor's sign-in. */
const OF_REGULARS =
  /^\/api\/v1\/(attempts|join|(classes|instructor\/classes)\/[\w-]+)(\/(?!preview)[\w-]+)*(\?|$)/;

/** By the cookie alone, since a turn comes before the database is asked whose it is. */
function browserIn(request: IncomingMessage): string | undefined {
  const token = tokenIn(request);
  return token && browserOf(token);
}

export class Door {
  private readonly lanes = new Lanes();

  /** Resolves in the request's turn, to whether its client is still there. Rejects with a refusal. */
  request(kind: Kind, request: IncomingMessage, response: ServerResponse): Promise<boolean> {
    response.once('finish', () => {
      const learner =
        response.statusCode === 200 && OF_REGULARS.test(request.url ?? '') && browserIn(request);
      if (learner) this.lanes.recognise(learner);
    });
    const answered = (): Promise<void> =>
      new Promise((done) => {
        const timer = setTimeout(done, HOLD_MS).unref();
        // Not on `close`: a client that hangs up would have its turn back while the work went on.
        response.once('finish', () => done(clearTimeout(timer)));
      });
    return this.enter(kind, request, answered);
  }

  /** As `request`. */
  upgrade(request: IncomingMessage): Promise<boolean> {
    return this.enter('socket', request, () => delay(SOCKET_HOLD_MS, undefined, { ref: false }));
  }

  private enter(kind: Kind, request: IncomingMessage, hold: () => Promise<void>): Promise<boolean> {
    const visitor = { address: clientAddress(request), learner: browserIn(request) };
    return new Promise((resolve, reject) => {
      const turn = async (): Promise<void> => {
        const present = !request.socket.destroyed;
        resolve(present);
        if (present) await hold();
      };
      this.lanes.run(kind, visitor, turn).catch(reject);
    });
  }
}
