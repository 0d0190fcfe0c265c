import type { RegistrySource, RemoteSource } from '../../core/modules/source';
import type { Tree } from './tree';

export interface Download {
  tree: Tree;
  /** For the author to read, so with no credentials. */
  from: string;
}

/** Where modules come from. Each failure is a `Problem` that says why. */
export interface Supplier {
  /** At least one. */
  versions(source: RegistrySource): Promise<string[]>;
  /** `version` is a registry's, or a git ref. */
  get(source: RemoteSource, version: string): Promise<Download>;
}
