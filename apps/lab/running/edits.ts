/**
 * A change made through the API is stored before it is acknowledged. A whole snapshot would not do for that:
 * none can be taken while Terraform runs.
 */
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import { outages } from '../host/outages';
import type { Sandbox } from '../sandboxes/driver';
import { snapshotBytesOf } from '../sandboxes/guest';
import type { Edit } from '../store/edit-store';
import type { Attempt } from '../attempts/attempt';
import { saveNow } from './autosave';

/** Each costs the next start an exec. */
const MAX_EDITS = 100;

async function hasRoom({ record, around, runningSite }: Attempt): Promise<boolean> {
  const { count, bytes } = await around.store.edits.size(record.id);
  return count < MAX_EDITS && bytes < snapshotBytesOf(runningSite.sandbox) / 4;
}

async function makeRoom(attempt: Attempt): Promise<void> {
  if (await hasRoom(attempt)) return;
  const { id } = attempt.record;
  const { store } = attempt.around;
  await saveNow(attempt, attempt.runningSite);
  await attempt.exclusively(async () => {
    await store.edits.dropUpTo(id, (await store.latestSnapshot(id))?.manifest.lastEdit);
  });
  if (await hasRoom(attempt)) return;
  throw new Problem(msg('file.tooManyEdits'), 'conflict');
}

/** `perform` makes the edit in the sandbox, or throws. */
export async function makeEdit<T>(
  attempt: Attempt,
  edit: Edit,
  perform: (sandbox: Sandbox) => Promise<T>,
): Promise<T> {
  // With no sandbox, the refusal must not wait behind a start.
  void attempt.runningSite;
  outages.assertNone();
  await makeRoom(attempt);
  // Or it could land between a sandbox's last capture and its replacement.
  return attempt.exclusively(async () => {
    const site = attempt.runningSite;
    const done = await perform(site.sandbox);
    site.lastEdit += 1;
    try {
      await attempt.around.store.edits.add(attempt.record.id, site.lastEdit, edit);
    } finally {
      attempt.workChanged();
    }
    return done;
  });
}
