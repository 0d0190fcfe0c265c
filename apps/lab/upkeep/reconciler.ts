/** Keeps sandboxes and attempts in step: expires the idle, replaces the broken, saves the changed and removes the ownerless. */
import { setTimeout as delay } from 'node:timers/promises';
import { messageOf } from '../../core/problem';
import type { Attempt } from '../attempts/attempt';
import { Outage, outages, type Part } from '../host/outages';
import { logFailure, logLine } from '../operations/log';
import type { Replica } from '../replicas/replica';
import type { Running } from '../running/running';
import { holdsUnsavedWork } from '../running/takeover';
import type { SandboxListing } from '../sandboxes/driver';
import { type Reconciled, removeOrphans } from './orphans';

const INTERVAL_MS = 3000;
/** An engine's clock may differ from ours, and a sandbox being made has no record yet. */
const ORPHAN_GRACE_MS = 30_000;
const UPGRADE_AFTER_IDLE_MS = 10 * 60_000;

/** An update of replicas drops no shell, so the old images stay until it is over and the learner pauses. */
function mayUpgrade({ bundle, presence }: Attempt, replica?: Replica): boolean {
  // An operator's image is theirs to rebuild, and no new sandbox could start until they have.
  if (bundle.lesson.sandbox.image) return false;
  return !replica || (replica.peers.agreeOnImages && presence.idleMs > UPGRADE_AFTER_IDLE_MS);
}

/** A sandbox from before an upgrade is replaced too, since its guest may lack what this server asks of it. */
async function tend(
  attempt: Attempt,
  running: Running,
  listing?: SandboxListing,
  replica?: Replica,
): Promise<void> {
  const replace = async (cause: 'recovered' | 'upgraded'): Promise<void> => {
    if (!running.signal.aborted)
      await attempt.send({ type: 'replace', sandboxId: running.sandbox.id, cause });
  };
  if (attempt.expiresInMs === 0) await attempt.expire();
  else if (!listing?.whole) await replace('recovered');
  else if (
    listing.outdated &&
    mayUpgrade(attempt, replica) &&
    !(await holdsUnsavedWork(running.lessonSandbox))
  )
    await replace('upgraded');
  else await running.autosave.saveIfDue();
}

async function reconcile(server: Reconciled): Promise<void> {
  const { attempts, lab, replica } = server;
  // Read before the listing, which then cannot be older than any of these sandboxes.
  const before = new Map(attempts.all().map((attempt) => [attempt, attempt.running]));
  const listed = await lab.pool.tend();
  if (outages.message) return;
  const listings = new Map(listed.map((listing) => [listing.id, listing]));
  for (const [attempt, running] of before) {
    const log = (error: unknown): void => attempt.log(messageOf(error));
    if (attempt.presence.isGone && (attempt.place || attempt.state.phase.is === 'queued'))
      attempt.stop({ status: 'paused', reason: 'gone' }).catch(log);
    if (!running || running.signal.aborted) continue;
    running.restraints.review().catch(log);
    tend(attempt, running, listings.get(running.sandbox.id), replica).catch(log);
  }
  attempts.forgetUnused();

  await lab.throwaways.sweep(listed);
  const inUse = new Set([...before.values()].map((running) => running?.sandbox.id));
  const suspects = listed.filter(
    ({ id, createdAt }) =>
      Date.now() - createdAt.getTime() >= ORPHAN_GRACE_MS && !lab.pool.holds(id) && !inUse.has(id),
  );
  await removeOrphans(server, suspects);
}

/** For a server that has stopped making sandboxes, so that no orphan needs any grace. */
export async function removeLeftovers(server: Reconciled): Promise<void> {
  const { lab } = server;
  if (outages.message) return;
  const listed = await lab.driver.list();
  await lab.throwaways.sweep(listed);
  await removeOrphans(server, listed);
}

export async function keepReconciling(server: Reconciled, signal: AbortSignal): Promise<void> {
  const tell = (part: Part, failure?: string): void => {
    const name = part === 'database' ? 'The database' : outages.engineName;
    if (failure === undefined) logLine('info', `${part}.back`, `${name} answers again.`);
    else logLine('error', `${part}.away`, `${name} does not answer: ${failure}`);
    for (const attempt of server.attempts.all()) attempt.changed();
  };
  // For good, since an outage may also end while the server saves the work and stops.
  outages.on('change', tell);
  const stopWatching = outages.watchForSuspension();
  let lastFailure: string | undefined;
  while (!signal.aborted) {
    // While a part is away, nothing can be known to be idle, broken or ownerless.
    if (!outages.message) {
      const failure = await reconcile(server).then(
        () => undefined,
        (error: unknown) => (error instanceof Outage ? undefined : messageOf(error)),
      );
      if (failure && failure !== lastFailure)
        logFailure(`Sandboxes cannot be looked after just now: ${failure}`);
      lastFailure = failure;
    }
    await delay(INTERVAL_MS, undefined, { signal }).catch(() => undefined);
  }
  stopWatching();
}
