/** Replaces the learner's folders in this container with the tar on standard input. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import type { CopyKind } from '../../core/guest-messages';
import { LEARNER_FOLDERS } from '../../core/sandbox-paths';
import { CODE_DIGEST, NOTEBOOK } from '../checker/notebook';
import { codeDigest, isLeftOut } from './copies';
import { type Entry, walk } from './walk';

function remove(paths: string[]): void {
  if (paths.length === 0) return;
  // A folder that the learner made read-only must not keep what is in it.
  const script =
    'for path; do [ -L "$path" ] || chmod -Rf u+rwX "$path"; rm -rf "$path" || { chmod u+wx "${path%/*}" && rm -rf "$path"; } || exit; done 2>&1';
  execFileSync('xargs', ['-0', 'sh', '-c', script, 'remove'], { input: paths.join('\0') });
}

function topmost(wanted: (entry: Entry) => boolean): string[] {
  const paths: string[] = [];
  walk((entry) => {
    if (!entry.path.startsWith(`${paths.at(-1)}/`) && wanted(entry)) paths.push(entry.path);
  });
  return paths;
}

export function main(args: string[]): void {
  const kind = args[0] as CopyKind;
  remove(LEARNER_FOLDERS.flatMap((folder) => readdirSync(folder).map((name) => `${folder}/${name}`)));
  execFileSync('tar', ['-xp', '-C', '/', '--delay-directory-restore', '--warning=none'], {
    stdio: ['inherit', 'ignore', 'pipe'],
  });
  if (kind === 'whole') return;
  remove(topmost((entry) => isLeftOut(kind, entry)));
  rmSync(NOTEBOOK, { recursive: true, force: true });
  mkdirSync(NOTEBOOK);
  // Now, before Terraform adds a lock file of its own to the copy.
  writeFileSync(CODE_DIGEST, codeDigest());
}
