import { findLessons, loadBundle } from '../../lab/lessons/load';
import { playable } from '../playable';
import { type LabOptions, progress, withLab } from '../with-lab';

export function prepare(names: string[], options: LabOptions): Promise<number> {
  const lessons = findLessons(names, options.lessons).map((folder) => ({
    folder,
    bundle: loadBundle(folder),
  }));
  return withLab(options, async ({ driver, prepared, references }) => {
    for (const bundle of await playable(driver, lessons, names.length ? undefined : console.log)) {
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
