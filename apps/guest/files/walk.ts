import { createHash } from 'node:crypto';
import {
  chmodSync,
  closeSync,
  constants,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  type Stats,
} from 'node:fs';
import { HOME, LEARNER_FOLDERS } from '../../core/sandbox-paths';

export interface Entry {
  path: string;
  stats: Stats;
}

/** What the shell and tools write by themselves. It is saved, but is no change of the learner's. */
export const NOISE = new RegExp(
  `^${HOME}/\\.(bash_history|viminfo|lesshst|python_history|cache|local|terraform\\.d/checkpoint_\\w+|aws/cli)(/|$)|/\\.[^/]*\\.sw[a-p]$`,
);

/** The learner owns everything here, so something that they made unreadable can still be saved as it is. */
function withAccess<T>({ path, stats }: Entry, bits: number, action: () => T): T {
  if ((stats.mode & bits) === bits) return action();
  chmodSync(path, stats.mode | bits);
  try {
    return action();
  } finally {
    chmodSync(path, stats.mode);
  }
}

function unlessGone(action: () => void): void {
  try {
    action();
  } catch (error) {
    // Files come and go under a live shell.
    if (!['ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG'].includes((error as NodeJS.ErrnoException).code ?? ''))
      throw error;
  }
}

/**
 * Visits files, folders and links in a fixed order. Never follows a link; passes over pipes and sockets.
 * During a visit, the entry's folder has the permissions in `access`.
 */
export function walk(visit: (entry: Entry) => void, access = 0o500): void {
  const descend = (folder: Entry): void =>
    withAccess(folder, access, () => {
      for (const name of readdirSync(folder.path).sort()) {
        unlessGone(() => {
          const path = `${folder.path}/${name}`;
          const entry = { path, stats: lstatSync(path) };
          if (entry.stats.isFile() || entry.stats.isDirectory() || entry.stats.isSymbolicLink()) visit(entry);
          if (entry.stats.isDirectory()) descend(entry);
        });
      }
    });
  for (const path of LEARNER_FOLDERS) descend({ path, stats: lstatSync(path) });
}

/** A file's bytes or a link's target. */
export function contentOf(entry: Entry): Buffer {
  if (entry.stats.isSymbolicLink()) return readlinkSync(entry.path, 'buffer');
  if (!entry.stats.isFile()) return Buffer.alloc(0);
  return withAccess(entry, 0o400, () => {
    // It may have become a pipe or a link since it was listed.
    const file = openSync(entry.path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
    try {
      return readFileSync(file);
    } finally {
      closeSync(file);
    }
  });
}

export class Digest {
  private readonly hash = createHash('sha256');

  add({ path, stats }: Entry, content: Buffer): void {
    if (!NOISE.test(path)) this.hash.update(`${path}\0${stats.mode}\0${content.length}\0`).update(content);
  }

  hex(): string {
    return this.hash.digest('hex');
  }
}
