/** Makes a server's parts, and gives each what it depends on. */
import { setTimeout as delay } from 'node:timers/promises';
import { once, upperFirst } from 'es-toolkit';
import { msg, type Text } from '../../core/messages/message';
import { messageOf } from '../../core/problem';
import { StartRates } from '../../lab/admission/start-rates';
import { Attempts } from '../../lab/attempts/attempts';
import { Starts } from '../../lab/attempts/starts';
import { Capacity } from '../../lab/capacity/capacity';
import { Classrooms } from '../../lab/classes/classrooms';
import { forgetChangesWith } from '../../lab/debrief/changes';
import { Journal } from '../../lab/debrief/journal';
import type { Site } from '../../lab/http/site';
import { type Lab, openLab } from '../../lab/lab';
import { Browsers } from '../../lab/learners/browsers';
import { Learners } from '../../lab/learners/learners';
import { troubleOf } from '../../lab/upkeep/health';
import { logFailure } from '../../lab/operations/log';
import { classKey, keyOf } from '../../lab/replicas/assignment-keys';
import { SharedSetups } from '../../lab/replicas/shared-setups';
import { logAttempt } from '../../lab/upkeep/attempt-log';
import { Failover } from '../../lab/upkeep/failover';
import { Housekeeper } from '../../lab/upkeep/housekeeper';
import { watchStacks } from '../../lab/upkeep/stack-watch';
import { type Cleanups, lifeMinutesOf, type ServeOptions } from '../settings/serve';
import { progress } from '../with-lab';
import type { Host } from './host';

/** How long a hand-over leaves the solutions and setups that are under way to end. */
const JOBS_GRACE_MS = 5000;
/** What has not moved by then is taken over as after a kill. */
const HAND_OVER_MS = 45_000;

/** Whether everything was let go of in time. */
async function handOver(failover: Failover, closeLab: () => Promise<void>): Promise<boolean> {
  const handing = failover.handOverAll().then(
    () => true,
    (error: unknown) => {
      logFailure(messageOf(error));
      return false;
    },
  );
  const within = (ms: number): Promise<boolean> => Promise.race([handing, delay(ms, false, { ref: false })]);
  await within(JOBS_GRACE_MS);
  await closeLab();
  return within(HAND_OVER_MS);
}

/** Spares and throwaways keep within what the learners' sandboxes leave. Replicas each get a share of that. */
async function openSizedLab(
  { platform, installation, store, replica, catalog }: Host,
  options: ServeOptions,
  capacity: Capacity,
  opening: { signal: AbortSignal; onProgress(message: string): void },
): Promise<Lab> {
  const sizing = await platform.sizing(options.capacity);
  capacity.resize(sizing.learners);
  progress(`The capacity is ${sizing.learners}; further learners will queue.`);
  const lab = await openLab({
    ...opening,
    platform,
    installation,
    poolSize: options.pool,
    snapshotMb: options.snapshotMb,
    replica: replica && { id: replica.peers.id, setups: new SharedSetups(store.setups, replica) },
  });
  const servers = (): number => 1 + (replica?.peers.all.length ?? 0);
  lab.throwaways.limitTo(sizing.copies);
  lab.pool.keepWithin(
    () => Math.floor((sizing.sandboxes - capacity.running) / servers()) - lab.throwaways.count,
  );
  // Afterwards, so that no lesson of the base stack waits for the others.
  watchStacks(catalog, lab.driver, opening.signal);
  return lab;
}

/** Lessons can be read while the images build, so this does not wait for the lab. */
export function assemble(
  host: Host,
  options: ServeOptions,
  signal: AbortSignal,
  cleanups: Cleanups,
): { site: Site; failover?: Failover } {
  const { accounts, catalog, disk, embedded, installation, platform, replica, store } = host;
  const { idleMinutes, saveMinutes, trustProxy, url: publicUrl } = options;
  const limits = { ...options, lifeMinutes: lifeMinutesOf(options) };
  const sharing = replica && { store: store.leases, serverId: replica.peers.id, mask: replica.secret.mask };
  const capacity = new Capacity(limits, sharing);

  let preparing: Text | undefined = msg('stage.images');
  const onProgress = (message: string): void => {
    progress(message);
    if (preparing === undefined) return;
    preparing = upperFirst(message);
    for (const attempt of attempts.all()) attempt.changed();
  };
  const stopper = new AbortController();
  const stopping = AbortSignal.any([signal, stopper.signal]);
  const lab = openSizedLab(host, options, capacity, { signal: stopping, onProgress });
  const ifOpened = lab.then(
    (opened) => ((preparing = undefined), opened),
    () => undefined,
  );

  const attempts = new Attempts({
    ...{ capacity, catalog, lab, store, stopping, idleMinutes, saveMinutes },
    roundsPerMinute: limits.roundsPerMinute,
    isOurs: replica && ((belonging) => replica.assignments.holds(keyOf(belonging))),
  });
  const classrooms = new Classrooms(
    store.classes,
    catalog,
    replica && ((id) => replica.assignments.holds(classKey(id))),
  );
  const journal = new Journal(store.journal);
  attempts.use((attempt, stored) => classrooms.follow(attempt, stored));
  attempts.use((attempt) => journal.follow(attempt));
  attempts.use(forgetChangesWith);
  attempts.use(logAttempt);
  const starts = new Starts(attempts, {
    store,
    capacity,
    disk,
    rates: new StartRates(limits, replica?.counts),
  });
  const parts = { attempts, starts, classrooms, journal, browsers: new Browsers(store.learners), store };
  const learners = new Learners(store.learners, parts);
  const failover = replica && new Failover({ ...parts, learners }, replica);

  const pruneImages = (current: Lab['driver']['images']): Promise<number> =>
    platform.pruneImages(installation, current);
  cleanups.push(
    new Housekeeper({ attempts, store, catalog, lab, replica, disk, embedded, pruneImages }).start(),
  );
  const closeLab = once((): Promise<void> => ifOpened.then((opened) => opened?.close()));
  cleanups.push(() => journal.written());
  cleanups.push(async () => {
    stopper.abort();
    if (failover && (await failover.retire())) {
      capacity.close();
      if (!(await handOver(failover, closeLab)) || !(await failover.takeBack())) return;
    }
    // Together, since an attempt that is starting may be waiting for a setup in one of the lab's sandboxes.
    await Promise.all([closeLab(), attempts.close(options.onStop)]);
  });

  const site: Site = {
    ...parts,
    ...{ accounts, capacity, catalog, disk, lab, replica, limits, idleMinutes, publicUrl, trustProxy },
    learners: failover ?? learners,
    preparing: () => preparing,
    trouble: () => troubleOf(signal, disk.usage().shortage),
  };
  return { site, failover };
}
