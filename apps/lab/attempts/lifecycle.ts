/** How an attempt gains and loses its sandbox. */
import { once } from 'node:events';
import { textOf } from '../../core/errors';
import { stepsBefore } from '../../core/lesson/bundle';
import { msg } from '../../core/messages/message';
import { toStored } from '../../core/messages/stored';
import { messageOf, Problem } from '../../core/problem';
import { LessonSandbox } from '../checks/lesson-sandbox';
import { outages } from '../host/outages';
import { capture } from '../sandboxes/guest';
import type { AttemptPatch } from '../store/attempt-store';
import type { Attempt } from './attempt';
import { saveNow } from './autosave';
import { EARLIER_FILES, restoreAttempt } from './restore';
import { WaitGivenUp } from './room-wait';
import { saveWork } from './saving';
import { holdsUnsavedWork, setupWasBegun, waitForEarlierRound } from './takeover';

const NO_SANDBOX = { sandboxId: null, cloudId: null, failure: null };
const STARTING: AttemptPatch = { ...NO_SANDBOX, status: 'starting' };

/** Attempts whose start an outage broke, or that gave up their wait for room. */
const interrupted = new WeakSet<Attempt>();
/** An engine that is shutting down fails starts for a while before it stops answering. */
const lastFailures = new WeakMap<Attempt, { at: number; engineOutages: number }>();
const ENGINE_SHUTDOWN_MS = 30_000;
/** Attempts that this server is done with, and whether their sandboxes are kept for another. */
const leaving = new WeakMap<Attempt, { kept: boolean }>();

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

/** For what has happened whether or not it can be stored: the page must still offer a way on. */
async function settle(attempt: Attempt, patch: AttemptPatch): Promise<void> {
  try {
    await attempt.around.store.update(attempt.record.id, patch);
  } finally {
    attempt.reflect(patch);
  }
}

async function notStarted(attempt: Attempt, error: unknown): Promise<void> {
  if (leaving.has(attempt)) {
    // Left as starting, it is started by the next server.
    if (!leaving.get(attempt)?.kept) await settle(attempt, { ...NO_SANDBOX, status: 'paused' });
    return;
  }
  if (error instanceof WaitGivenUp) return void interrupted.add(attempt);
  attempt.around.log(`A sandbox for ${attempt.bundle.slug} did not start: ${messageOf(error)}`);
  // It stays starting, and so keeps its place on the host.
  if (await outages.behind(error)) return void interrupted.add(attempt);
  lastFailures.set(attempt, { at: outages.now(), engineOutages: outages.counts.engine });
  const failure = toStored(textOf(error));
  await settle(attempt, { ...NO_SANDBOX, status: 'failed', failure });
}

async function launch(attempt: Attempt): Promise<void> {
  interrupted.delete(attempt);
  if (!attempt.admitted(() => launch(attempt))) return;
  let site: LessonSandbox | undefined;
  try {
    const restored = await restoreAttempt(attempt, await attempt.around.lab);
    site = restored.site;
    const { sandbox, cloudId, facts } = site;
    const patch: AttemptPatch = {
      status: 'ready',
      sandboxId: sandbox.id,
      cloudId,
      facts,
      entered: restored.entered,
    };
    // The notice stays on the page for now, and need not outlive this server.
    await attempt.around.store.update(attempt.record.id, { ...patch, notice: null });
    attempt.site = site;
    attempt.unsavedSince = undefined;
    attempt.reflect(patch);
  } catch (error) {
    await discard(attempt, site);
    await notStarted(attempt, error);
  }
}

/** Resolves once `begin` has, while the sandbox that it asks for goes on starting. */
function relaunch(attempt: Attempt, begin: () => Promise<boolean>): Promise<void> {
  return new Promise((resolve, reject) => {
    const work = async (): Promise<void> => {
      const wanted = await begin().catch(reject);
      resolve();
      if (wanted) await launch(attempt);
    };
    attempt
      .exclusively(work)
      .catch((error) => (attempt.moved ? reject(error) : attempt.around.log(messageOf(error))));
  });
}

