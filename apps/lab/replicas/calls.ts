/** What one replica tells the others, and how a request shows that it comes from one. */
import type { IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { sample } from 'es-toolkit';
import { messageOf, Problem } from '../../core/problem';
import { logFailure } from '../operations/log';
import type { Peers } from './peers';
import type { Secret } from './secret';

export const PEER_HEADER = 'x-tfgarden-peer';
export const CALL_PATH = '/api/peer';
const TIMEOUT_MS = 10_000;

export interface Answers {
  /** Gives the server's id. */
  who(): string;
  /** Whether that server is off the roster. */
  isGone(id: string): Promise<boolean>;
  /** Some attempts may have no server. */
  look(): Promise<void>;
  erased(learner: string): Promise<void>;
  merged(from: string, to: string): Promise<void>;
  /** A learner's link is revoked or replaced, and only these browsers stay. */
  relinked(learner: string, ...staying: string[]): void;
  /** Some instructor's sign-in has ended. */
  signedOut(): Promise<void>;
  reload(): Promise<unknown>;
}

export class Calls {
  readonly answers: Partial<Answers>;

  constructor(
    private readonly peers: Peers,
    private readonly secret: Secret,
  ) {
    this.answers = {
      who: () => peers.id,
      isGone: (id) => peers.refresh().then(() => peers.all.every((peer) => peer.id !== id)),
    };
  }

  /** For a request that `secret.isPeerToken` has let in. */
  async answer(request: IncomingMessage): Promise<{ result?: unknown; failure?: string }> {
    try {
      const { name, args } = (await json(request)) as { name: keyof Answers; args: [string, string] };
      return { result: await this.answers[name]?.(...args) };
    } catch (error) {
      return { failure: messageOf(error) };
    }
  }

  /** One that does not hear is most likely dead, and its successor reads the database. */
  async tell<Name extends keyof Answers>(name: Name, ...args: Parameters<Answers[Name]>): Promise<void> {
    const told = this.peers.all.map(({ url }) =>
      this.call(url, name, args, AbortSignal.timeout(TIMEOUT_MS)).catch((error) =>
        logFailure(messageOf(error)),
      ),
    );
    await Promise.all(told);
  }

  /** As `tell`, for an operator who waits as long as it takes, and must hear of a failure. */
  async ask(name: 'reload'): Promise<void> {
    await Promise.all(this.peers.all.map((peer) => this.call(peer.url, name, [], this.peers.lifeOf(peer))));
  }

  /** For a server that cannot reach the database, which the others perhaps can. */
  async haveGivenUpOnUs(): Promise<boolean> {
    const peer = sample(this.peers.all.filter(({ url }) => url !== this.peers.url));
    const asking = peer && this.call(peer.url, 'isGone', [this.peers.id], AbortSignal.timeout(TIMEOUT_MS));
    return (await asking?.catch(() => false)) === true;
  }

  async assertReachable(): Promise<void> {
    const { id, url } = this.peers;
    const reached = await this.call(url, 'who', [], AbortSignal.timeout(TIMEOUT_MS)).catch(() => undefined);
    if (reached === id) return;
    throw new Problem(
      `--replica-url (${url}) ${reached ? 'leads to another replica' : 'does not lead to this server'}. ` +
        'Give this one’s own address and --port, not the proxy’s, and a --host that listens there.',
    );
  }

  private async call(url: string, name: string, args: string[], signal: AbortSignal): Promise<unknown> {
    const reply = await fetch(url + CALL_PATH, {
      method: 'POST',
      headers: { [PEER_HEADER]: this.secret.derive('peers') },
      body: JSON.stringify({ name, args }),
      signal,
    })
      .then((response) => response.json() as ReturnType<Calls['answer']>)
      .catch((error: unknown) => ({ result: undefined, failure: messageOf(error) }));
    if (reply.failure) throw new Problem(`The replica at ${url} did not take "${name}": ${reply.failure}`);
    return reply.result;
  }
}
