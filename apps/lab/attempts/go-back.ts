import { msg } from '../../core/messages/message';
import { toStored } from '../../core/messages/stored';
import { Problem } from '../../core/problem';
import type { Attempt } from './attempt';
import { replaceSandbox } from './lifecycle';
import { EARLIER_FILES } from './start';
import { filesToSetAside } from './saving';

/** Drops the sandbox, however broken, for a new one from the last save. */
export function goBack(attempt: Attempt): Promise<void> {
  const { runningSite: site, record, around } = attempt;
  return replaceSandbox(attempt, async (starting) => {
    // A second click finds the sandbox that the first one made.
    if (attempt.site !== site) throw new Problem(msg('sandbox.gone'), 'conflict');
    const files = await filesToSetAside(site);
    if (files) {
      await around.store.keepEarlierFiles(record.id, files);
      // They are among those files, and may be the very thing to go back from.
      await around.store.edits.dropAll(record.id);
    }
    await around.store.update(record.id, starting);
    const notice = files
      ? msg('notice.wentBackWithFiles', { folder: EARLIER_FILES })
      : msg('notice.wentBack');
    return { ...starting, notice: toStored(notice) };
  });
}
