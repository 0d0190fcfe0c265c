import { rename, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { syncFolder } from './durable';

/** A reader, or a start after a crash, finds all of the old content or all of the new. Once it returns, the new. */
export async function writeWhole(file: string, content: string | Uint8Array, mode?: number): Promise<void> {
  const draft = `${file}.${process.pid}`;
  await writeFile(draft, content, { mode, flush: true });
  await rename(draft, file);
  syncFolder(dirname(file));
}
