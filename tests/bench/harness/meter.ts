import { cpus } from 'node:os';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import type Docker from 'dockerode';
import { sumBy } from 'es-toolkit';
import { LABELS } from '../../../apps/lab/sandboxes/limits';
import { type Row, row, type Target } from '../figures';
import { Cgroup } from './cgroup';

export interface Container {
  name: string;
  sandbox: string;
  cgroup: Cgroup;
  /** The last reading, which outlives the container. */
  cpuSeconds: number;
  gone: boolean;
}

export interface Cpu {
  containers: number;
  /** With the engine, the server and the database, and without the benchmark. True only on an idle host. */
  host: number;
}

function hostCpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  const busyMs = sumBy(cpus(), ({ times }) => times.user + times.nice + times.sys + times.irq);
  return busyMs / 1000 - (user + system) / 1e6;
}

/** Calls `look` before, during and after the work. */
export async function sampling<T>(everyMs: number, look: () => void, work: () => Promise<T>): Promise<T> {
  look();
  const timer = setInterval(look, everyMs);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    look();
  }
}

/** Follows every container of an installation, from its start. */
export class Meter {
  private readonly containers: Container[] = [];

  private constructor(private readonly events: Readable) {}

  static async open(docker: Docker, installation: string): Promise<Meter> {
    const filters = { event: ['start'], label: [`${LABELS.installation}=${installation}`] };
    const meter = new Meter((await docker.getEvents({ filters })) as Readable);
    const follow = async (line: string): Promise<void> => {
      const { Actor } = JSON.parse(line) as { Actor: { ID: string } };
      const { Name, Config, State } = await docker.getContainer(Actor.ID).inspect();
      const cgroup = Cgroup.of(State.Pid);
      const sandbox = Config.Labels[LABELS.sandbox] ?? '';
      if (cgroup) meter.containers.push({ name: Name.slice(1), sandbox, cgroup, cpuSeconds: 0, gone: false });
    };
    createInterface(meter.events)
      // One that has gone before it is inspected has used nothing to speak of.
      .on('line', (line) => void follow(line).catch(() => undefined))
      .on('error', () => undefined);
    return meter;
  }

  running(): Container[] {
    for (const container of this.containers.filter(({ gone }) => !gone)) {
      const seconds = container.cgroup.cpuSeconds();
      container.cpuSeconds = seconds ?? container.cpuSeconds;
      container.gone = seconds === undefined;
    }
    return this.containers.filter(({ gone }) => !gone);
  }

  of(sandbox: string): Container[] {
    const found = this.running().filter((container) => container.sandbox === sandbox);
    if (found.length === 0) {
      throw new Error('The sandbox’s cgroups cannot be read. The benchmark needs Linux and a local engine.');
    }
    return found;
  }

  cpu(): Cpu {
    this.running();
    return { containers: sumBy(this.containers, ({ cpuSeconds }) => cpuSeconds), host: hostCpuSeconds() };
  }

  /** Reads as it goes, since a container's account is lost with it. */
  async cpuOf(work: () => Promise<unknown>, everyMs = 100): Promise<Cpu> {
    const before = this.cpu();
    await sampling(everyMs, () => this.running(), work);
    const after = this.cpu();
    return { containers: after.containers - before.containers, host: after.host - before.host };
  }

  close(): void {
    this.events.destroy();
  }
}

export function memoryOf(containers: Container[]): number {
  return sumBy(containers, ({ cgroup }) => cgroup.memoryMb() ?? 0);
}

/** `target` is for the containers. */
export function cpuRows(
  what: string,
  used: Cpu[],
  baseline?: [title: string, used: Cpu[]],
  target?: Target,
): Row[] {
  return (['containers', 'host'] as const).map((scope) =>
    row(
      `CPU ${what}: ${scope}`,
      'CPU s',
      used.map((cpu) => cpu[scope]),
      {
        against: baseline && [baseline[0], baseline[1].map((cpu) => cpu[scope])],
        target: scope === 'containers' ? target : undefined,
      },
    ),
  );
}