/** Saves the work and destroys the sandbox. If the database or the engine fails, the sandbox stays. */
async function retire(attempt: Attempt, site: LessonSandbox, patch: AttemptPatch): Promise<void> {
  outages.assertNone();
  detach(attempt);
  attempt.stage = msg('stage.saving');
  attempt.changed();
  let notice: string | null;
  try {
    const lost = await saveWork(attempt, site);
    notice = lost && toStored(lost);
    // What could not be had may still be there when the engine is back.
    if (notice) await outages.checkEngine().then(() => outages.assertNone());
    // Stored first, so that a kill leaves an orphan, and not a record of a sandbox that is half gone.
    await attempt.around.store.update(attempt.record.id, { ...patch, notice });
  } catch (error) {
    attempt.site = site;
    attempt.changed();
    throw error;
  }
  await discard(attempt, site);
  attempt.reflect({ ...patch, notice });
}

export async function start(attempt: Attempt): Promise<void> {
  // A second click must not wait behind the start that the first one began.
  if (attempt.record.status === 'starting' && attempt.isOccupied) return;
  await relaunch(attempt, async () => {
    if (attempt.site) return false;
    outages.assertNone();
    attempt.stage = msg('stage.starting');
    await attempt.update(STARTING);
    return true;
  });
}

function failedJustBeforeOutage(attempt: Attempt): boolean {
  const failure = attempt.record.status === 'failed' ? lastFailures.get(attempt) : undefined;
  if (!failure) return false;
  return failure.engineOutages < outages.counts.engine && outages.now() - failure.at < ENGINE_SHUTDOWN_MS;
}

export async function startIfInterrupted(attempt: Attempt): Promise<void> {
  if (attempt.isOccupied) return;
  if (interrupted.has(attempt) || failedJustBeforeOutage(attempt)) await start(attempt);
}

/**
 * Drops the sandbox unsaved, and starts one from the snapshot that `change` has made the latest.
 * `change` stores the patch that it returns, which includes the one that it is given.
 */
export function replaceSandbox(
  attempt: Attempt,
  change: (starting: AttemptPatch) => Promise<AttemptPatch>,
): Promise<void> {
  return relaunch(attempt, async () => {
    outages.assertNone();
    const patch = await change(STARTING);
    void discard(attempt, detach(attempt));
    attempt.stage = msg('stage.starting');
    attempt.reflect(patch);
    return true;
  });
}

/** The ids of a step and of those after it. */
export function stepsFrom({ bundle: { lesson } }: Attempt, stepId: string): string[] {
  return lesson.steps.slice(stepsBefore(lesson, stepId).length).map(({ id }) => id);
}

export function rewind(attempt: Attempt, stepId: string): Promise<void> {
  const { record, around } = attempt;
  return replaceSandbox(attempt, async (starting) => {
    const steps = stepsFrom(attempt, stepId);
    if (record.stepId !== null && !steps.includes(record.stepId))
      throw new Problem(msg('step.notReached'), 'conflict');
    const patch = { ...starting, stepId };
    await around.store.rewind(record.id, stepId, steps.slice(1), patch);
    attempt.reopen(steps);
    attempt.emit('happened', { kind: 'rewind', to: stepId });
    return patch;
  });
}

/** Replaces a sandbox that has lost a part. */
export function recover(attempt: Attempt, site: LessonSandbox): Promise<void> {
  return relaunch(attempt, async () => {
    if (attempt.site !== site) return false;
    await retire(attempt, site, STARTING);
    attempt.record.notice ??= toStored(msg('notice.recovered'));
    return true;
  });
}

