/**
 * Loaded into a process before its own code. It notes what each sync promises, and nothing else: of a file its
 * content, and of a folder its names. `power-cut.ts` builds a disk from the notes.
 */
import fs from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';

export type Listing = { name: string; id: string; isFolder: boolean }[];

const { SYNC_DISK: disk = '', SYNC_NOTES: notes = '' } = process.env;
const paths = new Map<string, string>();

/** An inode's number alone is used again. */
const idOf = (stats: fs.BigIntStats): string => `${stats.dev}-${stats.ino}-${stats.birthtimeNs}`;

function idAt(path: string): string | undefined {
  const stats = fs.lstatSync(path, { bigint: true, throwIfNoEntry: false });
  return stats && idOf(stats);
}

function list(folder: string): Listing {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const id = idAt(join(folder, entry.name));
    return id ? [{ name: entry.name, id, isFolder: entry.isDirectory() }] : [];
  });
}

function index(folder: string): void {
  for (const { name, id, isFolder } of list(folder)) {
    paths.set(id, join(folder, name));
    if (isFolder) index(join(folder, name));
  }
}

function note(descriptor: number): void {
  if (fs.existsSync(join(notes, 'failing')))
    throw Object.assign(new Error('EIO: i/o error'), { code: 'EIO' });
  const stats = fs.fstatSync(descriptor, { bigint: true });
  const id = idOf(stats);
  const isRoot = id === idAt(disk);
  if (!isRoot && idAt(paths.get(id) ?? disk) !== id) index(disk);
  const path = isRoot ? disk : paths.get(id);
  if (!path) return;
  const draft = join(notes, `draft-${process.pid}`);
  if (stats.isDirectory()) fs.writeFileSync(draft, JSON.stringify(list(path)));
  else fs.copyFileSync(path, draft);
  fs.renameSync(draft, join(notes, isRoot ? 'root' : id));
}

const handle = await open(disk);
Object.assign(Object.getPrototypeOf(handle), {
  async sync(this: FileHandle): Promise<void> {
    note(this.fd);
  },
});
await handle.close();
Object.assign(fs, {
  fsyncSync: note,
  fsync(descriptor: number, done: (error: null) => void): void {
    note(descriptor);
    process.nextTick(done, null);
  },
});
syncBuiltinESMExports();
