/** The registry and git modules that a lesson calls, and those that they call. Paths are from `files/`. */
import { posix } from 'node:path';
import { groupBy, uniq } from 'es-toolkit';
import semver from 'semver';
import { isModuleFile } from '../../../core/hcl/file-names';
import type { Bundle, ModulePackage, StarterFile } from '../../../core/lesson/bundle';
import { scriptsNamed } from '../../../core/lesson/cross-references';
import type { Engine } from '../../../core/lesson/schema';
import { type PackageId, packagePath, versionsOf } from '../../../core/modules/package';
import { DEFAULT_REF, isLocal, type RemoteSource, remoteSource } from '../../../core/modules/source';
import { isText, MB } from '../lesson-folder';
import { MODULES_FOLDER } from '../module-packages';
import { find, type Module } from './module';
import { modulesIn, read } from './outlines';
import { excludes } from './versions';
import { type WrittenCall, writtenCalls } from './written-calls';

export interface Call extends WrittenCall {
  source: RemoteSource;
  /** Only a wrong answer makes it, so it may be meant to fail. */
  isMistake?: boolean;
}

const PROSE = /\.(md|txt|rst|adoc)$/i;
/** Most of a large module is variables and outputs, which are slow to parse. */
const MAY_REQUIRE = /\b(module|terraform)\b/;
const BLOCK_THAT_REQUIRES = /^\s*(module|terraform)\b/m;

const textOf = ({ base64 }: StarterFile): string => Buffer.from(base64, 'base64').toString();

/** With what an override file replaces replaced. */
export function callsIn({ ordinary, overrides }: Module): WrittenCall[] {
  const blocks = groupBy(find([...ordinary, ...overrides], 'module', '*'), ({ name }) => name);
  return Object.values(blocks).flatMap((same) => {
    const settings = same.flatMap(({ children }) => children);
    const at = find(settings, 'source').at(-1);
    return at ? { at, constraint: find(settings, 'version').at(-1)?.text } : [];
  });
}

function remoteAmong(calls: WrittenCall[]): Call[] {
  return calls.flatMap((call) => {
    const source = remoteSource(call.at.text ?? '');
    return source ? { ...call, source } : [];
  });
}

export function lessonCalls({
  lesson,
  files,
  scripts,
}: Pick<Bundle, 'lesson' | 'files' | 'scripts'>): Call[] {
  const { sandbox } = lesson;
  const unparsed = files
    .filter(({ path, base64 }) => !PROSE.test(path) && base64.length < 2 * MB)
    .filter((file) => !isModuleFile(posix.basename(file.path), sandbox.engine) || !read(file))
    .filter(({ base64 }) => isText(Buffer.from(base64, 'base64')));
  const needed = scriptsNamed(lesson)
    .filter(({ path }) => !path.includes('rejects'))
    .map(({ script }) => script);
  return [
    ...remoteAmong(modulesIn(files, sandbox).flatMap(callsIn)),
    ...remoteAmong(unparsed.flatMap((file) => writtenCalls(file.path, textOf(file)))),
    ...Object.entries(scripts).flatMap(([path, script]) =>
      remoteAmong(writtenCalls(posix.join('..', path), script)).map((call) => ({
        ...call,
        isMistake: !needed.includes(path),
      })),
    ),
  ];
}

/** The newest that is allowed. A prerelease must be asked for exactly, and to a module `~> 5` has no end. */
export function chooseVersion(versions: string[], constraint = ''): string | undefined {
  const exact = constraint.replace(/^\s*=?\s*v?/, '').trim();
  const open = constraint.replaceAll(/~>(?=\s*v?\d+\s*(,|$))/g, '>=');
  return semver.rsort(
    versions.filter((version) => (semver.prerelease(version) ? version === exact : !excludes(open, version))),
  )[0];
}

/** What `init` would install, of these. */
export function chosenFor<Held extends PackageId>(
  { source, constraint }: Pick<Call, 'source' | 'constraint'>,
  packages: Held[],
): Held | undefined {
  const held = versionsOf(packages, source);
  const versions = held.map(({ version }) => version);
  const chosen = source.kind === 'git' ? source.ref : chooseVersion(versions, constraint);
  return held.find(({ version }) => version === chosen);
}

/** As an author names it to `tfgarden modules`. */
export function nameOf({ source, constraint }: Pick<Call, 'source' | 'constraint'>): string {
  if (source.kind === 'registry') return constraint ? `${source.address}@${constraint}` : source.address;
  return source.ref === DEFAULT_REF ? source.address : `${source.address}?ref=${source.ref}`;
}

/** With its path from `files/`. */
export function placedIn(held: PackageId, file: StarterFile): StarterFile {
  return { ...file, path: `../${MODULES_FOLDER}/${packagePath(held)}/${file.path}` };
}

export function hasFolder({ files }: ModulePackage, subfolder: string): boolean {
  return files.some(({ path }) => path.startsWith(subfolder && `${subfolder}/`));
}

/** What a call of one folder of a package brings in. `folders` are the package's own, and may lead out of it. */
export function calledWith(
  held: ModulePackage,
  subfolder: string,
  engine: Engine,
): { folders: string[]; modules: Module[]; calls: Call[] } {
  const folders = new Set([posix.join(subfolder, '.')]);
  const modules: Module[] = [];
  for (const folder of folders) {
    const files = held.files
      .filter(({ path }) => posix.dirname(path) === folder)
      .filter((file) => (file.path.endsWith('.json') ? MAY_REQUIRE : BLOCK_THAT_REQUIRES).test(textOf(file)))
      .map((file) => placedIn(held, file));
    const found = modulesIn(files, { engine });
    modules.push(...found);
    for (const source of uniq(found.flatMap(callsIn).map(({ at }) => at.text ?? '')).filter(isLocal))
      folders.add(posix.join(folder, source.replaceAll('\\', '/'), '.'));
  }
  return { folders: [...folders], modules, calls: remoteAmong(modules.flatMap(callsIn)) };
}
