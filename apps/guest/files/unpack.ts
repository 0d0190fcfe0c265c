/** Replaces the learner's folders in this container with the tar on standard input. */
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, rmSync, unlinkSync, writeFileSync } from 'node:fs';
import type { CopyKind } from '../../core/guest-messages';
import { UNTAR } from '../../core/guest-values';
import { LEARNER_FOLDERS } from '../../core/sandbox-paths';
import { CODE_DIGEST, NOTEBOOK } from '../checker/notebook';
import { codeDigest, isLeftOut } from './copies';
import { walk } from './walk';

/** A folder that the learner made read-only must not keep what is in it. Neither tool follows a link. */
function empty(folders: string[]): void {
  spawnSync('chmod', ['-Rf', 'u+rwX', ...folders]);
  execFileSync('find', [...folders, '-mindepth', '1', '-delete']);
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

export function main(args: string[]): void {
  const kind = args[0] as CopyKind;
  empty(LEARNER_FOLDERS);
  execFileSync('tar', UNTAR, {
    stdio: ['inherit', 'ignore', 'pipe'],
  });
  if (kind === 'whole') return;
  prune(kind);
  rmSync(NOTEBOOK, { recursive: true, force: true });
  mkdirSync(NOTEBOOK);
  // Now, before Terraform adds a lock file of its own to the copy.
  writeFileSync(CODE_DIGEST, codeDigest());
}