/** Replaces a sandbox from before an upgrade, whose guest may lack what this server asks of it. */
export async function upgrade(attempt: Attempt, site: LessonSandbox): Promise<void> {
  if (await holdsUnsavedWork(site)) return;
  await relaunch(attempt, async () => {
    if (attempt.site !== site) return false;
    await retire(attempt, site, STARTING);
    attempt.record.notice ??= toStored(msg('notice.upgraded'));
    return true;
  });
}

function cuttingWaitShort(attempt: Attempt, work: () => Promise<void> | void): Promise<void> {
  return attempt.roomWait.cutShortFor(() => attempt.exclusively(work));
}

export function stop(attempt: Attempt, status: 'expired' | 'ended' | 'paused'): Promise<void> {
  return cuttingWaitShort(attempt, async () => {
    if (status === 'expired' && attempt.expiresInMs > 0) return;
    if (attempt.site) await retire(attempt, attempt.site, { ...NO_SANDBOX, status });
    else if (interrupted.delete(attempt)) await settle(attempt, { ...NO_SANDBOX, status });
  });
}

/** For a server that is stopping: saves the work, and removes the sandbox unless it is kept for the next. */
export async function shutDown(attempt: Attempt): Promise<void> {
  const kept = attempt.around.onStop === 'keep';
  leaving.set(attempt, { kept });
  if (!kept) return stop(attempt, 'paused');
  // A start or a pass that is under way comes first.
  await cuttingWaitShort(attempt, () => undefined);
  if (attempt.site) await saveNow(attempt, attempt.site);
}

/** From now on a start that fails, as this server's lab closes, is left to the next server. */
export function expectHandOver(attempt: Attempt): void {
  leaving.set(attempt, { kept: true });
}

/** Before a hand-over: resolves once no start, stop or pass is under way, and lets none begin again. */
export function freeze(attempt: Attempt): Promise<void> {
  expectHandOver(attempt);
  const holdUntilMoved = (frozen: () => void): void => {
    const hold = async (): Promise<void> => {
      frozen();
      await once(attempt, 'moved');
    };
    // It is refused only if it has moved already.
    attempt.exclusively(hold).catch(() => frozen());
  };
  return attempt.roomWait.cutShortFor(() => new Promise<void>(holdUntilMoved));
}

/** Half of a step's hidden setup can be neither finished nor run again, so the step starts from its snapshot. */
async function beginStepAgain(attempt: Attempt, site: LessonSandbox): Promise<void> {
  const { record, around } = attempt;
  const captured = await capture(site.sandbox).catch(() => undefined);
  if (captured) await around.store.keepEarlierFiles(record.id, captured.files);
  await attempt.update(STARTING);
  await discard(attempt, site);
  if (captured) record.notice = toStored(msg('notice.stepBegunAgain', { folder: EARLIER_FILES }));
  await launch(attempt);
}

/** Takes over what an earlier server left behind. The shell in a live sandbox never noticed. */
export function adopt(attempt: Attempt): Promise<void> {
  return attempt.exclusively(async () => {
    const { step, record } = attempt;
    const { status, sandboxId, cloudId, facts } = record;
    if (status !== 'ready' || !sandboxId || !cloudId) return launch(attempt);
    const { driver } = await attempt.around.lab;
    const site = new LessonSandbox(driver.get(sandboxId), attempt.bundle, cloudId, facts);
    if (step?.setup && !record.entered && (await setupWasBegun(site, step.id)))
      return beginStepAgain(attempt, site).catch((error) => notStarted(attempt, error));
    const saved = (await attempt.around.store.latestSnapshot(record.id))?.manifest;
    // Killed between a step's setup and the next save, a server leaves no word of where the learner's doing began.
    const isLost = step?.setup && !saved?.entered;
    site.start = isLost ? { seq: Number.MAX_SAFE_INTEGER } : (saved?.start ?? site.start);
    const lastStored = await attempt.around.store.edits.last({ attemptId: record.id });
    site.lastEdit = Math.max(saved?.lastEdit ?? 0, lastStored);
    waitForEarlierRound(site);
    attempt.site = site;
    attempt.workChanged();
  });
}
