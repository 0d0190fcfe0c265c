/** A lesson's files, parsed and grouped by folder. */
import { posix } from 'node:path';
import { LRUCache } from 'lru-cache';
import { isModuleFile, isOverride, unshadowed } from '../../../core/hcl/file-names';
import type { StarterFile } from '../../../core/lesson/bundle';
import type { Engine } from '../../../core/lesson/schema';
import { MB } from '../lesson-folder';
import { type Entry, type Module, outlineOf } from './module';

/** A live preview lints at each save, when few of a large project's files have changed. */
const outlines = new LRUCache<string, { entries?: Entry[] }>({
  maxSize: 40 * MB,
  sizeCalculation: (_, key) => key.length,
});

export function read({ path, base64 }: StarterFile): Entry[] | undefined {
  if (Buffer.byteLength(base64, 'base64') > MB) return undefined;
  const key = `${path}\0${base64}`;
  const outline = outlines.get(key) ?? { entries: outlineOf(path, Buffer.from(base64, 'base64').toString()) };
  outlines.set(key, outline);
  return outline.entries;
}

export function modulesIn(files: StarterFile[], { engine }: { engine: Engine }): Module[] {
  const code = files.filter(({ path }) => isModuleFile(posix.basename(path), engine));
  const used = new Set(unshadowed(code.map(({ path }) => path)));
  const modules = new Map<string, Module>();
  for (const file of code.filter(({ path }) => used.has(path))) {
    const { dir, base } = posix.parse(file.path);
    const module = modules.get(dir) ?? { ordinary: [], overrides: [], isWhole: true };
    const entries = read(file);
    const part = isOverride({ name: base }) ? 'overrides' : 'ordinary';
    module[part] = module[part].concat(entries ?? []);
    module.isWhole &&= entries !== undefined;
    modules.set(dir, module);
  }
  return [...modules.values()];
}
