/** Which of its limits a sandbox has run into. */
import { zipObject } from 'es-toolkit';
import type { CaptureHeader } from '../../core/guest-messages';
import { type Message, msg } from '../../core/messages/message';
import { Failure } from '../../core/problem';
import { type Trouble, type TroubleKind, TROUBLES } from '../../core/trouble';
import type { Restraint, Role, Sandbox, Vitals } from '../sandboxes/driver';
import { Meter } from '../terminal/meter';
import { CpuHabit } from './cpu-habit';

/** The share of a limit past which our own programs may no longer start. */
const NEARLY_ALL = 0.9;
/** Between looks at a sandbox that seems well. One that does not is looked at each time. */
const PACE_MS = 15_000;
/** Reading a sandbox's files takes a fraction of this. */
const SLOW_MS = 3000;
/** How long a page is told of something that is over. */
const AFTERMATH_MS = 300_000;
const AFTERMATHS: TroubleKind[] = ['killed', 'was-full'];
const GREEDY: TroubleKind[] = ['memory', 'output', 'busy'];
const ROLES: Role[] = ['workspace', 'cloud', 'checker'];

/** Nothing for a container that does not run. */
type Readings = Partial<Record<Role, Vitals>>;

/** A failure whose cause the engine could name. */
export class LimitHit extends Failure {
  constructor(
    text: Message,
    readonly cloudLost = false,
  ) {
    super(text);
  }
}

export class Health {
  readonly meter = new Meter();
  private readonly troubles = new Map<TroubleKind, Trouble & { since: number }>();
  private readonly cpu = new CpuHabit();
  private episodes = 0;
  private lookedAt = performance.now();
  private reading?: Promise<Readings | undefined>;
  private lastKill?: number;
  /** Since then, a file that is empty or cut short is taken for an accident, and not for part of a lesson. */
  private ranOut = false;

  constructor(private readonly sandbox: Sandbox) {}

  get trouble(): Trouble | undefined {
    const [gravest] = TROUBLES.flatMap((kind) => this.troubles.get(kind) ?? []);
    return gravest && { kind: gravest.kind, episode: gravest.episode, path: gravest.path };
  }

  /** What its neighbours need done about it. */
  get restraint(): Restraint | undefined {
    if (this.has('processes')) return 'hard';
    const justKilled = performance.now() - (this.troubles.get('killed')?.since ?? -Infinity) < PACE_MS;
    return justKilled || GREEDY.some((kind) => this.has(kind)) ? 'soft' : undefined;
  }

  has(kind: TroubleKind): boolean {
    return this.troubles.has(kind);
  }

  private set(kind: TroubleKind, present: unknown, path?: string): void {
    if (!present) return void this.troubles.delete(kind);
    const known = this.troubles.get(kind) ?? { kind, episode: ++this.episodes, since: performance.now() };
    this.troubles.set(kind, { ...known, path });
  }

  /** Whether files like these may replace the last save. */
  admits({ full, overflow, cutShort }: CaptureHeader): boolean {
    this.noteKills();
    this.ranOut ||= Boolean(full);
    if (full ?? this.has('disk')) this.set('was-full', !full);
    this.set('disk', full, full);
    this.set('too-large', overflow);
    this.set('cut-short', this.ranOut && cutShort, cutShort);
    return !full && !overflow && !this.has('cut-short');
  }

  private noteKills(): void {
    const kill = this.sandbox.lastMemoryKill?.('workspace');
    if (kill === this.lastKill) return;
    this.lastKill = kill;
    this.ranOut = true;
    this.set('killed', false);
    this.set('killed', true);
  }

  /** Costs a call to the engine only now and then. `commands` changes whenever one of the learner's ends. */
  async checkUp(commands: number): Promise<void> {
    this.noteKills();
    this.set('output', this.meter.flooding);
    for (const { kind, since } of this.troubles.values())
      if (AFTERMATHS.includes(kind) && performance.now() - since > AFTERMATH_MS) this.set(kind, false);
    const strained = this.has('processes') || this.has('memory');
    if (this.reading ?? !(strained || performance.now() - this.lookedAt >= PACE_MS)) return;
    const { workspace } = (await this.read(strained ? ROLES : ['workspace'])) ?? {};
    if (workspace) this.set('busy', this.cpu.isEndless(workspace.cpuMs, commands));
  }

  /** Nothing, if the engine cannot say. */
  private read(roles: Role[]): Promise<Readings | undefined> {
    const reading = Promise.all(roles.map(async (role) => this.sandbox.vitals?.(role)))
      .then((all) => {
        for (const kind of ['processes', 'memory'] as const)
          this.set(
            kind,
            all.some((one) => one && one[kind] >= NEARLY_ALL),
          );
        return zipObject(roles, all);
      })
      .catch(() => undefined)
      .finally(() => {
        this.lookedAt = performance.now();
        if (this.reading === reading) this.reading = undefined;
      });
    this.reading = reading;
    return reading;
  }

  private limitHitIn({ workspace, cloud }: Readings = {}): LimitHit | undefined {
    const starved = (role: Role): boolean => this.sandbox.lastMemoryKill?.(role) !== undefined;
    if (workspace && !cloud)
      return new LimitHit(
        starved('cloud') ? msg('limitHit.cloudMemory') : msg('limitHit.cloudStopped'),
        true,
      );
    if (this.has('processes')) return new LimitHit(msg('limitHit.processes'));
    if (this.has('memory') || (!workspace && starved('workspace')))
      return new LimitHit(msg('limitHit.memory'));
    return undefined;
  }

  /** Gives a failure its true cause, if that is one of the limits. */
  async explaining<T>(work: Promise<T>): Promise<T> {
    try {
      return await work;
    } catch (error) {
      throw this.limitHitIn(await this.read(ROLES)) ?? error;
    }
  }

  /** For quick work. It is given up as soon as the sandbox proves jammed, since it holds a place in the host's queue. */
  async unlessJammed<T>(work: () => Promise<T>): Promise<T> {
    const assertFree = async (): Promise<void> => {
      const limitHit = this.limitHitIn(await this.read(ROLES));
      if (limitHit && (limitHit.cloudLost || this.has('processes'))) throw limitHit;
    };
    if (this.has('processes')) await assertFree();
    let timer: NodeJS.Timeout | undefined;
    const jammed = new Promise<never>((_, reject) => {
      timer = setInterval(() => void (this.reading ?? assertFree().catch(reject)), SLOW_MS);
    });
    try {
      const result = await Promise.race([work(), jammed]);
      this.set('silent', false);
      return result;
    } catch (error) {
      if (error instanceof LimitHit) throw error;
      const readings = await this.read(ROLES);
      const limitHit = this.limitHitIn(readings);
      this.set('silent', !limitHit && readings?.workspace);
      throw limitHit ?? error;
    } finally {
      clearInterval(timer);
    }
  }
}
