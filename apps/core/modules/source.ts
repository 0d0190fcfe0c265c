/** Reads a module's `source` as Terraform does. */

export interface RegistrySource {
  kind: 'registry';
  /** `namespace/name/provider`, after the host unless that is a public registry. */
  address: string;
  /** `namespace/name/provider` as it is written, since a private registry may mind the case. */
  path: string;
  /** Within the package. Empty for its root. */
  subfolder: string;
}

export interface GitSource {
  kind: 'git';
  /** Host and path, which are the same over https and ssh. */
  address: string;
  subfolder: string;
  /** What to clone. */
  url: string;
  ref: string;
}

export type RemoteSource = RegistrySource | GitSource;

/** Each engine has its own, and both list the same modules. */
export const PUBLIC_REGISTRIES = { terraform: 'registry.terraform.io', opentofu: 'registry.opentofu.org' };
/** The ref of a source that names none. */
export const DEFAULT_REF = 'HEAD';

const NAME = '[a-z\\d](?:[\\w-]{0,62}[a-z\\d])?';
const IN_REGISTRY = new RegExp(`^(?:([\\w-]+(?:\\.[\\w-]+)+(?::\\d+)?)/)?(${NAME}/${NAME}/[a-z\\d]{1,64})$`);
const SHORTHAND = /^((?:github\.com|bitbucket\.org)\/[^/]+\/[^/]+?)(?:\.git)?(?:\/(.*))?$/;
const SCP_LIKE = /^(\w[\w.-]*@[\w.-]+):\/?(.*)$/;

export function isLocal(source: string): boolean {
  return /^\.\.?[/\\]/.test(source);
}

export function isCommit(ref: string): boolean {
  return /^[\da-f]{7,40}$/.test(ref);
}

/** By git's rules for a name, and never one that git would take for an option. */
export function isRef(ref: string): boolean {
  return ref !== '' && !/[\p{Cc} ~^:?*[\\]|\.\.|@\{|^-|(^|\/)(\.|\/|$)|\.lock(\/|$)|\.$|^@$/u.test(ref);
}

/** Takes `location//subfolder?query` apart. */
export function partsOf(source: string): { location: string; subfolder: string; query: string } {
  const [, path = '', query = ''] = /^([^?]*)\??(.*)$/s.exec(source) ?? [];
  const split = path.indexOf('//', path.includes('://') ? path.indexOf('://') + 3 : 0);
  const names = split < 0 ? [] : path.slice(split).split('/');
  const subfolder = names.filter((name) => name !== '' && name !== '.').join('/');
  return { location: split < 0 ? path : path.slice(0, split), subfolder, query };
}

export function registryAddress(text: string): string | undefined {
  const [, host, path] = IN_REGISTRY.exec(text.toLowerCase()) ?? [];
  if (host === 'github.com' || host === 'bitbucket.org') return undefined;
  return !host || Object.values(PUBLIC_REGISTRIES).includes(host) ? path : `${host}/${path}`;
}

/** Nothing for the public registries. */
export function registryHost(address: string): string | undefined {
  return address.split('/').at(-4);
}

export function gitAddress(url: string): string | undefined {
  try {
    const { protocol, hostname, pathname } = new URL(url.replace(SCP_LIKE, 'ssh://$1/$2'));
    const path = decodeURIComponent(pathname).replace(/(\.git)?\/*$/, '');
    const names = [hostname, ...path.split('/').filter(Boolean)];
    const isSound = names.length > 1 && names.every((name) => /^[^\p{Cc}]*[^.\p{Cc}]$/u.test(name));
    return isSound && /^(https?|ssh|git):$/.test(protocol) ? names.join('/').toLowerCase() : undefined;
  } catch {
    return undefined;
  }
}

function gitSource(source: string): GitSource | undefined {
  const { location, subfolder, query } = partsOf(source.replace(/^git::/, ''));
  const [, repository, inner] = SHORTHAND.exec(location) ?? [];
  if (!repository && !/^git(::|@|:\/\/)/.test(source)) return undefined;
  const url = repository ? `https://${repository}.git` : location;
  const address = gitAddress(url);
  const ref = new URLSearchParams(query).get('ref') || DEFAULT_REF;
  if (!address || !isRef(ref)) return undefined;
  return { kind: 'git', address, subfolder: [inner, subfolder].filter(Boolean).join('/'), url, ref };
}

/** Nothing for a path, or for a source of another kind, such as an archive or a bucket. */
export function remoteSource(source: string): RemoteSource | undefined {
  const { location, subfolder, query } = partsOf(source);
  const address = query ? undefined : registryAddress(location);
  const path = location.split('/').slice(-3).join('/');
  return address ? { kind: 'registry', address, path, subfolder } : gitSource(source);
}
