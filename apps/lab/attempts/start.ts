/** Fills a new sandbox with an attempt's saved work. */
import { aborted } from 'node:util';
import { hasEntry } from '../../core/lesson/bundle';
import { type Message, msg } from '../../core/messages/message';
import { EARLIER_FILES, HOME, PROJECT } from '../../core/sandbox-paths';
import type { Snapshot } from '../../core/snapshot';
import type { QueueView } from '../../core/views';
import { stackOf } from '../../core/stacks/stacks';
import { learnerEnv } from '../checks/environment';
import { LessonSandbox } from '../checks/lesson-sandbox';
import type { Lab } from '../lab';
import { firstSnapshot, solveUpTo } from '../proof/solve';
import type { Owner } from '../running/owner';
import { UnloadableCloud } from '../sandboxes/cloud';
import { NoRoom, type Sandbox } from '../sandboxes/driver';
import { outputOf } from '../sandboxes/exec';
import { attemptOwner } from '../sandboxes/owners';
import type { Store } from '../store/store';
import { startShell } from '../sandboxes/shell';
import { redoEdits } from './redo-edits';

interface Start {
  attempt: Owner;
  lab: Lab;
  store: Store;
  start: number;
  /** Aborts when this start is given up. */
  signal: AbortSignal;
  show(stage: Message, place?: QueueView): void;
}

interface Started {
  lessonSandbox: LessonSandbox;
  entered: boolean;
  notice?: Message;
}

const NOTICE_MS = 500;

type Fill = (sandbox: Sandbox, afterFiles: () => Promise<void>) => Promise<Started>;

/** A cluster may have no room for a long time, and others use this job's place in the host's queue meanwhile. */
async function claim({ attempt, lab, signal, show }: Start): Promise<Sandbox> {
  signal.throwIfAborted();
  let takeBack: (() => void) | undefined;
  const onWaiting = (place?: QueueView): void => {
    if (place) takeBack ??= lab.queue.lendPlace();
    show(msg('stage.starting'), place);
  };
  try {
    return await lab.pool.claim(attemptOwner(attempt.id), attempt.bundle.lesson.sandbox, {
      onWaiting,
      signal,
    });
  } finally {
    takeBack?.();
    if (takeBack) show(msg('stage.starting'));
  }
}

/** `offered` is a tar of files that cannot be put in their place, but must not be lost. */
function inNewSandbox(start: Start, fill: Fill, offered?: Uint8Array): Promise<Started> {
  const { lesson } = start.attempt.bundle;
  return start.lab.queue.run('restore', async () => {
    const sandbox = await claim(start);
    const afterFiles = async (): Promise<void> => {
      // With no room for them the start goes on, and the download still has them.
      const offer = `gzip > ${HOME}/${EARLIER_FILES} || rm -f ${HOME}/${EARLIER_FILES}`;
      if (offered) await outputOf(sandbox, 'workspace', ['sh', '-c', offer], { stdin: offered });
      await Promise.all([
        startShell(sandbox, { cwd: PROJECT, env: learnerEnv(lesson) }),
        sandbox.prioritise(),
      ]);
    };
    try {
      start.signal.throwIfAborted();
      return await fill(sandbox, afterFiles);
    } catch (error) {
      await sandbox.destroy().catch(() => undefined);
      throw error;
    }
  });
}

async function restoreFrom(snapshot: Snapshot, start: Start): Promise<Started> {
  const { attempt, lab, store, show } = start;
  const { bundle, state, step } = attempt;
  show(msg('stage.starting'));
  const { lastEdit = 0 } = snapshot.manifest;
  const edits = await store.edits.after(attempt.id, lastEdit);
  const catchUp = (lessonSandbox: LessonSandbox): Promise<boolean> => {
    lessonSandbox.lastEdit = edits.at(-1)?.seq ?? lastEdit;
    return redoEdits(lessonSandbox.sandbox, edits);
  };
  const restore: Fill = async (sandbox, afterFiles) => {
    const lessonSandbox = await LessonSandbox.restore(sandbox, bundle, snapshot, afterFiles);
    await lessonSandbox.faults.follow(step);
    const damaged = snapshot.standsIn && msg('notice.saveDamaged');
    const notice = (await catchUp(lessonSandbox)) ? damaged : msg('notice.editsLost');
    lessonSandbox.letTerminalAttach();
    return { lessonSandbox, notice, entered: snapshot.manifest.entered || !step || !hasEntry(step) };
  };
  const rebuild: Fill = async (sandbox, afterFiles) => {
    const lessonSandbox = await solveUpTo(lab, sandbox, bundle, state.stepId);
    await afterFiles();
    await catchUp(lessonSandbox);
    return { lessonSandbox, entered: true, notice: msg('notice.rebuilt', { folder: EARLIER_FILES }) };
  };
  try {
    // An edit may delete or replace a file that the shell had moved to safety, and that move is lost.
    return await inNewSandbox(
      start,
      restore,
      snapshot.earlierFiles ?? (edits.length ? snapshot.files : undefined),
    );
  } catch (error) {
    if (!(error instanceof UnloadableCloud)) throw error;
    show(msg('stage.rebuilding'));
    // The setup is a job of its own, which this one must not wait for.
    await lab.prepared.get(bundle);
    return inNewSandbox(start, rebuild, snapshot.earlierFiles ?? snapshot.files);
  }
}

async function restoreOrBegin(start: Start): Promise<Started> {
  const { attempt, lab, store, show } = start;
  const saved = await store.snapshots.latest(attempt.id);
  if (saved) return restoreFrom(saved, start);
  const snapshot = await firstSnapshot(lab, attempt.bundle, attempt.state.stepId, show);
  // The attempt's own copy is stored while the sandbox fills, and there is no start without it.
  const [stored, restored] = await Promise.allSettled([
    attempt.send({ type: 'prepared', start: start.start, snapshot }),
    restoreFrom(snapshot, start),
  ]);
  if (restored.status === 'rejected') throw restored.reason;
  if (stored.status === 'fulfilled') return restored.value;
  await restored.value.lessonSandbox.sandbox.destroy().catch(() => undefined);
  throw stored.reason;
}

/** Outside the host's queue, since a stack that is still being built takes minutes. */
async function awaitImages({ attempt, lab, signal, show }: Start): Promise<void> {
  const notice = setTimeout(() => show(msg('stage.images')), NOTICE_MS);
  const provided = lab.driver.provide(stackOf(attempt.bundle.lesson.sandbox));
  await Promise.race([provided, aborted(signal, provided)]).finally(() => clearTimeout(notice));
  signal.throwIfAborted();
}

export async function startSandbox(start: Start): Promise<Started> {
  await awaitImages(start);
  for (;;) {
    try {
      return await restoreOrBegin(start);
    } catch (error) {
      if (!(error instanceof NoRoom)) throw error;
    }
    // A setup is shared, and cannot wait on one learner's behalf. So they queue for the room that it needs.
    await (await claim(start)).destroy();
  }
}
