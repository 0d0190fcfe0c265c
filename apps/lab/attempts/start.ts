/** Fills a new sandbox with an attempt's saved work. */
import { hasEntry } from '../../core/lesson/bundle';
import { type Message, msg } from '../../core/messages/message';
import { toStored } from '../../core/messages/stored';
import { HOME, PROJECT } from '../../core/sandbox-paths';
import { learnerEnv } from '../checks/environment';
import { LessonSandbox } from '../checks/lesson-sandbox';
import type { Lab } from '../lab';
import { solveUpTo } from '../proof/solve';
import { UnloadableCloud } from '../sandboxes/cloud';
import { NoRoom, type Sandbox } from '../sandboxes/driver';
import { outputOf } from '../sandboxes/exec';
import { attemptOwner } from '../sandboxes/owners';
import { firstSnapshot } from '../snapshots/first-snapshot';
import type { Snapshot } from '../../core/snapshot';
import { startShell } from '../terminal/shell';
import type { Attempt } from './attempt';
import { redoEdits } from './redo-edits';

export const EARLIER_FILES = 'earlier-files.tar.gz';

export interface Restored {
  site: LessonSandbox;
  entered: boolean;
}

function announce(attempt: Attempt, stage: Message): void {
  attempt.stage = stage;
  attempt.changed();
}

type Fill = (sandbox: Sandbox, afterFiles: () => Promise<void>) => Promise<Restored>;

/** `offered` is a tar of files that cannot be put in their place, but must not be lost. */
function inNewSandbox(
  { record, bundle, roomWait }: Attempt,
  lab: Lab,
  fill: Fill,
  offered?: Uint8Array,
): Promise<Restored> {
  return lab.queue.run('restore', async () => {
    const sandbox = await roomWait.during(lab.queue, (patience) =>
      lab.pool.claim(attemptOwner(record.id), bundle.lesson.sandbox.image, patience),
    );
    const afterFiles = async (): Promise<void> => {
      // With no room for them the start goes on, and the download still has them.
      const offer = `gzip > ${HOME}/${EARLIER_FILES} || rm -f ${HOME}/${EARLIER_FILES}`;
      if (offered) await outputOf(sandbox, 'workspace', ['sh', '-c', offer], { stdin: offered });
      await Promise.all([
        startShell(sandbox, { cwd: PROJECT, env: learnerEnv(bundle.lesson) }),
        sandbox.favour(),
      ]);
    };
    try {
      return await fill(sandbox, afterFiles);
    } catch (error) {
      await sandbox.destroy().catch(() => undefined);
      throw error;
    }
  });
}

async function restoreFrom(snapshot: Snapshot, attempt: Attempt, lab: Lab): Promise<Restored> {
  const { bundle, record, step } = attempt;
  announce(attempt, msg('stage.starting'));
  const { lastEdit = 0 } = snapshot.manifest;
  const edits = await attempt.around.store.edits.after(record.id, lastEdit);
  const catchUp = async (site: LessonSandbox): Promise<void> => {
    site.lastEdit = edits.at(-1)?.seq ?? lastEdit;
    if (!(await redoEdits(site.sandbox, edits))) record.notice = toStored(msg('notice.editsLost'));
  };
  const restore: Fill = async (sandbox, afterFiles) => {
    const site = await LessonSandbox.restore(sandbox, bundle, snapshot, afterFiles);
    await catchUp(site);
    site.letTerminalAttach();
    return { site, entered: snapshot.manifest.entered || !step || !hasEntry(step) };
  };
  const rebuild: Fill = async (sandbox, afterFiles) => {
    const site = await solveUpTo(lab, sandbox, bundle, record.stepId);
    await afterFiles();
    await catchUp(site);
    return { site, entered: true };
  };
  try {
    // An edit may delete or replace a file that the shell had moved to safety, and that move is lost.
    const offered = snapshot.earlierFiles ?? (edits.length ? snapshot.files : undefined);
    return await inNewSandbox(attempt, lab, restore, offered);
  } catch (error) {
    if (!(error instanceof UnloadableCloud)) throw error;
    announce(attempt, msg('stage.rebuilding'));
    // The setup is a job of its own, which this one must not wait for.
    await lab.prepared.get(bundle);
    const restored = await inNewSandbox(attempt, lab, rebuild, snapshot.earlierFiles ?? snapshot.files);
    record.notice = toStored(msg('notice.rebuilt', { folder: EARLIER_FILES }));
    return restored;
  }
}

async function restoreOrBegin(attempt: Attempt, lab: Lab): Promise<Restored> {
  const { record, bundle, around } = attempt;
  const saved = await around.store.latestSnapshot(record.id);
  if (saved?.standsIn) record.notice = toStored(msg('notice.saveDamaged'));
  if (saved) return restoreFrom(saved, attempt, lab);
  const prepared = await firstSnapshot(lab, bundle, record.stepId, (stage) => announce(attempt, stage));
  // The attempt's own copy is stored while the sandbox fills, and there is no start without it.
  const [stored, restored] = await Promise.allSettled([
    around.store.saveSnapshot(record.id, record.stepId, true, prepared),
    restoreFrom(prepared, attempt, lab),
  ]);
  if (restored.status === 'rejected') throw restored.reason;
  if (stored.status === 'fulfilled') return restored.value;
  await restored.value.site.sandbox.destroy().catch(() => undefined);
  throw stored.reason;
}

export async function restoreAttempt(attempt: Attempt, lab: Lab): Promise<Restored> {
  for (;;) {
    try {
      return await restoreOrBegin(attempt, lab);
    } catch (error) {
      if (!(error instanceof NoRoom)) throw error;
    }
    // A setup is shared, and cannot wait on one learner's behalf. So they queue for the room that it needs.
    const room = await attempt.roomWait.during(lab.queue, (patience) =>
      lab.pool.claim(attemptOwner(attempt.record.id), undefined, patience),
    );
    await room.destroy();
  }
}
