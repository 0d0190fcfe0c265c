/**
 * A change made through the API is stored before it is acknowledged. A whole snapshot would not do for that:
 * none can be taken while Terraform runs.
 */
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import type { Edit } from '../../core/workbench/files';
import { outages } from '../host/outages';
import { snapshotBytesOf } from '../sandboxes/guest';
import type { Running } from './running';

/** Each costs the next start an exec. */
const MAX_EDITS = 100;

async function makeRoom({ attempt, sandbox, store, autosave }: Running): Promise<void> {
  const hasRoom = async (): Promise<boolean> => {
    const { count, bytes } = await store.edits.size(attempt.id);
    return count < MAX_EDITS && bytes < snapshotBytesOf(sandbox) / 4;
  };
  if (await hasRoom()) return;
  await autosave.saveNow();
  const upTo = (await store.snapshots.latestManifest(attempt.id))?.lastEdit ?? 0;
  await attempt.send({ type: 'edits-saved', sandboxId: sandbox.id, upTo });
  if (!(await hasRoom())) throw new Problem(msg('file.tooManyEdits'), 'conflict');
}

/** `perform` makes the edit in the sandbox, or throws. */
export async function makeEdit<T>(running: Running, edit: Edit, perform: () => Promise<T>): Promise<T> {
  const { attempt, lessonSandbox, sandbox } = running;
  outages.assertNone();
  await makeRoom(running);
  return running.exclusively(async () => {
    const done = await perform();
    try {
      await attempt.send({ type: 'edited', sandboxId: sandbox.id, seq: ++lessonSandbox.lastEdit, edit });
    } finally {
      running.judgeChange();
    }
    return done;
  });
}
