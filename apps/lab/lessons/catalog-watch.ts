import { realpathSync } from 'node:fs';
import { dirname, relative, sep } from 'node:path';
import { watch } from 'chokidar';
import { debounce } from 'es-toolkit';
import { messageOf } from '../../core/problem';

/** Long enough for the several writes and renames of one save. */
const SETTLE_MS = 100;
const NEVER_READ = ['.git', '.terraform', 'node_modules'];

export interface FolderWatch {
  /** Links are not followed, so a lesson folder that is one has to be named. */
  include(folders: string[]): void;
  close(): Promise<void>;
}

export async function watchFolder(
  folder: string,
  onChange: () => void,
  log: (message: string) => void,
): Promise<FolderWatch> {
  const root = realpathSync(folder);
  const roots = [root];
  const isWatched = (path: string): boolean =>
    roots.some((top) =>
      relative(top, path)
        .split(sep)
        .every((name) => name !== '..' && !NEVER_READ.includes(name)),
    );
  const complain = (error: unknown): void => log(`Watching ${folder}: ${messageOf(error)}`);
  const changed = debounce(() => void Promise.resolve().then(onChange).catch(complain), SETTLE_MS);
  // From its parent, so that the folder itself can be removed and made again.
  const parent = dirname(root);
  const watcher = watch(parent, {
    ignored: (path) => path !== parent && !isWatched(path),
    ignoreInitial: true,
    followSymlinks: false,
  });
  await new Promise<void>((ready) => watcher.on('all', changed).on('error', complain).on('ready', ready));
  return {
    include(folders) {
      const outside = folders.map((path) => realpathSync(path)).filter((path) => !isWatched(path));
      if (outside.length === 0) return;
      roots.push(...outside);
      watcher.add(outside);
    },
    async close() {
      await watcher.close();
      changed.cancel();
    },
  };
}
