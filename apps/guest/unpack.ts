/**
 * `unpack KIND [BYTES judge|script]` replaces the learner's folders in this container with the tar on
 * standard input. A job named after the tar's length reads the rest, which spares an exec and a start of Node.
 */
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, existsSync, lstatSync, rmdirSync, rmSync, unlinkSync, writeFileSync } from 'node:fs';
import type { CopyKind } from '../core/guest-messages';
import { UNTAR } from '../core/guest-values';
import { LEARNER_FOLDERS, PROJECT } from '../core/sandbox-paths';
import { CODE_DIGEST, forgetAll } from './checker/notebook';
import { codeDigest, isLeftOut } from './files/copies';
import { walk } from './files/walk';

/** A folder that the learner made read-only must not keep what is in it. Neither tool follows a link. */
function empty(folders: string[], spared: string[] = []): void {
  spawnSync('chmod', ['-Rf', 'u+rwX', ...folders]);
  execFileSync('find', [...folders, '-mindepth', '1', ...spared, '-delete']);
}

/** No archive has this bit, so a folder that still has it was not in the archive. */
const STICKY = 0o1000;

/** The project's folder stays the same folder, so that a provider which waits in it can still be used. */
function replaceFiles(bytes?: string): void {
  empty(LEARNER_FOLDERS, ['!', '(', '-path', PROJECT, '-type', 'd', ')']);
  if (existsSync(PROJECT)) chmodSync(PROJECT, STICKY | 0o700);
  const untar = bytes ? `head -c ${Number(bytes)} | tar "$@"` : 'exec tar "$@"';
  execFileSync('sh', ['-c', untar, 'sh', ...UNTAR], { stdio: ['inherit', 'ignore', 'pipe'] });
  const left = lstatSync(PROJECT, { throwIfNoEntry: false });
  if (left?.isDirectory() && left.mode & STICKY) rmdirSync(PROJECT);
}

function prune(kind: CopyKind): void {
  walk((entry) => {
    const { path, stats } = entry;
    if (!isLeftOut(kind, entry)) {
      // The checker installs providers anew, which the learner's own plan need not do.
      if (stats.isDirectory() && path.endsWith('/.terraform')) chmodSync(path, (stats.mode |= 0o700));
    } else if (stats.isDirectory()) {
      empty([path]);
      rmSync(path, { recursive: true });
    } else unlinkSync(path);
  }, 0o700);
}

export async function main([kind, bytes, job]: string[]): Promise<void> {
  replaceFiles(bytes);
  if (kind !== 'whole') {
    prune(kind as CopyKind);
    forgetAll();
    // Now, before Terraform adds a lock file of its own to the copy.
    writeFileSync(CODE_DIGEST, codeDigest());
  }
  if (job === 'judge') await (await import('./checker/main')).main();
  if (job === 'script') await (await import('./script')).main();
}
