import { randomBytes } from 'node:crypto';
import { Problem } from '../../../core/problem';
import { STACK_NAMES, type StackName, stackOf, STACKS } from '../../../core/stacks/stacks';
import {
  imagesFor,
  type Patience,
  type Sandbox,
  type SandboxDriver,
  type SandboxListing,
  type Software,
} from '../driver';
import { complaintIn, execOver, outputOf } from '../exec';
import { ROLES } from '../limits';
import { isAttempts } from '../owners';
import { UnfitImage } from '../unfit-image';
import { openChannel } from './channel';
import type { Cluster } from './cluster';
import { Launcher, LaunchFailure, TIMEOUTS, type Timeouts } from './launcher';
import { podName, type PodOrder, type PodSettings, podSpec } from './pod-spec';
import type { PodState } from './pod-state';
import { Pods } from './pods';

const HOUR_MS = 3_600_000;
/** A Pod's deadline cannot be put off, so it allows for this long as a spare. */
const SPARE_MS = 6 * HOUR_MS;
/** The most that an instructor adds, and an hour for outages, in which a sandbox's life stands still. */
const EXTENSIONS_MS = 9 * HOUR_MS;
/** Longer than a caller with no patience waits. */
const MAKING_MS = TIMEOUTS.roomMs + TIMEOUTS.startMs + 60_000;
/** Of a sandbox that only shows what an operator's image holds. */
const INSPECTION = 'inspection';
const UNMEASURED = { processes: 0, memory: 0, cpuMs: 0 };

const DIGESTS = ['sh', '-c', 'cd /opt/tfgarden/guest && sha256sum * ../libexec/terraform'];
const ADVICE = 'The operator builds it with `tfgarden image`, and pushes it under a new tag.';

/** No registry has such a name, so a Pod would only wait for its pull to fail. */
const ENGINE_ONLY = 'tfgarden.local/';

function unpullable(image: string, stack: StackName): UnfitImage {
  return new UnfitImage(
    (recipe) =>
      `A cluster cannot pull ${image}. The operator builds it with: tfgarden image ${recipe} --tag REGISTRY/NAME --stack ${stack}, pushes it, and gives that name as the lesson’s sandbox.image.`,
  );
}

function notDerived(image: string, evidence: string): Problem {
  return new Problem(
    `The image ${image} was not built from tfgarden’s workspace image (${complaintIn(evidence, 300)}). ${ADVICE}`,
  );
}

/**
 * An image with other guest programs than ours would misjudge a learner. The sandbox's workspace has the
 * operator's image, and its checker has ours.
 */
async function assertDerived(sandbox: Sandbox, image: string): Promise<void> {
  const ours = await outputOf(sandbox, 'checker', DIGESTS);
  const theirs = await outputOf(sandbox, 'workspace', DIGESTS).catch((error: Error) => {
    throw notDerived(image, error.message);
  });
  if (theirs.equals(ours)) return;
  throw new Problem(
    `The image ${image} was built from another version or stack of tfgarden’s workspace image. ${ADVICE}`,
  );
}

type Contents = Pick<PodOrder, 'images' | 'hosts'>;

export interface DriverSettings extends Omit<PodSettings, 'deadlineSeconds'> {
  /** How long a learner keeps a sandbox at most, before any extension. */
  lifeMinutes: number;
  snapshotBytes?: number;
  /** Throws if a new sandbox is not fit to hand out. */
  vet?(sandbox: Sandbox, node: string): Promise<void>;
  timeouts?: Timeouts;
}

export class KubernetesDriver implements SandboxDriver {
  private readonly pods: Pods;
  private readonly launcher: Launcher;
  private readonly identities = new Map<string, Promise<string>>();

  constructor(
    private readonly cluster: Cluster,
    private readonly installation: string,
    readonly images: SandboxDriver['images'],
    private readonly settings: DriverSettings,
  ) {
    this.pods = new Pods(cluster, installation);
    this.launcher = new Launcher(cluster, this.pods, settings.timeouts);
  }

  stopMaking(): void {
    this.launcher.stop();
  }

  /** Sandboxes stay. */
  close(): void {
    this.stopMaking();
    this.pods.close();
  }

  /** The cluster pulls them. */
  async provide(stack: StackName): Promise<void> {
    imagesFor(this.images, { stack });
  }

  private contentsFor(software: Software): Contents {
    const { workspace: ours, cloud } = imagesFor(this.images, software);
    const workspace = software.image || ours;
    return { images: { workspace, checker: workspace, cloud }, hosts: STACKS[stackOf(software)].hosts };
  }

