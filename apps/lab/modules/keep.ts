/** Writes a download into the lesson's folder. */
import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { isModuleFile } from '../../core/hcl/file-names';
import type { ModulePackage } from '../../core/lesson/bundle';
import { packagePath } from '../../core/modules/package';
import { MODULES_FOLDER } from '../lessons/module-packages';
import { isLicence } from './tree';

/** `init` copies a whole package for each call, into a sandbox's small home folder. */
const SELDOM_CALLED = /^(\.[^/]*|(examples?|tests?|docs|wrappers)(?=\/)|CHANGELOG[^/]*$)/;

/** Without what is seldom called, unless it is among these folders or their code names it as a path. */
export function trimmed(whole: ModulePackage, called: string[]): ModulePackage {
  const wanted = new Set(called.map((folder) => folder.split('/')[0]));
  const isNeeded = (path: string, code = ''): boolean => {
    const top = SELDOM_CALLED.exec(path)?.[0];
    return !top || wanted.has(top) || isLicence(path) || code.includes(`/${top}`);
  };
  const paths = whole.files
    .filter(({ path }) => isNeeded(path) && isModuleFile(path.slice(path.lastIndexOf('/') + 1), 'opentofu'))
    .flatMap(
      ({ base64 }) =>
        Buffer.from(base64, 'base64')
          .toString()
          .match(/(path\.module\}|"\.\.?)\/[^"\n]*/g) ?? [],
    )
    .join('\n');
  return { ...whole, files: whole.files.filter(({ path }) => isNeeded(path, paths)) };
}

/** What is there already is the author's, such as a clone's `.git`, and stays as it is. */
function addMissing(from: string, to: string): void {
  if (!lstatSync(to, { throwIfNoEntry: false })) renameSync(from, to);
  else if ([from, to].every((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory()))
    for (const name of readdirSync(from)) addMissing(join(from, name), join(to, name));
}

/** A new folder arrives whole, so that a run that is cut short leaves no half of a module. */
export function writePackage(lessonFolder: string, held: ModulePackage): void {
  const top = join(lessonFolder, MODULES_FOLDER);
  const target = join(top, packagePath(held));
  mkdirSync(dirname(target), { recursive: true });
  const scratch = mkdtempSync(join(top, '.download-'));
  try {
    for (const { path, base64, executable } of held.files) {
      const file = join(scratch, 'module', path);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, Buffer.from(base64, 'base64'), { mode: executable ? 0o777 : 0o666 });
    }
    addMissing(join(scratch, 'module'), target);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
