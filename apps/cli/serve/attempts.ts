import { setTimeout as delay } from 'node:timers/promises';
import { once, upperFirst } from 'es-toolkit';
import { msg, type Text } from '../../core/messages/message';
import { messageOf } from '../../core/problem';
import { Admission } from '../../lab/capacity/capacity';
import { fitLab } from '../../lab/capacity/fit';
import { DEFAULT_LIMITS } from '../../lab/admission/limits';
import { Attempts } from '../../lab/attempts/attempts';
import { type Lab, openLab } from '../../lab/lab';
import { logFailure } from '../../lab/operations/log';
import { SharedSetups } from '../../lab/replicas/shared-setups';
import { Steward } from '../../lab/replicas/steward';
import { progress } from '../with-lab';
import { keepHouse } from './disk';
import type { Host } from './host';
import type { ServeOptions, Undo } from './options';

/** How long a hand-over leaves the solutions and setups that are under way to end. */
const JOBS_GRACE_MS = 5000;
/** What has not moved by then is taken over as after a kill. */
const HAND_OVER_MS = 45_000;

export interface Serving {
  attempts: Attempts;
  steward?: Steward;
}

/** Whether everything was let go of in time. */
async function handOver(steward: Steward, closeLab: () => Promise<void>): Promise<boolean> {
  const handing = steward.handOverAll().then(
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

/** Lessons can be read while the images build, so this does not wait for the lab. */
export function openAttempts(host: Host, options: ServeOptions, signal: AbortSignal, undo: Undo): Serving {
  const { catalog, store, platform, installation, replica } = host;
  let preparing: Text | undefined = msg('stage.images');
  const onProgress = (message: string): void => {
    progress(message);
    preparing = upperFirst(message);
    for (const attempt of attempts.all()) attempt.changed();
  };
  const stopping = new AbortController();
  const stopped = AbortSignal.any([signal, stopping.signal]);
  const { lifeMinutes = Math.max(DEFAULT_LIMITS.lifeMinutes, options.idleMinutes) } = options;
  const admission = new Admission(
    { ...DEFAULT_LIMITS, ...options, lifeMinutes },
    replica && {
      store: store.places,
      serverId: replica.peers.id,
      mask: replica.secret.mask,
      counts: replica.counts,
    },
  );
  const openSizedLab = async (): Promise<Lab> => {
    const sizing = await platform.sizing(options.capacity);
    admission.setCapacity(sizing.learners);
    progress(`The capacity is ${sizing.learners}; further learners will queue.`);
    const opened = await openLab({
      platform,
      installation,
      onProgress,
      signal: stopped,
      poolSize: options.pool,
      snapshotMb: options.snapshotMb,
      replica: replica && { id: replica.peers.id, setups: new SharedSetups(store.setups, replica) },
    });
    fitLab(opened, admission, sizing, () => 1 + (replica?.peers.all.length ?? 0));
    return opened;
  };
  const lab = openSizedLab();
  const ifOpened = lab.then(
    (opened) => {
      preparing = undefined;
      return opened;
    },
    () => undefined,
  );
  const { idleMinutes, saveMinutes } = options;
  const attempts = new Attempts({
    catalog,
    store,
    lab,
    idleMinutes,
    saveMinutes,
    onStop: options.onStop,
    admission,
    disk: host.disk,
    replica,
    preparing: () => preparing,
    log: logFailure,
  });
  const steward = replica && new Steward(attempts, replica);
  const closeLab = once((): Promise<void> => ifOpened.then((opened) => opened?.close()));
  undo.push(keepHouse(host, attempts));
  undo.push(async () => {
    stopping.abort();
    if (steward && (await steward.retire())) {
      admission.close();
      if (!(await handOver(steward, closeLab)) || !(await steward.takeBack())) return;
    }
    // Together, since an attempt that is starting may be waiting for a setup in one of the lab's sandboxes.
    await Promise.all([closeLab(), attempts.close()]);
  });
  return { attempts, steward };
}
