import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { attempt } from 'es-toolkit';
import { isModuleFile } from '../../core/hcl/file-names';
import { LIMITS } from '../../core/workbench/comparison';

/** Not the parser's job: a module must stay a module while the file that calls it is broken. */
const LOCAL_SOURCE = /\bsource"?\s*[=:]\s*"(\.\.?\/[^"\n]*)"/g;

/** The texts of the Terraform files, by folder. What cannot be read is Terraform's to complain of. */
function codeUnder(folder: string): [string, string[]][] {
  const entries = attempt(() => readdirSync(folder, { withFileTypes: true }))[1] ?? [];
  const texts = entries
    .filter((entry) => !entry.isDirectory() && isModuleFile(entry.name, 'opentofu'))
    .map(
      (entry) => (entry.isFile() && attempt(() => readFileSync(`${folder}/${entry.name}`, 'utf8'))[1]) || '',
    );
  const below = entries
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'))
    .flatMap(({ name }) => codeUnder(`${folder}/${name}`));
  return texts.length ? [[folder, texts], ...below] : below;
}

/** The folders in which a learner would run Terraform, relative to the project, which comes first. */
export function allRootsOf(project: string): string[] {
  const code = codeUnder(project);
  const called = new Set(
    code.flatMap(([folder, texts]) =>
      [...texts.join('\n').matchAll(LOCAL_SOURCE)].map(([, source = '']) => resolve(folder, source)),
    ),
  );
  const isRoot = (folder: string): boolean =>
    folder === project ||
    existsSync(`${folder}/terraform.tfstate`) ||
    !(called.has(folder) || relative(project, folder).split('/').includes('modules'));
  return code
    .map(([folder]) => folder)
    .filter(isRoot)
    .sort()
    .map((folder) => relative(project, folder) || '.');
}

/** Those that are read. */
export function rootsOf(project: string, most: number = LIMITS.roots): string[] {
  const roots = allRootsOf(project).filter((root) => root.length <= LIMITS.name);
  return roots.length ? roots.slice(0, most) : ['.'];
}
