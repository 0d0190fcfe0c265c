import { setTimeout as delay } from 'node:timers/promises';
import type { SandboxEvents } from '../../core/attempt/events';
import { msg } from '../../core/messages/message';
import { Failure, messageOf } from '../../core/problem';
import { EARLIER_FILES } from '../../core/sandbox-paths';
import type { LessonSandbox } from '../checks/lesson-sandbox';
import { LimitHit } from '../containment/health';
import type { Owner } from '../running/owner';
import type { Running } from '../running/running';
import { capture, snapshotBytesOf, stopTerraform } from '../sandboxes/guest';

const TRIES = 3;
/** For an edit or a step's setup that is under way. */
const QUIET_TIMEOUT_MS = 30_000;
/** A learner who waits to go back is not kept long by a sandbox that hardly answers. */
const ASIDE_TIMEOUT_MS = 10_000;

type Saved = SandboxEvents['saved'];

async function lastSnapshot({ lessonSandbox, lab }: Running, entered: boolean): Promise<Saved> {
  for (let tries = 0; tries < TRIES; tries += 1) {
    const scan = await lessonSandbox.look();
    if (scan.full) throw new LimitHit(msg('limitHit.disk'));
    if (!scan.busy && lessonSandbox.health.has('cut-short')) throw new LimitHit(msg('limitHit.cutShort'));
    await lessonSandbox.keepCalls();
    const snapshot = scan.busy ? undefined : await lessonSandbox.save(scan, lab.driver.images, entered);
    if (snapshot)
      return { snapshot, notice: scan.overflow && msg('notice.partlySaved', { detail: scan.overflow }) };
    await stopTerraform(lessonSandbox.sandbox);
  }
  throw new Failure(msg('failure.cloudBusy'));
}

/** Few enough to lie beside the last save without filling the next sandbox too. Nothing, if they cannot be read. */
export async function filesToSetAside({ sandbox, health }: LessonSandbox): Promise<Uint8Array | undefined> {
  if (health.has('processes')) return undefined;
  const limits = { bytes: snapshotBytesOf(sandbox) / 4, timeoutMs: ASIDE_TIMEOUT_MS };
  return (await capture(sandbox, limits).catch(() => undefined))?.files;
}

function limitHitBehind(error: unknown): LimitHit | undefined {
  return [error, (error as Error | undefined)?.cause].find((one) => one instanceof LimitHit);
}

/** All that can still be had from a sandbox that is about to go. Its notice says what is missing. */
export async function lastSave(attempt: Owner, running: Running): Promise<Saved> {
  const { lessonSandbox, lab } = running;
  const folder = EARLIER_FILES;
  const isQuiet = await Promise.race([
    running.quiet().then(() => true),
    delay(QUIET_TIMEOUT_MS, false, { ref: false }),
  ]);
  // Half of a step's hidden setup is nothing to resume from.
  if (!isQuiet && attempt.step?.setup && !attempt.state.entered)
    return { files: await filesToSetAside(lessonSandbox), notice: msg('notice.stepBegunAgain', { folder }) };
  let limitHit: LimitHit | undefined;
  try {
    return await lab.queue.run('snapshot', () => lastSnapshot(running, attempt.state.entered));
  } catch (error) {
    limitHit = limitHitBehind(error);
    attempt.log(`A sandbox for ${attempt.bundle.slug} could not be saved whole: ${messageOf(error)}`);
  }
  // Their state file would describe a cloud that is gone, so they are only set aside. With just the cloud lost, all are.
  const files =
    limitHit && !limitHit.cloudLost
      ? await filesToSetAside(lessonSandbox)
      : (await capture(lessonSandbox.sandbox).catch(() => undefined))?.files;
  if (!limitHit)
    return { files, notice: files ? msg('notice.cloudUnsaved', { folder }) : msg('notice.unsaved') };
  const effect = files ? msg('notice.goingBackWithFiles', { folder }) : msg('notice.goingBack');
  return { files, notice: msg('notice.causeAndEffect', { cause: limitHit.text, effect }) };
}
