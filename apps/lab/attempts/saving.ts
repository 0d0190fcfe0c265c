import { setTimeout as delay } from 'node:timers/promises';
import type { SandboxEvents } from '../../core/attempt/events';
import { msg } from '../../core/messages/message';
import { Failure, messageOf } from '../../core/problem';
import { EARLIER_FILES } from '../../core/sandbox-paths';
import type { LessonSandbox } from '../checks/lesson-sandbox';
import { Ailment } from '../containment/health';
import type { Owner } from '../running/owner';
import type { Running } from '../running/running';
import { capture, snapshotBytesOf, stopTerraform } from '../sandboxes/guest';

const TRIES = 3;
/** For an edit or a step's setup that is under way. */
const QUIET_TIMEOUT_MS = 30_000;
/** A learner who waits to go back is not kept long by a sandbox that hardly answers. */
const ASIDE_TIMEOUT_MS = 10_000;

type Saved = SandboxEvents['saved'];

async function lastSnapshot({ site, lab }: Running, entered: boolean): Promise<Saved> {
  for (let tries = 0; tries < TRIES; tries += 1) {
    const sight = await site.look();
    if (sight.full) throw new Ailment(msg('ailment.disk'));
    if (!sight.busy && site.health.has('cut-short')) throw new Ailment(msg('ailment.cutShort'));
    const snapshot = sight.busy ? undefined : await site.save(sight, lab.driver.images, entered);
    if (snapshot) return { snapshot, notice: sight.overflow && msg('notice.partlySaved', { detail: sight.overflow }) };
    await stopTerraform(site.sandbox);
  }
  throw new Failure(msg('failure.cloudBusy'));
}

/** Few enough to lie beside the last save without filling the next sandbox too. Nothing, if they cannot be read. */
export async function filesToSetAside({ sandbox, health }: LessonSandbox): Promise<Uint8Array | undefined> {
  if (health.has('processes')) return undefined;
  const limits = { bytes: snapshotBytesOf(sandbox) / 4, timeoutMs: ASIDE_TIMEOUT_MS };
  return (await capture(sandbox, limits).catch(() => undefined))?.files;
}

function ailmentBehind(error: unknown): Ailment | undefined {
  return [error, (error as Error | undefined)?.cause].find((one) => one instanceof Ailment);
}

/** All that can still be had from a sandbox that is about to go. Its notice says what is missing. */
export async function lastSave(attempt: Owner, running: Running): Promise<Saved> {
  const { site, lab } = running;
  const folder = EARLIER_FILES;
  const isQuiet = await Promise.race([
    running.quiet().then(() => true),
    delay(QUIET_TIMEOUT_MS, false, { ref: false }),
  ]);
  // Half of a step's hidden setup is nothing to resume from.
  if (!isQuiet && !attempt.state.entered)
    return { files: await filesToSetAside(site), notice: msg('notice.stepBegunAgain', { folder }) };
  let ailment: Ailment | undefined;
  try {
    return await lab.queue.run('snapshot', () => lastSnapshot(running, attempt.state.entered));
  } catch (error) {
    ailment = ailmentBehind(error);
    attempt.log(`A sandbox for ${attempt.bundle.slug} could not be saved whole: ${messageOf(error)}`);
  }
  // Their state file would describe a cloud that is gone, so they are only set aside. With just the cloud lost, all are.
  const files =
    ailment && !ailment.cloudLost
      ? await filesToSetAside(site)
      : (await capture(site.sandbox).catch(() => undefined))?.files;
  if (!ailment) return { files, notice: files ? msg('notice.cloudUnsaved', { folder }) : msg('notice.unsaved') };
  const effect = files ? msg('notice.goingBackWithFiles', { folder }) : msg('notice.goingBack');
  return { files, notice: msg('notice.causeAndEffect', { cause: ailment.text, effect }) };
}
