/** Sandboxes that nothing owns any more, such as those of a server that was killed. */
import { sandboxIn } from '../../core/attempt/state';
import type { StoredAttempt } from '../../core/attempt/stored';
import type { Attempts } from '../attempts/attempts';
import type { Lab } from '../lab';
import type { Replica } from '../replicas/replica';
import type { SandboxListing } from '../sandboxes/driver';
import { attemptOwner, jobOwner, poolOwner } from '../sandboxes/owners';
import type { Store } from '../store/store';

export interface Reconciled {
  attempts: Attempts;
  lab: Lab;
  store: Store;
  replica?: Replica;
}

/** A command's sandboxes are left to `Throwaways.sweep`. */
const SERVERS_OWN = /^(pool$|pool:|job:|attempt:)/;

/** `makers` are the owners that may have a sandbox that no record names. */
export function orphansAmong<Listing extends Pick<SandboxListing, 'id' | 'owner'>>(
  listed: Listing[],
  active: Pick<StoredAttempt, 'id' | 'sandboxId'>[],
  makers: string[],
): Listing[] {
  const named = new Set(active.map(({ sandboxId }) => sandboxId));
  const starting = active.filter(({ sandboxId }) => !sandboxId).map(({ id }) => attemptOwner(id));
  const making = new Set([...makers, ...starting]);
  return listed.filter(({ id, owner }) => SERVERS_OWN.test(owner) && !named.has(id) && !making.has(owner));
}

async function makersOf({ replica, lab: { pool, throwaways } }: Reconciled): Promise<string[]> {
  const own = replica?.peers.id;
  const makers = [
    ...(pool.isMaking ? [poolOwner(own)] : []),
    ...(own && throwaways.count ? [jobOwner(own)] : []),
  ];
  await replica?.peers.refresh();
  return [...makers, ...(replica?.peers.all ?? []).flatMap(({ id }) => [poolOwner(id), jobOwner(id)])];
}

/** One that cannot be removed does not shield the rest. */
export async function removeOrphans(server: Reconciled, suspects: SandboxListing[]): Promise<void> {
  const { attempts, lab, store } = server;
  if (suspects.length === 0) return;
  // In this order: a server that is off the roster can name no further sandbox in a record.
  const makers = await makersOf(server);
  const active = await store.attempts.activeSandboxes();
  // One that waits for a lease, or for an outage to end, is starting too, but is making no sandbox.
  const stalled = attempts
    .all()
    .filter(({ state }) => state.phase.is === 'queued' || state.phase.is === 'interrupted')
    .map(({ id }) => id);
  const owning = active.filter(({ id, sandboxId }) => sandboxId ?? !stalled.includes(id));
  const failures: unknown[] = [];
  for (const { id } of orphansAmong(suspects, owning, makers)) {
    if (attempts.all().some(({ state }) => sandboxIn(state.phase)?.id === id)) continue;
    await lab.driver
      .get(id)
      .destroy()
      .catch((error) => failures.push(error));
  }
  if (failures.length > 0) throw failures[0];
}
