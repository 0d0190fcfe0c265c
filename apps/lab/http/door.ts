/**
 * Has each request wait for its visitor's turn, before anything is read, drawn or stored for it. This bounds how
 * much of the server one visitor takes at once. It sets no rate, so a crowd is only made to wait.
 */
import type { IncomingMessage, ServerResponse } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { mapValues } from 'es-toolkit';
import { LRUCache } from 'lru-cache';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import { browserOf } from '../learners/tokens';
import { KeyedLimit } from '../shared/keyed-limit';
import { clientAddress } from './address';
import { tokenIn } from './learner';

/** A request that takes longer is waiting for a sandbox or for its client, which costs the server little. */
const HOLD_MS = 500;
/** A socket's handshake has no answer to wait for here, so they are spaced out instead. */
const SOCKET_HOLD_MS = 100;
/** These succeed only for someone with an attempt, a class or an instructor's sign-in. */
const OF_REGULARS =
  /^\/api\/v1\/(attempts|join|(classes|instructor\/classes)\/[\w-]+)(\/(?!preview)[\w-]+)*(\?|$)/;

/** Each kind has lanes of its own. A page is drawn on the event loop, so more at once would be no faster. */
const AT_ONCE = { page: 2, asset: 8, api: 32, socket: 16 };
const AT_ONCE_FOR_LEARNER = 4;
const MOST_WAITING = { strangers: 2000, learner: 200 };
const REGULAR_MS = 24 * 60 * 60_000;
const RETRY_SECONDS = 5;

export type Kind = keyof typeof AT_ONCE;

function assertRoom(waiting: number, most: number): void {
  if (waiting >= most) throw new Problem(msg('limit.requests'), 'too-many', RETRY_SECONDS);
}

/** By the cookie alone, since a turn comes before the database is asked whose it is. */
function browserIn(request: IncomingMessage): string | undefined {
  const token = tokenIn(request);
  return token && browserOf(token);
}

export class Door {
  /** A new cookie is free, so only one that has begun an attempt or is in a class gets a lane of its own. */
  private readonly regulars = new LRUCache<string, true>({ max: 100_000, ttl: REGULAR_MS });
  private readonly ofLearners = new KeyedLimit(AT_ONCE_FOR_LEARNER);
  private readonly ofAddresses = mapValues(AT_ONCE, (atOnce) => new KeyedLimit(atOnce));

  /** Resolves in the request's turn, to whether its client is still there. Rejects with a refusal. */
  request(kind: Kind, request: IncomingMessage, response: ServerResponse): Promise<boolean> {
    response.once('finish', () => {
      const learner =
        response.statusCode === 200 && OF_REGULARS.test(request.url ?? '') && browserIn(request);
      if (learner) this.regulars.set(learner, true);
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
    const [address, learner, shared] = [clientAddress(request), browserIn(request), this.ofAddresses[kind]];
    return new Promise((resolve, reject) => {
      const turn = async (): Promise<void> => {
        const present = !request.socket.destroyed;
        resolve(present);
        if (present) await hold();
      };
      if (!learner || !this.regulars.has(learner)) {
        assertRoom(shared.count(address), MOST_WAITING.strangers);
        return void shared.run(address, turn).catch(reject);
      }
      const own = `${kind} ${learner}`;
      assertRoom(this.ofLearners.count(own), MOST_WAITING.learner);
      // Each brings only a few to the address's lane, so neighbours take turns, and many cookies gain no more of the server.
      this.ofLearners.run(own, () => shared.run(`regulars at ${address}`, turn)).catch(reject);
    });
  }
}
