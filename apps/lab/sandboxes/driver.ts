import type { Readable, Writable } from 'node:stream';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import { type StackName, stackOf } from '../../core/stacks/stacks';

export type Role = 'workspace' | 'cloud' | 'checker';

export interface ExecOptions {
  stdin?: Uint8Array | string;
  /** Default one minute. The process is killed, and the call throws. */
  timeoutMs?: number;
  /** Default 1 MiB, both outputs together. Past it the call throws. */
  maxOutputBytes?: number;
}

export interface OpenOptions {
  tty?: boolean;
  /** The open channel does not keep this process from ending. */
  background?: boolean;
}

export interface ExecResult {
  exitCode: number;
  stdout: Buffer;
  stderr: string;
}

export interface TerminalSize {
  cols: number;
  rows: number;
}

/** A running process. Its outputs honour backpressure, so both must be read. */
export interface Channel {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  resize(size: TerminalSize): Promise<void>;
  /** Call once the outputs have ended. */
  exitCode(): Promise<number>;
  /** Drops the connection. The process sees the end of its input, but is not killed. */
  close(): void;
}

export type Restraint = 'soft' | 'hard';

/** A container as the engine sees it. */
export interface Vitals {
  /** The share of its limit that is in use, from 0 to 1. */
  processes: number;
  /** The same. */
  memory: number;
  /** Since it started. */
  cpuMs: number;
}

export interface Sandbox {
  readonly id: string;
  /** The most of its files that a snapshot takes. Default 32 MB. */
  readonly snapshotBytes?: number;
  exec(role: Role, command: string[], options?: ExecOptions): Promise<ExecResult>;
  open(role: Role, command: string[], options?: OpenOptions): Promise<Channel>;
  /** Gives its workspace and cloud the CPU ahead of checkers and of sandboxes with no learner in them. */
  prioritise(): Promise<void>;
  /** Until `prioritise`, puts its workspace behind all others for the CPU. `hard` denies it most of an idle core too. */
  restrain?(how: Restraint): Promise<void>;
  /** Starts nothing inside. Nothing, if the container does not run. */
  vitals?(role: Role): Promise<Vitals | undefined>;
  /** Changes whenever a process is killed for lack of memory. It costs nothing to ask. */
  lastMemoryKill?(role: Role): number | undefined;
  destroy(): Promise<void>;
}

export interface SandboxListing {
  id: string;
  owner: string;
  createdAt: Date;
  /** Whether all its containers run. */
  whole: boolean;
  /** Whether any of its containers has an image that no stack gives a new sandbox. */
  outdated?: boolean;
  /** Whether it may not last a learner's stay, with its deadline near or its machine silent. A spare is then replaced. */
  unfitToClaim?: boolean;
}

/** A caller with no patience has waited long enough for the machines to have room. */
export class NoRoom extends Problem {}

/** For a caller who will wait as long as it takes for the machines to have room. */
export interface Patience {
  /** Its place among the sandboxes that wait, from 1, whenever that changes. Nothing, once it has room. */
  onWaiting(place?: { position: number; length: number }): void;
  /** Gives up the wait: the half-made sandbox is removed, and the call throws the signal's reason. */
  signal: AbortSignal;
}

export interface Images {
  workspace: string;
  cloud: string;
}

/** What a sandbox holds, as a lesson's `sandbox` says it. `image` is an operator's, in place of the stack's workspace image. */
export interface Software {
  stack?: StackName;
  image?: string;
}

/** A cluster may have been given only some stacks. */
export function imagesFor(images: SandboxDriver['images'], software: Software): Images {
  const stack = stackOf(software);
  const found = images[stack];
  if (!found) throw new Problem(msg('server.noStack', { stack }));
  return found;
}

export interface SandboxDriver {
  /** References of the images that new sandboxes get. They change when the content does. */
  readonly images: Partial<Record<StackName, Images>>;
  /** Builds a stack's images if need be, which takes minutes. Whatever needs them waits for this by itself. */
  provide(stack: StackName): Promise<void>;
  create(owner: string, software?: Software, patience?: Patience): Promise<Sandbox>;
  /** Changes when the operator's image does. Refuses one that was not built from the stack's workspace image. */
  identify(software: Software & { image: string }): Promise<string>;
  get(id: string): Sandbox;
  /** Only this installation's. */
  list(): Promise<SandboxListing[]>;
  /** For a driver whose `create` can take minutes: each one fails from now on, those under way too. */
  stopMaking?(): void;
}

/** Changes whenever a new sandbox would hold something else. */
export async function identityOf(
  driver: Pick<SandboxDriver, 'images' | 'identify'>,
  { stack, image }: Software,
): Promise<unknown> {
  return [imagesFor(driver.images, { stack }), image && (await driver.identify({ stack, image }))];
}
