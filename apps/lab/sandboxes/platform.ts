import type { Sizing } from './sizing';
import type { Installation } from '../host/installation';
import type { SandboxDriver } from './driver';
import type { Throwaways } from './throwaways';

type Tell = (message: string) => void;

export interface DriverRequest {
  installation: Installation;
  onProgress: Tell;
  signal?: AbortSignal;
  snapshotBytes?: number;
}

/** Where sandboxes run, and all that a server needs of it besides the driver. */
export interface Platform {
  /** What replicas must have in common to reach each other's sandboxes, by its name in a message. */
  identity(): Promise<Record<string, string>>;
  /** That run sandboxes, and so how many jobs may run at once. */
  cores(): Promise<number>;
  /** `capacity` is the operator's. */
  sizing(capacity?: number): Promise<Sizing>;
  /** A folder on each of its disks that can be measured from here. */
  folders(): Promise<string[]>;
  /** Quick, and starts no sandbox. */
  assertFit(options: { dataDir: string; onWarning: Tell }): Promise<void>;
  /** Reports the `engine` outage, until the returned function is called. */
  watch(log: Tell): () => Promise<void>;
  /** Builds the base stack's images if need be. */
  openDriver(request: DriverRequest): Promise<SandboxDriver>;
  /** What only a real sandbox can show. Nobody is served until it has passed. */
  assertSandboxesFit(throwaways: Throwaways, onProgress: Tell): Promise<void>;
  /** Returns how many tags it removed. */
  pruneImages(installation: Installation, current: SandboxDriver['images']): Promise<number>;
  release(): Promise<void>;
}
