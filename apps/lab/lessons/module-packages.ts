/** The registry and git modules that a lesson keeps, each version in a folder of its own. */
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { ModulePackage, StarterFile } from '../../core/lesson/bundle';
import { packageAt, packagePath } from '../../core/modules/package';
import { messageOf, Problem } from '../../core/problem';
import { type LessonFolder, MB, namesIn } from './lesson-folder';
import { atTop, type LessonProblem, MAX_PROBLEMS } from './problems';

export const MODULES_FOLDER = 'modules';
const MAX_BYTES = 20 * MB;
const MAX_FILES = 5000;
const SKIPPED = ['.terraform', '.git', '.DS_Store'];
const EXAMPLES = 'registry/acme/network/aws@1.2.0 or git/github.com/acme/network@v1.2.0';

export class TooManyModules extends Problem {}

export function assertWithinLimits(files: number, bytes: number): void {
  if (files <= MAX_FILES && bytes <= MAX_BYTES) return;
  const limit = files > MAX_FILES ? `${MAX_FILES.toLocaleString('en')} files` : `${MAX_BYTES / MB} MB`;
  throw new TooManyModules(
    `The lesson’s modules are over the limit of ${limit}. Delete the versions and folders that it does not need from ${MODULES_FOLDER}/.`,
  );
}

/** Its bytes stay as they are, since a module may hash them. */
export function packageFile(path: string, bytes: Buffer): StarterFile {
  return { path, base64: bytes.toString('base64'), executable: bytes.toString('latin1', 0, 2) === '#!' };
}

/** Goes on past what cannot be used, and throws only at a limit. */
export function readPackages(folder: LessonFolder): { packages: ModulePackage[]; problems: LessonProblem[] } {
  const packages = new Map<string, ModulePackage>();
  const problems: LessonProblem[] = [];
  const seen = { files: 0, folders: 0, bytes: 0 };

  const open = (path: string): ModulePackage => {
    const id = packageAt(posix.relative(MODULES_FOLDER, path));
    if (!id) throw new Problem(`This folder’s name is not a module and its version, such as ${EXAMPLES}.`);
    const name = packagePath(id);
    if (packages.has(name)) throw new Problem(`Another folder holds ${name} too. Delete one.`);
    const held = { ...id, files: [] };
    packages.set(name, held);
    return held;
  };
  const read = (path: string, within?: { held: ModulePackage; top: string }): void => {
    const real = folder.locate(path);
    const stats = statSync(real);
    if (stats.isDirectory()) {
      // Links can make a few folders count as millions.
      assertWithinLimits(++seen.folders, 0);
      const inner = within ?? (path.includes('@') ? { held: open(path), top: path } : undefined);
      for (const name of readdirSync(real).sort())
        if (!SKIPPED.includes(name)) visit(`${path}/${name}`, inner);
    } else if (within) {
      if (!stats.isFile()) throw new Problem(`${path} must be a file or a folder.`);
      assertWithinLimits(++seen.files, (seen.bytes += stats.size));
      within.held.files.push(packageFile(posix.relative(within.top, path), readFileSync(real)));
    }
  };
  const visit: typeof read = (path, within) => {
    try {
      if (problems.length < MAX_PROBLEMS) read(path, within);
    } catch (error) {
      if (error instanceof TooManyModules) throw error;
      problems.push({ file: join(folder.path, path), ...atTop(messageOf(error)) });
    }
  };

  const kinds = namesIn(join(folder.root, MODULES_FOLDER));
  for (const kind of ['git', 'registry']) if (kinds.includes(kind)) visit(`${MODULES_FOLDER}/${kind}`);
  return { packages: [...packages.values()], problems };
}
