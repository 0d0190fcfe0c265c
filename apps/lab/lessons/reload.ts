import { setImmediate as breathe } from 'node:timers/promises';
import type { Bundle } from '../../core/lesson/bundle';
import { messageOf, Problem } from '../../core/problem';
import { hashOf } from '../shared/hash';
import type { Catalog, HeldLessons } from './catalog';
import { formatProblem, type Loaded, loadLesson } from './load';

export interface LessonChange {
  slug: string;
  change: 'added' | 'updated' | 'unchanged' | 'removed' | 'refused';
  /** Why it was refused. */
  reasons?: string[];
  /** Whether a refused lesson is still served, as it was. */
  kept?: boolean;
}

type RunSetup = (bundle: Bundle) => Promise<unknown>;

async function objectionsTo({ bundle, problems }: Loaded, runSetup: RunSetup): Promise<string[]> {
  if (!bundle || problems.length > 0) return problems.map(formatProblem);
  return runSetup(bundle).then(
    () => [],
    (error: unknown) => [messageOf(error)],
  );
}

/** Publishes each lesson on the disk that passes `lint` and its setup, all at one moment. */
export async function reload(catalog: Catalog, runSetup: RunSetup): Promise<LessonChange[]> {
  if (catalog.watching)
    throw new Problem('This server runs with --watch, and reloads lessons by itself.', 'conflict');
  const changes: LessonChange[] = [];
  const held: HeldLessons = [];
  const versions: { folder: string; bundle: Bundle }[] = [];
  for (const folder of catalog.folders()) {
    // Loading is synchronous, and terminals must not stall behind all of it.
    await breathe();
    const loaded = loadLesson(folder);
    const { slug } = loaded;
    const served = catalog.loaded(slug);
    const hash = loaded.bundle && hashOf(loaded.bundle);
    const same = served !== undefined && hash === hashOf(served);
    const reasons = same ? [] : await objectionsTo(loaded, runSetup);
    if (reasons.length > 0) {
      held.push({ slug, refused: hash, served });
      changes.push({ slug, change: 'refused', reasons, kept: served !== undefined });
    } else changes.push({ slug, change: same ? 'unchanged' : served ? 'updated' : 'added' });
    const bundle = same || reasons.length > 0 ? served : loaded.bundle;
    if (bundle) versions.push({ folder, bundle });
  }
  for (const { slug } of catalog.all())
    if (!changes.some((change) => change.slug === slug)) changes.push({ slug, change: 'removed' });
  if (versions.length === 0)
    throw new Problem('That would leave no lesson to serve, so nothing was changed.', 'conflict');
  await catalog.publish(versions, held);
  return changes;
}
