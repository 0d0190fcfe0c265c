/** How an attempt gains and loses its sandbox. */
import { stepsBefore } from '../../core/lesson/bundle';
import { messageOf, Problem } from '../../core/problem';
import { LessonSandbox } from '../checks/lesson-sandbox';
import { capture, stopTerraform } from '../sandboxes/guest';
import type { AttemptPatch } from '../store/attempt-store';
import type { Attempt } from './attempt';
import { EARLIER_FILES, restoreAttempt } from './restore';

const NO_SANDBOX = { sandboxId: null, cloudId: null, failure: null };
const STARTING: AttemptPatch = { ...NO_SANDBOX, status: 'starting' };
const SAVE_TRIES = 3;

async function discard(attempt: Attempt, site: LessonSandbox | undefined): Promise<void> {
  // The reconciler removes what is left.
  await site?.sandbox
    .destroy()
    .catch((error) => attempt.around.log(`A sandbox was not removed: ${messageOf(error)}`));
}

function detach(attempt: Attempt): LessonSandbox | undefined {
  const { site } = attempt;
  attempt.site = undefined;
  attempt.clearStep();
  return site;
}

async function launch(attempt: Attempt, offered?: Uint8Array): Promise<void> {
  try {
    const { site, entered } = await restoreAttempt(attempt, await attempt.around.lab, offered);
    const patch = {
      status: 'ready',
      sandboxId: site.sandbox.id,
      cloudId: site.cloudId,
      facts: site.facts,
      entered,
    } as const;
    await attempt.around.store.update(attempt.record.id, patch);
    attempt.site = site;
    attempt.touch();
    attempt.reflect(patch);
  } catch (error) {
    attempt.around.log(`A sandbox for ${attempt.bundle.slug} did not start: ${messageOf(error)}`);
    await attempt.update({ ...NO_SANDBOX, status: 'failed', failure: messageOf(error).replaceAll('\0', '') });
  }
}

/** Resolves once `begin` has, while the sandbox that it asks for goes on starting. */
function relaunch(
  attempt: Attempt,
  begin: () => Promise<{ offered?: Uint8Array } | undefined>,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const work = async (): Promise<void> => {
      const wanted = await begin().catch(reject);
      resolve();
      if (wanted) await launch(attempt, wanted.offered);
    };
    attempt.exclusively(work).catch((error) => attempt.around.log(messageOf(error)));
  });
}

export async function start(attempt: Attempt): Promise<void> {
  // A second click must not wait behind the start that the first one began.
  if (attempt.record.status === 'starting') return;
  await relaunch(attempt, async () => {
    if (attempt.site) return undefined;
    attempt.stage = 'Starting the sandbox';
    await attempt.update(STARTING);
    return {};
  });
}

export function rewind(attempt: Attempt, stepId: string): Promise<void> {
  return relaunch(attempt, async () => {
    const {
      record,
      bundle: { lesson },
    } = attempt;
    const position = stepsBefore(lesson, stepId).length;
    if (position > stepsBefore(lesson, record.stepId).length)
      throw new Problem('That step has not been reached yet.', 'conflict');
    const later = lesson.steps.slice(position + 1).map(({ id }) => id);
    const patch = { ...STARTING, stepId };
    await attempt.around.store.rewind(record.id, stepId, later, patch);
    for (const id of [stepId, ...later]) record.steps[id] = { ...attempt.stepRecord(id), replies: {} };
    void discard(attempt, detach(attempt));
    attempt.reflect(patch);
    return {};
  });
}

/** Replaces a sandbox that has lost a part, and keeps whatever files can still be read from it. */
export function recover(attempt: Attempt, site: LessonSandbox): Promise<void> {
  return relaunch(attempt, async () => {
    if (attempt.site !== site) return undefined;
    const offered = (await capture(site.sandbox).catch(() => undefined))?.files;
    await attempt.update(STARTING);
    void discard(attempt, detach(attempt));
    attempt.notice = offered
      ? `Part of the sandbox stopped, so you are back at your last saved work. Your newer files are in ~/${EARLIER_FILES}.`
      : 'The sandbox stopped, so you are back at your last saved work.';
    attempt.changed();
    return { offered };
  });
}

async function saveLast(attempt: Attempt, site: LessonSandbox): Promise<void> {
  const { record, around } = attempt;
  const { images } = (await around.lab).driver;
  for (let tries = 0; tries < SAVE_TRIES; tries += 1) {
    const sight = await site.look();
    const snapshot = sight.busy ? undefined : await site.save(sight, images, record.entered);
    if (snapshot) {
      await around.store.saveSnapshot(record.id, record.stepId, false, snapshot);
      if (sight.overflow) attempt.notice = `Your work is saved, but not all of your files. ${sight.overflow}`;
      return;
    }
    await stopTerraform(site.sandbox);
  }
  throw new Error('something kept writing to the cloud');
}

export function stop(attempt: Attempt, status: 'expired' | 'ended' | 'paused'): Promise<void> {
  return attempt.exclusively(async () => {
    if (!attempt.site || (status === 'expired' && attempt.expiresInMs > 0)) return;
    const site = detach(attempt) as LessonSandbox;
    attempt.stage = 'Saving your work';
    attempt.changed();
    await saveLast(attempt, site).catch((error) => {
      attempt.notice = `Your latest changes could not be saved (${messageOf(error)}). You will resume from the save before.`;
    });
    await discard(attempt, site);
    await attempt.update({ ...NO_SANDBOX, status });
  });
}

/** Takes over what a server that was killed left behind. The shell in a live sandbox never noticed. */
export function adopt(attempt: Attempt): Promise<void> {
  return attempt.exclusively(async () => {
    const { status, sandboxId, cloudId, facts } = attempt.record;
    if (status !== 'ready' || !sandboxId || !cloudId) return launch(attempt);
    const { driver } = await attempt.around.lab;
    attempt.site = new LessonSandbox(driver.get(sandboxId), attempt.bundle, cloudId, facts);
    attempt.changed();
  });
}
