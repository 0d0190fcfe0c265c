/** A module at one version, and the name under which a lesson's folder and a sandbox keep it. */
import semver from 'semver';
import { gitAddress, isRef, registryAddress, type RemoteSource } from './source';

export interface PackageId extends Pick<RemoteSource, 'kind' | 'address'> {
  /** A registry's version, or a git ref. */
  version: string;
}

/** Such as `registry/acme/network/aws@1.2.0` or `git/github.com/acme/network@v1.2.0`. */
export function packagePath({ kind, address, version }: PackageId): string {
  return `${kind}/${address.split('/').map(encodeURIComponent).join('/')}@${encodeURIComponent(version)}`;
}

export function packageAt(path: string): PackageId | undefined {
  const [, kind, ...encoded] = /^(registry|git)\/([^@]+)@([^/]+)$/.exec(path) ?? [];
  try {
    const [written = '', version = ''] = encoded.map(decodeURIComponent);
    const address = kind === 'git' ? gitAddress(`https://${written}`) : registryAddress(written);
    if (!address) return undefined;
    if (kind === 'git') return isRef(version) ? { kind, address, version } : undefined;
    return semver.valid(version) === version ? { kind: 'registry', address, version } : undefined;
  } catch {
    return undefined;
  }
}

export function versionsOf<Held extends PackageId>(
  packages: Held[],
  { kind, address }: Pick<PackageId, 'kind' | 'address'>,
): Held[] {
  return packages.filter((held) => held.kind === kind && held.address === address);
}
