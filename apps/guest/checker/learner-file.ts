import { readFile, realpath, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { HOME, LEARNER_FOLDERS } from '../../core/sandbox-paths';

const MAX_BYTES = 8 * 2 ** 20;

export async function readLearnerFile(
  folder: string,
  path: string,
): Promise<{ path: string; bytes: Buffer } | { missing: string }> {
  try {
    const real = await realpath(resolve(folder, path.replace(/^~(?=\/)/, HOME)));
    // Through a link, the learner could otherwise point at the checker's own files.
    if (!LEARNER_FOLDERS.some((allowed) => real.startsWith(`${allowed}/`))) {
      return { missing: 'it leads outside your home folder and /tmp' };
    }
    const stats = await stat(real);
    if (!stats.isFile()) return { missing: 'it is not a file' };
    if (stats.size > MAX_BYTES) return { missing: `it is larger than ${MAX_BYTES / 2 ** 20} MB` };
    return { path: real, bytes: await readFile(real) };
  } catch (error) {
    const denied = (error as NodeJS.ErrnoException).code === 'EACCES';
    return { missing: denied ? 'its permissions do not let it be read' : 'there is no such file' };
  }
}
