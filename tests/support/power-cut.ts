/** A disk that keeps only what was synced, which is all that POSIX promises after a power cut. */
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { onTestFinished } from 'vitest';
import { packageRoot } from '../../apps/lab/host/installation';
import type { Listing } from './sync-recorder';

export interface FragileDisk {
  /** An empty folder. */
  root: string;
  /** For the Node processes that write there. */
  env: NodeJS.ProcessEnv;
  /** From now on, every sync fails. */
  fail(): void;
  /** Makes a new folder of what a power cut would leave of `root` at this moment. */
  afterPowerCut(): string;
}

export function fragileDisk(): FragileDisk {
  const scratch = mkdtempSync(join(tmpdir(), 'tfgarden-power-cut-'));
  onTestFinished(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
  const [root, notes, recorder] = [
    join(scratch, 'disk'),
    join(scratch, 'notes'),
    join(scratch, 'recorder.mjs'),
  ];
  for (const folder of [root, notes]) mkdirSync(folder);
  buildSync({ entryPoints: [join(packageRoot, 'tests/support/sync-recorder.ts')], outfile: recorder });

  function rebuild(folderId: string, folder: string): string {
    const note = join(notes, folderId);
    const listing = existsSync(note) ? (JSON.parse(readFileSync(note, 'utf8')) as Listing) : [];
    for (const { name, id, isFolder } of listing) {
      const path = join(folder, name);
      if (isFolder) {
        mkdirSync(path);
        rebuild(id, path);
      } else if (existsSync(join(notes, id))) copyFileSync(join(notes, id), path);
      else writeFileSync(path, '');
    }
    return folder;
  }

  const preload = `--import=${pathToFileURL(recorder).href}`;
  return {
    root,
    env: { ...process.env, NODE_OPTIONS: preload, SYNC_DISK: root, SYNC_NOTES: notes },
    fail: () => writeFileSync(join(notes, 'failing'), ''),
    afterPowerCut: () => rebuild('root', mkdtempSync(join(scratch, 'after-'))),
  };
}
