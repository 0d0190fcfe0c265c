/** Changes to files that must outlast a power cut. A file's content and its name in a folder are synced apart. */
import { closeSync, fsyncSync, openSync } from 'node:fs';
import { mkdir, open, readdir, rename, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';

/** As PostgreSQL allows: some file systems cannot sync a folder, and a folder may be writable but not readable. */
const FOLDER_CANNOT_SYNC = ['EINVAL', 'EBADF', 'ENOTSUP', 'EACCES'];

/** Puts the folder's names on disk: those made, moved or removed in it. */
export function syncFolder(folder: string): void {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(folder, 'r');
    fsyncSync(descriptor);
  } catch (error) {
    if (!FOLDER_CANNOT_SYNC.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export async function syncTree(folder: string): Promise<void> {
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) await syncTree(path);
    if (!entry.isFile()) continue;
    const file = await open(path);
    await file.sync().finally(() => file.close());
  }
  syncFolder(folder);
}

/** Syncs every folder above it, since whoever made one of them a moment ago may not have. */
export async function makeLastingFolder(folder: string, mode?: number): Promise<void> {
  await mkdir(folder, { recursive: true, mode });
  for (let made = resolve(folder); dirname(made) !== made; made = dirname(made)) syncFolder(dirname(made));
}

/** A reader, or a start after a crash, finds all of the old content or all of the new. Once it returns, the new. */
export async function writeWhole(file: string, content: string | Uint8Array, mode?: number): Promise<void> {
  const draft = `${file}.${process.pid}`;
  await writeFile(draft, content, { mode, flush: true });
  await rename(draft, file);
  syncFolder(dirname(file));
}
