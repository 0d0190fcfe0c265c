import { memoize } from 'es-toolkit';
import type { YourData } from '../../core/your-data';
import type { Disk } from '../disk/disk';
import type { Catalog } from '../lessons/catalog';
import { summaryFor } from '../lessons/catalog-views';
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
        catalog.get(slug) ?? (await storedBundle(lessonHash)),
        languages,
      );
      const startedAt = row.createdAt.toISOString();
      const { hasFiles } = row;
      const filesExpired = row.clearedAt && !hasFiles ? true : undefined;
      return { id, title, language, startedAt, finished: row.stepId === null, hasFiles, filesExpired };
    }),
  );
  const linkMadeAt = (await store.learners.linkMadeAt(learner))?.toISOString();
  return { attempts, linkMadeAt, keepDays: disk.limits.keepDays || undefined };
}