  private async start(
    owner: string,
    contents: Contents,
    patience?: Patience,
  ): Promise<{ sandbox: Sandbox; state: PodState }> {
    const { installation, settings } = this;
    const sandbox = this.get(randomBytes(6).toString('hex'));
    const deadlineSeconds = Math.ceil((SPARE_MS + settings.lifeMinutes * 60_000 + EXTENSIONS_MS) / 1000);
    const pod = podSpec(
      { installation, id: sandbox.id, owner, ...contents },
      { ...settings, deadlineSeconds },
    );
    try {
      const state = await this.launcher.launch(pod, patience);
      if (owner !== INSPECTION) await settings.vet?.(sandbox, state.node ?? state.name);
      return { sandbox, state };
    } catch (error) {
      await sandbox.destroy().catch(() => undefined);
      throw error;
    }
  }

  async create(owner: string, software: Software = {}, patience?: Patience): Promise<Sandbox> {
    // An attempt has one at a time. One that a killed server left waiting would take the room of this one.
    if (isAttempts(owner)) await this.destroyAll(this.pods.ownedBy(owner));
    if (software.image) await this.identify({ ...software, image: software.image });
    return (await this.start(owner, this.contentsFor(software), patience)).sandbox;
  }

  /** Once for each name, since it takes a Pod. */
  identify({ image, stack }: Software & { image: string }): Promise<string> {
    if (image.startsWith(ENGINE_ONLY)) return Promise.reject(unpullable(image, stackOf({ stack })));
    const key = `${stackOf({ stack })} ${image}`;
    const identity = this.identities.get(key) ?? this.inspect(image, stack);
    this.identities.set(key, identity);
    identity.catch(() => this.identities.delete(key));
    return identity;
  }

  /** The API says nothing of an image, so it is run beside our own. */
  private async inspect(image: string, stack?: StackName): Promise<string> {
    const images = { ...this.contentsFor({ stack }).images, workspace: image };
    const { sandbox, state } = await this.start(INSPECTION, { images }).catch((error: unknown) => {
      const stopped = error instanceof LaunchFailure && error.failure.kind === 'other';
      throw stopped ? notDerived(image, error.message) : error;
    });
    try {
      await assertDerived(sandbox, image);
      return state.imageId ?? image;
    } finally {
      await sandbox.destroy();
    }
  }

  private async destroyAll(pods: PodState[]): Promise<void> {
    await Promise.all(pods.map(({ id }) => this.get(id).destroy()));
  }

  get(id: string): Sandbox {
    const pod = podName(this.installation, id);
    const open: Sandbox['open'] = (container, command, options) =>
      openChannel(this.cluster, { pod, container }, command, options);
    return {
      id,
      snapshotBytes: this.settings.snapshotBytes,
      open,
      exec: (role, command, options) => execOver((bounded) => open(role, bounded), command, options),
      // The weights follow from the requests, which are fixed.
      prioritise: () => Promise.resolve(),
      // The API tells only whether a container runs, which is enough to name a sandbox that is silent.
      vitals: async (role) => (this.pods.get(pod)?.running.includes(role) ? UNMEASURED : undefined),
      // Only a kill that ended the container shows from outside.
      lastMemoryKill: (role) => this.pods.get(pod)?.memoryKills[role],
      destroy: async () => {
        await this.cluster.deletePod(pod);
        this.pods.forget(pod);
      },
    };
  }

  async list(): Promise<SandboxListing[]> {
    const current = STACK_NAMES.flatMap((stack) =>
      this.images[stack] ? this.contentsFor({ stack }).images : [],
    );
    const listed = await this.pods.list();
    const now = Date.now();
    // Left by a server that was killed as it inspected an image. Nobody else knows that owner.
    await this.destroyAll(
      listed.filter(({ owner, askedAt }) => owner === INSPECTION && now - askedAt > MAKING_MS),
    );
    return listed.map(({ id, owner, askedAt, placedAt = now, startedAt, pending, whole, ready, images }) => ({
      id,
      owner,
      // One that waits for a node or an image is as new, so that it is not taken for an orphan under its maker.
      createdAt: new Date(pending && now - askedAt < MAKING_MS ? now : (startedAt ?? askedAt)),
      whole,
      outdated: !current.some((ours) => ROLES.every((role) => images[role] === ours[role])),
      unfitToClaim: !ready || now - placedAt > SPARE_MS,
    }));
  }
}
