/** Brings each request to the replica in charge of what it is about, so that the proxy may send it to any. */
import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { connect, type Socket } from 'node:net';
import { addAbortSignal, type Duplex } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { RATES } from '../../core/api/route';
import { goneAttempt } from '../../core/attempt/decide';
import { type AdmissionLimits, DEFAULT_LIMITS } from '../admission/limits';
import { Rate } from '../admission/rate';
import { CALL_PATH, PEER_HEADER } from '../replicas/calls';
import { subjectOf } from '../replicas/assignment-keys';
import { SILENCE_MS } from '../replicas/peers';
import type { Replica } from '../replicas/replica';
import type { Store } from '../store/store';
import type { Peer } from '../store/roster';
import { clientAddress, clientIp, speakFor } from './address';
import { assignmentFinder, OPEN_LINK, pathOf } from './assignment-of';
import { relayRequest, relaySocket } from './relay';

const HOP_HEADER = 'x-tfgarden-hop';
/** An assignment may move while a request is on its way to it. */
const MOST_HOPS = 4;
/** Long enough for a dead server to be given up. */
const PATIENCE_MS = 2.5 * SILENCE_MS;
const CONNECT_MS = 2000;
const RETRY_MS = 250;
const DRAIN_MS = 10_000;

export class Gate {
  private readonly assignmentOf: ReturnType<typeof assignmentFinder>;
  /**
   * Taking charge of a learner writes a row before any route has counted the request, and a new cookie is free.
   * So each server counts those in memory, by the limit that the request would meet next.
   */
  private readonly claims: Record<'start' | 'other', Rate>;
  private readonly unanswered = new Set<ServerResponse>();

  constructor(
    private readonly replica: Replica,
    private readonly store: Store,
    limits: AdmissionLimits = DEFAULT_LIMITS,
  ) {
    this.claims = {
      start: new Rate(limits.startsPerMinute, 'networkStarts'),
      other: new Rate(RATES.networkData.perMinute, 'networkData'),
    };
    this.assignmentOf = assignmentFinder(store, replica.assignments);
  }

  /** A server that is stopping waits for this answer. */
  expect(response: ServerResponse): void {
    this.unanswered.add(response);
    response.once('close', () => this.unanswered.delete(response));
  }

  /** Resolves to whether this server is to answer. Throws a refusal. */
  async request(request: IncomingMessage, response: ServerResponse): Promise<boolean> {
    if (request.url === CALL_PATH && this.isFromPeer(request)) {
      response.end(JSON.stringify(await this.replica.calls.answer(request)));
      return false;
    }
    const line = await this.route(request, response, 'requests');
    if (line) await relayRequest(request, response, line).catch(() => Promise.reject(goneAttempt('moved')));
    return !line;
  }

  /** As `request`. */
  async upgrade(request: IncomingMessage, connection: Duplex, head: Buffer): Promise<boolean> {
    const line = await this.route(request, connection, 'sockets');
    if (line) relaySocket(request, connection, head, line);
    return !line;
  }

  /** For a server that is stopping, and may be in the middle of passing answers on. */
  async drained(): Promise<void> {
    const answers = [...this.unanswered].map((response) => new Promise((end) => response.once('close', end)));
    await Promise.race([Promise.all(answers), delay(DRAIN_MS, undefined, { ref: false })]);
  }

  isFromPeer({ headers }: IncomingMessage): boolean {
    return this.replica.secret.isPeerToken(String(headers[PEER_HEADER]));
  }

  /** Gives an open connection to the replica in charge, or nothing if that is this one. */
  private async route(
    request: IncomingMessage,
    visitor: ServerResponse | Duplex,
    use: 'requests' | 'sockets',
  ): Promise<Socket | undefined> {
    const { assignments, secret } = this.replica;
    const [hops = '0', address] = this.isFromPeer(request)
      ? String(request.headers[HOP_HEADER]).split(' ')
      : [];
    if (address) speakFor(request, address);
    const key = await this.assignmentOf(request);
    if (!key) return undefined;
    const claims = await this.rateOfClaim(request, key);
    const deadline = performance.now() + PATIENCE_MS;
    while (!visitor.destroyed && performance.now() < deadline) {
      const found = await assignments.locate(key, use);
      if (!found.peer) {
        // It is written by now, and the route has the last word on this request.
        await claims?.take(clientAddress(request)).catch(() => undefined);
        // Opening a link releases the assignment, which would wait for this very request.
        if (visitor.destroyed || pathOf(request) === OPEN_LINK) found.done();
        visitor.once('close', found.done);
        if (use === 'sockets') addAbortSignal(found.released, visitor as Duplex);
        return undefined;
      }
      if (Number(hops) >= MOST_HOPS) break;
      const line = await this.lineTo(found.peer);
      if (line) {
        request.headers[PEER_HEADER] = secret.derive('peers');
        request.headers[HOP_HEADER] = `${Number(hops) + 1} ${clientIp(request)}`;
        return line;
      }
      await delay(RETRY_MS);
    }
    throw goneAttempt('moved');
  }

  /** What taking this assignment would count against, if anything. Past the limit, throws a refusal for a newcomer. */
  private async rateOfClaim(request: IncomingMessage, key: string): Promise<Rate | undefined> {
    const subject = subjectOf(key);
    if (!subject || !('learner' in subject) || this.replica.assignments.holds(key)) return undefined;
    const rate = this.claims[pathOf(request) === '/api/v1/attempts' ? 'start' : 'other'];
    await rate.assertLeft(clientAddress(request)).catch(async (refusal: unknown) => {
      if ((await this.store.learners.attempts(subject.learner)).length === 0) throw refusal;
    });
    return rate;
  }

  /** A new one each time: if it cannot be made, nothing was sent, and the request can wait for a successor. */
  private async lineTo(peer: Peer): Promise<Socket | undefined> {
    const { peers } = this.replica;
    // That is this server's own earlier life.
    if (peer.url === peers.url) return undefined;
    const { hostname, port } = new URL(peer.url);
    const line = connect({ host: hostname.replace(/^\[|\]$/g, ''), port: Number(port || 80), noDelay: true });
    // A server whose machine is lost closes nothing.
    addAbortSignal(peers.lifeOf(peer), line).on('error', () => undefined);
    return once(line, 'connect', { signal: AbortSignal.timeout(CONNECT_MS) }).then(
      () => line,
      () => void line.destroy(),
    );
  }
}
