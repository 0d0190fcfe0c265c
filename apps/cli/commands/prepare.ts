import { findLessons, loadBundle } from '../../lab/lessons/load';
import { type LabOptions, progress, withLab } from '../with-lab';

export function prepare(names: string[], options: LabOptions): Promise<number> {
  const bundles = findLessons(names, options.lessons).map(loadBundle);
  return withLab(options, async ({ prepared, references }) => {
    for (const bundle of bundles) {
      const ready = await prepared.isReady(bundle);
      if (!ready) progress(`Running the setup of ${bundle.slug}`);
      await prepared.get(bundle);
      if (!ready) progress(`Playing the right answers of ${bundle.slug}`);
      await references.get(bundle);
      console.log(`${bundle.slug}: ${ready ? 'already prepared' : 'prepared'}`);
    }
    return 0;
  });
}
