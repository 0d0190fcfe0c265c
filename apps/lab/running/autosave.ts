/** Saves work in the middle of a step, so that a sandbox that is lost costs a few minutes of it at most. */
import { hasEntry } from '../../core/lesson/bundle';
import { CloudLost, type LessonSandbox } from '../checks/lesson-sandbox';
import { hashOf } from '../hash';
import { Outage } from '../host/outages';
import type { Snapshot } from '../../core/snapshot';
import type { Attempt } from '../attempts/attempt';

const DEFAULT_MINUTES = 3;
/** A save that Terraform or an outage was in the way of is tried again this many times sooner. */
const OVERDUE_HASTE = 6;

interface Saver {
  /** Never rejects. */
  running?: Promise<void>;
  overdue: boolean;
  /** Of the work that was last saved, or found to be saved already. */
  mark?: string;
}

const savers = new WeakMap<LessonSandbox, Saver>();

function sameWork(one: Snapshot, other: Snapshot | undefined): boolean {
  const same = (a = new Uint8Array() as Uint8Array, b = new Uint8Array() as Uint8Array): boolean =>
    Buffer.compare(a, b) === 0;
  // Otherwise a restore would make an edit again that the shell has undone.
  if (!other || one.manifest.lastEdit !== other.manifest.lastEdit) return false;
  return same(one.files, other.files) && same(one.cloud, other.cloud);
}

async function save(attempt: Attempt, site: LessonSandbox, saver: Saver): Promise<void> {
  const { record, around } = attempt;
  const { stepId, entered } = record;
  const moved = (): boolean =>
    attempt.site !== site || record.stepId !== stepId || record.entered !== entered;
  const { queue, driver } = await around.lab;
  const taken = await queue.run('round', async () => {
    if (moved()) return undefined;
    attempt.unsavedSince = undefined;
    const sight = await site.look();
    const mark = hashOf([stepId, entered, sight.digest, sight.cloud, sight.commands, sight.lastEdit]);
    // Part of a project must not take the place of the last whole save.
    if (sight.unsound) return undefined;
    const snapshot =
      sight.busy || mark === saver.mark ? undefined : await site.save(sight, driver.images, entered);
    saver.overdue = !snapshot && mark !== saver.mark;
    return snapshot && { snapshot, mark };
  });
  if (!taken) return;
  await attempt.exclusively(async () => {
    if (moved()) return void (attempt.unsavedSince ??= performance.now());
    // The save that this sandbox began with has no mark.
    const stored =
      saver.mark === undefined && sameWork(taken.snapshot, await around.store.latestSnapshot(record.id));
    if (!stored) {
      await around.store.saveSnapshot(record.id, stepId, false, taken.snapshot);
      attempt.savedAt = new Date();
      attempt.changed();
    }
    saver.mark = taken.mark;
  });
}

function saverOf(site: LessonSandbox): Saver {
  const saver = savers.get(site) ?? { overdue: false };
  savers.set(site, saver);
  return saver;
}

/** For when the stored snapshots may not be what the last save left. */
export function forgetSaves(attempt: Attempt): void {
  if (!attempt.site) return;
  saverOf(attempt.site).mark = undefined;
  attempt.unsavedSince ??= performance.now();
}

/** Disturbs nothing in the sandbox, and so saves nothing while Terraform runs. */
export async function saveNow(attempt: Attempt, site: LessonSandbox): Promise<void> {
  const { step, record } = attempt;
  const saver = saverOf(site);
  if (saver.running) await saver.running;
  // Half of a step's hidden setup is nothing to resume from.
  if (step && hasEntry(step) && !record.entered) return;
  const saving = save(attempt, site, saver);
  saver.running = saving.catch(() => undefined);
  try {
    await saving;
  } catch (error) {
    // The next round replaces a sandbox whose cloud is lost, from the save before.
    if (attempt.site !== site || error instanceof CloudLost) return;
    attempt.unsavedSince = performance.now();
    saver.overdue = error instanceof Outage;
    throw error;
  } finally {
    saver.running = undefined;
  }
}

/** Costs nothing, and asks nothing of the sandbox, until the learner has done something and time has passed. */
export async function saveIfDue(attempt: Attempt, site: LessonSandbox): Promise<void> {
  const { unsavedSince, around } = attempt;
  const saver = saverOf(site);
  const waitMs = ((around.saveMinutes ?? DEFAULT_MINUTES) * 60_000) / (saver.overdue ? OVERDUE_HASTE : 1);
  if (saver.running || unsavedSince === undefined || performance.now() - unsavedSince < waitMs) return;
  await saveNow(attempt, site);
}
