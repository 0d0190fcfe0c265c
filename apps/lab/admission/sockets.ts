import type { EventEmitter } from 'node:events';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import { SOCKETS_PER_ATTEMPT } from './limits';

const RETRY_SECONDS = 15;

/** An attempt's, or a member's on their class's pages. */
export interface OpenSockets {
  sockets: number;
}

/** Bounds the open sockets of each attempt and each address. */
export class SocketCount {
  private readonly byAddress = new Map<string, number>();

  constructor(private readonly perAddress: number) {}

  /** Counts a connection until it closes. Throws a refusal. */
  add(own: OpenSockets, address: string, connection: EventEmitter & { destroyed: boolean }): void {
    if (own.sockets >= SOCKETS_PER_ATTEMPT)
      throw new Problem(
        msg('limit.attemptSockets', { count: SOCKETS_PER_ATTEMPT }),
        'too-many',
        RETRY_SECONDS,
      );
    if ((this.byAddress.get(address) ?? 0) >= this.perAddress)
      throw new Problem(msg('limit.networkSockets', { count: this.perAddress }), 'too-many', RETRY_SECONDS);
    // It closed while its attempt was being loaded, and will not say so again.
    if (connection.destroyed) return;
    const count = (change: number): void => {
      own.sockets += change;
      const open = (this.byAddress.get(address) ?? 0) + change;
      if (open > 0) this.byAddress.set(address, open);
      else this.byAddress.delete(address);
    };
    count(1);
    connection.once('close', () => count(-1));
  }
}
