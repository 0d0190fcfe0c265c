import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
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

/** Where events about a folder come from: its own name, and what that leads to if it is a link. */
function placesOf(folder: string): string[] {
  const path = resolve(folder);
  return existsSync(path) ? [join(realpathSync(dirname(path)), basename(path)), realpathSync(path)] : [];
}

export async function watchFolder(
  folder: string,
  onChange: (isTouched: (folder: string) => boolean) => void,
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
  const touched: string[] = [];
  const report = (): void => {
    const paths = touched.splice(0).map((path) => path + sep);
    onChange((inner) => placesOf(inner).some((place) => paths.some((path) => path.startsWith(place + sep))));
  };
  const changed = debounce(() => void Promise.resolve().then(report).catch(complain), SETTLE_MS);
  const note = (_event: string, path: string): void => {
    touched.push(path);
    changed();
  };
  // From its parent, so that the folder itself can be removed and made again.
  const parent = dirname(root);
  const watcher = watch(parent, {
    ignored: (path) => path !== parent && !isWatched(path),
    ignoreInitial: true,
    followSymlinks: false,
  });
  await new Promise<void>((ready) => watcher.on('all', note).on('error', complain).on('ready', ready));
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
