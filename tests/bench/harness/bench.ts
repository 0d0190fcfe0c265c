import { cpus, loadavg, totalmem } from 'node:os';
import { messageOf } from '../../../apps/core/problem';
import { DEFAULT_LIMITS } from '../../../apps/lab/admission/limits';
import type { Engine } from '../../../apps/lab/sandboxes/docker/engine-client';
import { sizingOf } from '../../../apps/lab/sandboxes/sizing';
import { packageRoot } from '../../../apps/lab/host/installation';
import { type Lab, openLab } from '../../../apps/lab/lab';
import { findLesson, loadBundle } from '../../../apps/lab/lessons/load';
import { dockerPlatform } from '../../../apps/lab/sandboxes/docker/docker-platform';
import { ensureImages } from '../../../apps/lab/sandboxes/docker/image-builder';
import { openTestInstallation } from '../../support/lab';
import type { Row } from '../figures';
import { Learner } from './learner';
import { Meter } from './meter';
import { Server } from './server';
import { now, pause, stopping } from './waiting';

export interface Settings {
  samples?: number;
  learners: number[];
  pauses: [least: number, most: number];
  realTime: boolean;
  seed: number;
  clicks: number;
  /** Those whose peak memory is measured; by default a sample. */
  lessons?: string[];
}

export type Measure = (bench: Bench) => AsyncGenerator<Row>;

/** The tests' tags, which keep the images from one run to the next. */
const IMAGE_KEEPER = 'tests';
const CALM = { windowSeconds: 0.3, cores: 0.05, coresPerContainer: 0.005, patienceSeconds: 30 };

export function progress(message: string): void {
  console.error(message);
}

/** A real server on a data folder of its own, and the learners who have come to it. */
export class Bench {
  private readonly learners = new Set<Learner>();
  private readonly prepared = new Set<string>();

  private constructor(
    readonly settings: Settings,
    readonly engine: Engine,
    /** For the images, and the facts that solutions use. Nothing that is measured goes through it. */
    readonly lab: Lab,
    readonly meter: Meter,
    readonly server: Server,
    private readonly removeInstallation: () => Promise<void>,
  ) {}

  static async open(settings: Settings): Promise<Bench> {
    if (process.platform !== 'linux') throw new Error('The benchmark reads cgroups, so it needs Linux.');
    // Default settings, and never the database of whoever runs it.
    for (const name of Object.keys(process.env)) {
      if (/^(TFGARDEN_|DATABASE_URL$)/.test(name)) Reflect.deleteProperty(process.env, name);
    }
    const { engine, docker, installation, close } = await openTestInstallation();
    process.env.DOCKER_HOST = engine.address;
    try {
      await ensureImages({
        docker,
        installation: IMAGE_KEEPER,
        packageRoot,
        onProgress: progress,
        signal: stopping.signal,
      });
      const lab = await openLab({ platform: dockerPlatform(engine), installation, onProgress: progress });
      const meter = await Meter.open(docker, installation.id);
      return new Bench(settings, engine, lab, meter, new Server(installation.dataDir), close);
    } catch (error) {
      await close();
      throw error;
    }
  }

  async describeHost(): Promise<string> {
    const { Version } = await this.engine.docker.version();
    const machine = `${cpus().length} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB`;
    return `${machine}, Docker ${Version}, Node ${process.versions.node}, load ${loadavg()[0]?.toFixed(1)} at the start`;
  }

  /** No flags, unless the measure has more learners at once than the defaults let in on this machine. */
  async roomFor(measure: string): Promise<string[]> {
    const { learners, clicks } = this.settings;
    const crowd = { class: Math.max(...learners, clicks), burst: clicks, memory: 3 }[measure] ?? 1;
    const { MemTotal, NCPU } = (await this.engine.docker.info()) as { MemTotal: number; NCPU: number };
    const capacity = sizingOf({ memoryBytes: MemTotal, cores: NCPU }).learners;
    if (crowd <= Math.min(capacity, DEFAULT_LIMITS.sandboxesPerAddress)) return [];
    progress(`  The limits are raised for ${crowd} learners. This machine's capacity is ${capacity}.`);
    return [
      '--capacity',
      `${crowd}`,
      '--sandboxes-per-address',
      `${crowd}`,
      '--starts-per-minute',
      `${3 * crowd}`,
    ];
  }

  samples(byDefault: number): number {
    return this.settings.samples ?? byDefault;
  }

  /** Waits out what the last sample set off: rounds and refills. */
  async calm(): Promise<void> {
    for (const deadline = now() + CALM.patienceSeconds; ;) {
      await this.server.fullPool();
      const { containers } = await this.meter.cpuOf(() => pause(CALM.windowSeconds), 1000);
      const allowed = CALM.cores + CALM.coresPerContainer * this.meter.running().length;
      const checking = [...this.learners].some(({ view }) => view.checking);
      if (!checking && containers / CALM.windowSeconds < allowed) return;
      if (now() > deadline) return progress('  The sandboxes do not come to rest; measuring anyway.');
    }
  }

  async click(lesson: string): Promise<Learner> {
    // As `tfgarden prepare` would, so that no figure includes the one time that they are made.
    if (!this.prepared.has(lesson)) await this.lab.references.get(loadBundle(findLesson(lesson)));
    stopping.signal.throwIfAborted();
    const learner = await Learner.click(this.server.url, lesson);
    this.learners.add(learner);
    this.prepared.add(lesson);
    return learner;
  }

  /** A learner at a prompt, whose first step has been judged. */
  async join(lesson: string): Promise<Learner> {
    const learner = await this.click(lesson);
    await learner.ready();
    await learner.settled();
    return learner;
  }

  /** A lesson's setup runs once for a data folder, and is no part of a click. */
  async prepare(lesson: string): Promise<void> {
    if (!this.prepared.has(lesson)) await this.dismiss(await this.join(lesson));
  }

  async dismiss(learner: Learner): Promise<void> {
    this.learners.delete(learner);
    await learner.leave();
  }

  async dismissLearners(): Promise<void> {
    if (stopping.signal.aborted) return;
    const complain = (error: unknown): void => progress(`  A learner could not leave: ${messageOf(error)}`);
    await Promise.all([...this.learners].map((learner) => this.dismiss(learner).catch(complain)));
  }

  async close(): Promise<void> {
    this.meter.close();
    await this.server.stop();
    await this.lab.close();
    await this.removeInstallation();
  }
}
