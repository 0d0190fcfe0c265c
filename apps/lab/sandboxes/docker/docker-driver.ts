import { randomBytes } from 'node:crypto';
import type Docker from 'dockerode';
import { groupBy } from 'es-toolkit';
import { BASE_STACK, type StackName, stackOf, STACKS } from '../../../core/stacks/stacks';
import {
  imagesFor,
  type Role,
  type Sandbox,
  type SandboxDriver,
  type SandboxListing,
  type Software,
} from '../driver';
import { execOver } from '../exec';
import { LABELS, ROLES } from '../limits';
import { drawLearnerId, type IdRange, UNUSED_IDS, userIdOf } from '../user-ids';
import { openChannel } from './channel';
import { containerSpec, CPU_SHARES, NANO_CPUS } from './container-spec';
import { ignoring } from './engine-client';
import { type EngineAbilities, probeEngine } from './engine-probe';
import { identifyImage } from './image-derived';
import { shortName } from './image-tags';
import { MemoryKills, vitalsOf } from './vitals';
import type { ImageBuilder } from './image-builder';

const LEARNERS_ROLES: Role[] = ['workspace', 'cloud'];
/** Gone already, or being removed by someone else. */
const ALREADY_GONE = [404, 409];

const newId = (): string => randomBytes(6).toString('hex');

export interface DriverSettings {
  /** By its name in the engine. */
  runtime?: string;
  snapshotBytes?: number;
  /** Without one, the images must be on the engine. */
  builder?: Pick<ImageBuilder, 'provide' | 'stop'>;
}

export class DockerDriver implements SandboxDriver {
  private readonly memoryKills: MemoryKills;
  private abilities?: Promise<EngineAbilities>;
  /** Of sandboxes whose containers the engine may not list yet. */
  private readonly idsDrawn = new Set<number>();

  constructor(
    private readonly docker: Docker,
    private readonly installation: string,
    readonly images: SandboxDriver['images'],
    private readonly settings: DriverSettings = {},
  ) {
    this.memoryKills = new MemoryKills(docker, installation);
  }

  private nameOf(id: string, role: Role): string {
    return `tfgarden-${this.installation}-${id}-${role}`;
  }

  async provide(stack: StackName): Promise<void> {
    await this.settings.builder?.provide(stack);
  }

  stopMaking(): void {
    this.settings.builder?.stop();
  }

  async identify(software: Software & { image: string }): Promise<string> {
    return identifyImage(this.docker, software, imagesFor(this.images, software).workspace);
  }

  private naming(
    id: string,
    role: Role,
    owner: string,
    more = {},
  ): { name: string; Labels: Record<string, string> } {
    const labels = { [LABELS.installation]: this.installation, [LABELS.sandbox]: id, [LABELS.owner]: owner };
    return { name: this.nameOf(id, role), Labels: { ...labels, ...more } };
  }

  /** Its container passes for part of a sandbox, so that one which a kill leaves is removed as an orphan. */
  private probe(owner: string): Promise<EngineAbilities> {
    const { docker, installation, images, settings } = this;
    const trial = {
      installation,
      image: imagesFor(images, { stack: BASE_STACK }).cloud,
      runtime: settings.runtime,
    };
    this.abilities ??= probeEngine(docker, trial, this.naming(newId(), 'cloud', owner));
    this.abilities.catch(() => (this.abilities = undefined));
    return this.abilities;
  }

  /** In a narrow range two draws would often meet, so those of every installation's sandboxes are left out. */
  private async drawId(ids: IdRange): Promise<number> {
    const drawnBefore = [...this.idsDrawn];
    const filters = { label: [LABELS.learnerId] };
    const others = ids.first < UNUSED_IDS.first ? await this.docker.listContainers({ filters }) : [];
    const listed = others.map(({ Labels }) => Number(Labels[LABELS.learnerId]));
    const id = drawLearnerId(ids, new Set([...drawnBefore, ...listed, ...this.idsDrawn]));
    this.idsDrawn.add(id);
    return id;
  }

