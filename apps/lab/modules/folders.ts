/** Takes modules from copies on this machine, and never goes online. */
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, posix, resolve } from 'node:path';
import { attempt, uniq } from 'es-toolkit';
import semver from 'semver';
import { z } from 'zod';
import { isModuleFile } from '../../core/hcl/file-names';
import { DEFAULT_REF, type RemoteSource, remoteSource } from '../../core/modules/source';
import { Problem } from '../../core/problem';
import { cloneLocal, git } from './git';
import type { Download, Supplier } from './supplier';
import { subtree, treeIn } from './tree';

/** One folder's modules. */
interface Shelf {
  /** Versions or tags. */
  list(source: RemoteSource): Promise<string[]>;
  /** Nothing, if it does not have that. */
  take(source: RemoteSource, version: string): Promise<Download | undefined>;
}

const manifestSchema = z.object({
  Modules: z.array(
    z.object({ Key: z.string(), Source: z.string(), Version: z.string().optional(), Dir: z.string() }),
  ),
});

const isFolder = (path: string): boolean => attempt(() => statSync(path))[1]?.isDirectory() ?? false;
/** A registry's 1.2.0 is a repository's v1.2.0. */
const isAlike = (a: string, b: string): boolean => a.replace(/^v(?=\d)/, '') === b.replace(/^v(?=\d)/, '');

function isNamed(name: string, { kind, address }: RemoteSource): boolean {
  const [last, beforeLast] = address.split('/').reverse();
  return (kind === 'git' ? [last] : [beforeLast, `terraform-${last}-${beforeLast}`]).includes(
    name.toLowerCase(),
  );
}

/** What `terraform init` has installed in a project. */
function installed(folder: string): Shelf[] {
  const manifest = ['.terraform/modules/modules.json', 'modules/modules.json', 'modules.json']
    .map((name) => join(folder, name))
    .find((file) => existsSync(file));
  if (!manifest) return [];
  const [, read] = attempt(() => manifestSchema.parse(JSON.parse(readFileSync(manifest, 'utf8'))));
  if (!read) throw new Problem(`${manifest} is not what \`terraform init\` writes.`);
  const copies = read.Modules.flatMap(({ Key, Source, Version, Dir }) => {
    const source = remoteSource(Source);
    const version = source?.kind === 'git' ? source.ref : semver.valid(Version);
    const top = join(dirname(manifest), basename(Key));
    if (!source || !version || !isFolder(top)) return [];
    // A registry may itself have named a folder within what it gave.
    const within = Dir.replaceAll('\\', '/').split(`modules/${Key}/`).slice(1).join(`modules/${Key}/`);
    const root = posix.join(within, ...source.subfolder.split('/').map((name) => name && '..'));
    return { source, version, top, root: root === '.' ? '' : root };
  });
  const of = ({ kind, address }: RemoteSource): typeof copies =>
    copies.filter(({ source }) => source.kind === kind && source.address === address);
  return [
    {
      list: async (source) => of(source).map(({ version }) => version),
      async take(source, version) {
        const copy = of(source).find((one) => one.version === version);
        return copy && { tree: subtree(treeIn(copy.top), copy.root), from: copy.top };
      },
    },
  ];
}

async function clone(folder: string, isWanted: (source: RemoteSource) => boolean): Promise<Shelf[]> {
  const isBare = ['HEAD', 'objects', 'refs'].every((name) => existsSync(join(folder, name)));
  if (!isBare && !existsSync(join(folder, '.git'))) return [];
  const origin = await git(['-C', folder, 'config', 'remote.origin.url']).catch(() => '');
  const names = [folder, origin.trim()].map((path) => basename(path, '.git'));
  const holds = (source: RemoteSource): boolean =>
    isWanted(source) || names.some((name) => isNamed(name, source));
  const tags = async (): Promise<string[]> => (await git(['-C', folder, 'tag'])).split('\n').filter(Boolean);
  const commitAt = (ref: string): Promise<string> =>
    git(['-C', folder, 'rev-parse', '--verify', '--quiet', `${ref}^{commit}`]).catch(() => '');
  return [
    {
      list: async (source) => (holds(source) ? tags() : []),
      async take(source, version) {
        if (!holds(source)) return undefined;
        const ref =
          source.kind === 'git' ? version : (await tags()).find((tag) => semver.valid(tag) === version);
        const commit = ref && ((await commitAt(ref)) || (await commitAt(`origin/${ref}`))).trim();
        return commit ? { tree: await cloneLocal(folder, commit), from: folder } : undefined;
      },
    },
  ];
}

function plain(folder: string, version: string, holds: (source: RemoteSource) => boolean): Shelf {
  return {
    list: async (source) => (holds(source) ? [version] : []),
    take: async (source, wanted) =>
      holds(source) && isAlike(wanted, version) ? { tree: treeIn(folder), from: folder } : undefined,
  };
}

/** Such as terraform-aws-vpc-6.6.0, which a release's archive unpacks to, or vpc@6.6.0. */
function released(folder: string): Shelf[] {
  const [, name, version] = /^(.+?)(?:@|-(?=v?\d+\.\d))(.+)$/.exec(basename(folder)) ?? [];
  return name && version ? [plain(folder, version, (source) => isNamed(name, source))] : [];
}

/** A module that the author names alone. Whatever the folder is called, it is then that module. */
export interface Named {
  source: RemoteSource;
  version?: string;
}

async function shelvesIn(given: string, named?: Named): Promise<Shelf[]> {
  const top = resolve(given);
  if (!isFolder(top)) throw new Problem(`There is no folder ${given}.`, 'not-found');
  const isIt = ({ address }: RemoteSource): boolean => address === named?.source.address;
  const names = readdirSync(top).sort();
  const shelves: Shelf[] = [];
  for (const folder of [top, ...names.filter((name) => name !== '.git').map((name) => join(top, name))]) {
    if (!isFolder(folder)) continue;
    const clones = await clone(folder, (source) => folder === top && isIt(source) && !installed(top).length);
    shelves.push(...installed(folder), ...clones, ...released(folder));
  }
  const hasCode = named?.source.subfolder || names.some((name) => isModuleFile(name, 'opentofu'));
  if (shelves.length === 0 && hasCode && named?.version) shelves.push(plain(top, named.version, isIt));
  return shelves;
}

export async function folderSupplier(folders: string[], named?: Named): Promise<Supplier> {
  const shelves = (await Promise.all(folders.map((folder) => shelvesIn(folder, named)))).flat();
  const lacking = (what: string): Problem =>
    new Problem(
      `There is no ${what} in ${folders.join(' or ')}. Give a project in which \`terraform init\` has installed it, a clone of its repository, or a folder of its files that is called NAME-VERSION. For a folder of any other name, say what it holds: tfgarden modules LESSON MODULE@VERSION --from FOLDER`,
    );
  return {
    async versions(source) {
      const listed = await Promise.all(shelves.map((shelf) => shelf.list(source)));
      const versions = uniq(listed.flat().flatMap((version) => semver.valid(version) ?? []));
      if (versions.length === 0) throw lacking('copy of it');
      return versions;
    },
    async get(source, version) {
      for (const shelf of shelves) {
        const download = await shelf.take(source, version);
        if (download) return download;
      }
      throw lacking(version === DEFAULT_REF ? 'copy of it' : `copy of it at ${version}`);
    },
  };
}
