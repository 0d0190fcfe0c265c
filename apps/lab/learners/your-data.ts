import { memoize } from 'es-toolkit';
import { hasDebrief } from '../../core/attempt/state';
import { MAX_FILES_BYTES } from '../../core/guest-values';
import { english } from '../../core/messages/catalogs';
import { msg, type Text } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import { GUEST } from '../../core/sandbox-paths';
import type { Snapshot } from '../../core/snapshot';
import type { YourData } from '../../core/your-data';
import type { Attempt } from '../attempts/attempt';
import { redoEdits } from '../attempts/redo-edits';
import type { Disk } from '../disk/disk';
import type { Lab } from '../lab';
import type { Catalog } from '../lessons/catalog';
import { summaryFor } from '../lessons/catalog-views';
import type { Sandbox } from '../sandboxes/driver';
import { outputOf } from '../sandboxes/exec';
import { capture, fillBlank } from '../sandboxes/guest';
import type { Store } from '../store/store';

export async function yourData(
  { store, catalog, disk }: { store: Store; catalog: Catalog; disk: Disk },
  learner: string,
  languages: string[],
): Promise<YourData> {
  const storedBundle = memoize((hash: string) => store.lessons.get(hash));
  const attempts = await Promise.all(
    (await store.learners.attempts(learner)).map(async ({ id, slug, lessonHash, ...row }) => {
      const { title, language } = summaryFor(
        catalog.loaded(slug) ?? (await storedBundle(lessonHash)),
        languages,
      );
      const startedAt = row.createdAt.toISOString();
      const { hasFiles } = row;
      const filesExpired = row.clearedAt && !hasFiles ? true : undefined;
      return { id, title, language, startedAt, finished: hasDebrief(row), hasFiles, filesExpired };
    }),
  );
  const linkMadeAt = (await store.learners.linkMadeAt(learner))?.toISOString();
  return { attempts, linkMadeAt, keepDays: disk.limits.keepDays || undefined };
}

type Work = Pick<Snapshot, 'files' | 'earlierFiles'> & { overflow?: Text };

/** In the checker, which the learner cannot have changed or filled up. */
function zipIn(
  sandbox: Sandbox,
  slug: string,
  { files, earlierFiles, overflow = '' }: Work,
): Promise<Buffer> {
  return outputOf(sandbox, 'checker', [GUEST, 'archive', slug, String(files.length), english(overflow)], {
    stdin: Buffer.concat(earlierFiles ? [files, earlierFiles] : [files]),
    maxOutputBytes: 4 * MAX_FILES_BYTES,
  });
}

/** A zip of the learner's files as they are now, or as they were last saved. */
export async function downloadOf(
  attempt: Attempt,
  { queue, throwaways }: Lab,
  store: Store,
): Promise<Buffer> {
  const { id, running, bundle } = attempt;
  if (running) {
    const { sandbox, signal } = running;
    try {
      return await queue.run('round', async () => zipIn(sandbox, bundle.slug, await capture(sandbox)));
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }
  await attempt.saved();
  const saved = await store.snapshots.latest(id);
  const edits = await store.edits.after(id, saved?.manifest.lastEdit);
  if (!saved) throw new Problem(msg('attempt.noFiles'), 'conflict');
  return throwaways.useAsJob(queue, async (sandbox) => {
    if (edits.length === 0) return zipIn(sandbox, bundle.slug, saved);
    await fillBlank(sandbox, saved.files);
    await redoEdits(sandbox, edits);
    return zipIn(sandbox, bundle.slug, { ...saved, ...(await capture(sandbox)) });
  });
}