  async create(owner: string, software: Software = {}): Promise<Sandbox> {
    const stack = stackOf(software);
    const { image } = software;
    const images = imagesFor(this.images, software);
    await this.provide(stack);
    const workspace = image ? await this.identify({ stack, image }) : images.workspace;
    const { hosts } = STACKS[stack];
    const { ids, podman } = await this.probe(owner);
    const { runtime } = this.settings;
    const learnerId = await this.drawId(ids);
    const sandbox = this.get(newId());
    const start = async (role: Role, networkOwner?: string): Promise<void> => {
      const container = await this.docker.createContainer({
        ...containerSpec(role, { user: userIdOf(role, learnerId), podman, networkOwner, runtime, hosts }),
        ...this.naming(sandbox.id, role, owner, { [LABELS.learnerId]: String(learnerId) }),
        Image: role === 'cloud' ? images.cloud : workspace,
      });
      await container.start();
    };
    try {
      // The checker holds the network, since it is the one container that the learner cannot bring down.
      await start('checker');
      const joiners = (['cloud', 'workspace'] as const).map((role) =>
        start(role, this.nameOf(sandbox.id, 'checker')),
      );
      await Promise.allSettled(joiners);
      await Promise.all(joiners);
      return sandbox;
    } catch (error) {
      await sandbox.destroy().catch(() => undefined);
      throw error;
    } finally {
      this.idsDrawn.delete(learnerId);
    }
  }

  get(id: string): Sandbox {
    const container = (role: Role): Docker.Container => this.docker.getContainer(this.nameOf(id, role));
    const remove = (role: Role): Promise<unknown> =>
      container(role)
        .remove({ force: true, v: true })
        .catch(ignoring(...ALREADY_GONE));
    // Some runtimes, such as gVisor, cannot change a running container. Its first limits then stay.
    const unchangeable = this.settings.runtime ? [500] : [];
    const weigh = (role: Role, CpuShares: number, NanoCpus: number): Promise<unknown> =>
      container(role)
        .update({ CpuShares, NanoCpus })
        .catch(ignoring(...unchangeable));
    return {
      id,
      snapshotBytes: this.settings.snapshotBytes,
      open: (role, command, options) => openChannel(container(role), command, options),
      exec: (role, command, options) =>
        execOver((bounded) => openChannel(container(role), bounded), command, options),
      prioritise: async () =>
        void (await Promise.all(
          LEARNERS_ROLES.map((role) => weigh(role, CPU_SHARES.learner, NANO_CPUS.usual)),
        )),
      restrain: async (how) => void (await weigh('workspace', CPU_SHARES.restrained, NANO_CPUS[how])),
      vitals: (role) => vitalsOf(container(role), role),
      lastMemoryKill: (role) => this.memoryKills.latestIn(this.nameOf(id, role)),
      destroy: async () => {
        await Promise.all(LEARNERS_ROLES.map(remove));
        // Podman keeps a container for as long as others are in its network.
        await remove('checker');
      },
    };
  }

  async list(): Promise<SandboxListing[]> {
    const label = [`${LABELS.installation}=${this.installation}`, LABELS.sandbox];
    const containers = await this.docker.listContainers({ all: true, filters: { label } });
    const current = Object.values(this.images).flatMap(({ workspace, cloud }) => [workspace, cloud]);
    return Object.entries(groupBy(containers, ({ Labels }) => Labels[LABELS.sandbox] ?? '')).map(
      ([id, parts]) => ({
        id,
        owner: parts[0]?.Labels[LABELS.owner] ?? '',
        createdAt: new Date(Math.max(...parts.map(({ Created }) => Created)) * 1000),
        whole: parts.filter(({ State }) => State === 'running').length === ROLES.length,
        outdated: parts.some(({ Image }) => !current.includes(shortName(Image))),
      }),
    );
  }
}
