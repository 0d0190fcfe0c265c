/** Keeps sandboxes and attempts in step: expires the idle, replaces the broken, saves the changed and removes the ownerless. */
import { setTimeout as delay } from 'node:timers/promises';
import { messageOf } from '../../core/problem';
import type { LessonSandbox } from '../checks/lesson-sandbox';
import { watchOver } from '../running/restraint';
import { Outage, outages, type Part } from '../host/outages';
import type { Lab } from '../lab';
import { logLine } from '../operations/log';
import type { SandboxListing } from '../sandboxes/driver';
import type { Attempt } from './attempt';
import type { Attempts } from './attempts';
import { saveIfDue } from '../running/autosave';
import { catchUp } from './healing';
import { recover, startIfInterrupted, stop, upgrade } from './lifecycle';
import { removeOrphans } from './orphans';

const INTERVAL_MS = 3000;
/** An engine's clock may differ from ours, and a sandbox being made has no record yet. */
const ORPHAN_GRACE_MS = 30_000;
const UPGRADE_AFTER_IDLE_MS = 10 * 60_000;

/** An update of replicas drops no shell, so the old images stay until it is over and the learner pauses. */
function mayUpgrade({ bundle, around: { replica }, idleMs }: Attempt): boolean {
  // An operator's image is theirs to rebuild, and no new sandbox could start until they have.
  if (bundle.lesson.sandbox.image) return false;
  return !replica || (replica.peers.agreeOnImages && idleMs > UPGRADE_AFTER_IDLE_MS);
}

async function replaceIfDue(attempt: Attempt, site: LessonSandbox, listing?: SandboxListing): Promise<void> {
  if (attempt.expiresInMs === 0) await stop(attempt, 'expired');
  else if (!listing?.whole) await recover(attempt, site);
  else if (listing.outdated && mayUpgrade(attempt)) await upgrade(attempt, site);
}

async function reconcile(attempts: Attempts, lab: Lab, busy: WeakSet<Attempt>): Promise<void> {
  // Read before the listing, which then cannot be older than any of these sandboxes.
  const running = attempts
    .all()
    .flatMap((attempt) => (attempt.site ? [{ attempt, site: attempt.site }] : []));
  const listed = await lab.pool.tend();
  if (outages.message) return;
  const listings = new Map(listed.map((listing) => [listing.id, listing]));
  for (const { attempt, site } of running.filter(({ attempt }) => !attempt.moved)) {
    attempts.inBackground(watchOver(attempt, site), attempt);
    const listing = listings.get(site.sandbox.id);
    if (listing?.whole && attempt.expiresInMs > 0) attempts.inBackground(saveIfDue(attempt, site), attempt);
    // It waits its turn behind the attempt's other work, and once is enough.
    if (busy.has(attempt)) continue;
    busy.add(attempt);
    const replacing = replaceIfDue(attempt, site, listing).finally(() => busy.delete(attempt));
    attempts.inBackground(replacing, attempt);
  }
  for (const attempt of attempts.all()) attempts.inBackground(startIfInterrupted(attempt), attempt);
  for (const attempt of attempts.all())
    if (attempt.roomWait.place) attempt.around.admission?.dropIfGone(attempt);
  attempts.forgetUnused();

  await lab.throwaways.sweep(listed);
  const inUse = new Set(running.map(({ site }) => site.sandbox.id));
  const suspects = listed.filter(
    ({ id, createdAt }) =>
      Date.now() - createdAt.getTime() >= ORPHAN_GRACE_MS && !lab.pool.holds(id) && !inUse.has(id),
  );
  await removeOrphans(attempts, lab, suspects);
}

/** For a server that has stopped making sandboxes, so that no orphan needs any grace. */
export async function removeLeftovers(attempts: Attempts, lab: Lab): Promise<void> {
  if (outages.message) return;
  const listed = await lab.driver.list();
  await lab.throwaways.sweep(listed);
  await removeOrphans(attempts, lab, listed);
}

export async function keepReconciling(attempts: Attempts, lab: Lab, signal: AbortSignal): Promise<void> {
  const tell = (part: Part, failure?: string): void => {
    const name = part === 'database' ? 'The database' : outages.engineName;
    if (failure === undefined) logLine('info', `${part}.back`, `${name} answers again.`);
    else logLine('error', `${part}.away`, `${name} does not answer: ${failure}`);
    for (const attempt of attempts.all()) {
      // At once, so that it comes before whatever else now writes to the attempt's record.
      if (part === 'database' && failure === undefined) attempts.inBackground(catchUp(attempt), attempt);
      attempt.changed();
    }
  };
  // For good, since an outage may also end while the server saves the work and stops.
  outages.on('change', tell);
  const stopWatching = outages.watchForSuspension();
  const busy = new WeakSet<Attempt>();
  let lastFailure: string | undefined;
  while (!signal.aborted) {
    // While a part is away, nothing can be known to be idle, broken or ownerless.
    if (!outages.message) {
      const failure = await reconcile(attempts, lab, busy).then(
        () => undefined,
        (error: unknown) => (error instanceof Outage ? undefined : messageOf(error)),
      );
      if (failure && failure !== lastFailure)
        attempts.around.log(`Sandboxes cannot be looked after just now: ${failure}`);
      lastFailure = failure;
    }
    await delay(INTERVAL_MS, undefined, { signal }).catch(() => undefined);
  }
  stopWatching();
}
