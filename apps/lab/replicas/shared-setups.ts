import { setTimeout as delay } from 'node:timers/promises';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import type { SetupStore } from '../store/setup-store';
import { setupKey } from './assignment-keys';
import type { Replica } from './replica';

const POLL_MS = 500;

/** Has one replica run a lesson's setup while the others wait. If that one dies or fails, the next tries. */
export class SharedSetups {
  constructor(
    readonly store: SetupStore,
    private readonly replica: Pick<Replica, 'assignments' | 'peers'>,
  ) {}

  async get(hash: string, prepare: () => Promise<Uint8Array>): Promise<Uint8Array> {
    const { assignments, peers } = this.replica;
    const key = setupKey(hash);
    while (!peers.retired) {
      const stored = await this.store.get(hash);
      if (stored) return stored;
      const found = await assignments.locate(key, 'requests', true);
      if (found.peer) {
        await delay(POLL_MS);
        continue;
      }
      try {
        // Another may have finished between the look and the claim.
        const prepared = (await this.store.get(hash)) ?? (await prepare());
        await this.store.put(hash, prepared);
        return prepared;
      } finally {
        found.done();
        await assignments.release(key);
      }
    }
    throw new Problem(msg('server.stopping'));
  }
}
