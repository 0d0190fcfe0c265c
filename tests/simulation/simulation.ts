/**
 * Two replicas with the real actor, `decide` and capacity, over a database and an engine in memory. Whatever takes
 * time is a job, which ends only when the test says so, and how it says.
 */
import { setImmediate as turn } from 'node:timers/promises';
import type { AttemptEvent } from '../../apps/core/attempt/events';
import type { JournalEntry } from '../../apps/core/attempt/journal';
import { type Phase, sandboxIn } from '../../apps/core/attempt/state';
import { type Change, stateOf, type StoredAttempt } from '../../apps/core/attempt/stored';
import { Problem } from '../../apps/core/problem';
import type { Snapshot } from '../../apps/core/snapshot';
import { DEFAULT_LIMITS } from '../../apps/lab/admission/limits';
import { Capacity } from '../../apps/lab/capacity/capacity';
import type { Holder } from '../../apps/lab/capacity/lease';
import { Outage, outages } from '../../apps/lab/host/outages';
import type { LeaseBook, LeaseRecord } from '../../apps/lab/store/lease-store';
import { Actor } from '../../apps/lab/attempts/actor';

export const STEPS = ['one', 'two', 'three'];
export const CAPACITY = 2;
export const SNAPSHOT = { manifest: {}, files: new Uint8Array() } as Snapshot;

/** `lost`: the database goes away in the middle. `unanswered`: likewise, but the write has landed. */
export type Luck = 'well' | 'badly' | 'lost' | 'unanswered';

export interface Row extends StoredAttempt {
  journal: JournalEntry[];
  /** Ids of the steps whose first snapshot is stored. */
  begun: (string | null)[];
}

export interface Loaded {
  actor: Actor;
  holder: Holder;
  server: Server;
  /** As a class hears it: what was stored when it was loaded, and each transition since. */
  heard: JournalEntry[];
}

interface Server {
  id: string;
  capacity: Capacity;
  isDead: boolean;
}

export class Simulation {
  readonly rows = new Map<string, Row>();
  readonly loaded = new Map<string, Loaded>();
  readonly places = new Map<string, LeaseRecord & { serverId: string | null }>();
  /** By id, each with the server that would have to remove it. */
  readonly sandboxes = new Map<string, Server>();
  /** Ids of those that no server could know to be unwanted: let go of in an outage, or deleted between two servers. */
  readonly abandoned = new Set<string>();
  readonly jobs: { server: Server; end(luck: Luck): void }[] = [];
  /** Failures that are neither refusals nor of the test's own making. */
  readonly faults: unknown[] = [];
  readonly servers: Server[];
  private made = 0;
  private outages = 0;
  private placeTurns: Promise<unknown> = Promise.resolve();

  constructor() {
    this.servers = [this.newServer(), this.newServer()];
  }

  /** Each learner has one server. */
  serverOf(learner: string): Server {
    const known = [...this.loaded.values()].find(({ holder }) => holder.learner === learner)?.server;
    return known ?? (this.servers[learner.charCodeAt(0) % 2] as Server);
  }

  /** Gives whether it was acknowledged. */
  async ask(work: Promise<unknown>): Promise<boolean> {
    try {
      await work;
      return true;
    } catch (error) {
      if (!(error instanceof Problem) && error !== 'refused') this.faults.push(error);
      return false;
    }
  }

  async create(learner: string, replaces?: Loaded): Promise<void> {
    outages.assertNone();
    const server = this.serverOf(learner);
    const id = `attempt ${this.made++}`;
    const lease = await server.capacity.acquire({ id, learner }, learner, replaces?.actor.lease);
    const now = new Date();
    this.rows.set(id, {
      ...{ id, learner, memberId: null, lessonHash: '', createdAt: now, chosenAt: now, version: 0 },
      ...{
        status: 'starting',
        failure: null,
        notice: null,
        sandboxId: null,
        cloudId: null,
        finishedAt: null,
      },
      ...{
        stepId: 'one',
        entered: false,
        facts: {},
        damage: [],
        steps: {},
        undoable: [],
        journal: [],
        begun: [],
      },
    });
    const { actor, holder } = this.load(id, server);
    actor.begin(Object.assign(lease, { holder }));
  }

  /** As a learner's request, which may take a lease. */
  request({ actor, holder, server }: Loaded, event: AttemptEvent): Promise<void> {
    return actor.send(event, () => server.capacity.acquire(holder, holder.learner));
  }

  async handOver({ actor, holder, server }: Loaded): Promise<void> {
    await actor.send({ type: 'hand-over' });
    await server.capacity.flush();
    await outages.over();
    if (this.loaded.get(holder.id)?.actor !== actor) return;
    this.adopt(holder.id, this.servers.find((other) => other !== server) as Server);
  }

  async erase({ actor, holder }: Loaded): Promise<void> {
    outages.assertNone();
    const { sandboxId } = this.rows.get(holder.id) as Row;
    this.rows.delete(holder.id);
    this.loaded.delete(holder.id);
    // It is between two servers.
    if (!(await this.ask(actor.send({ type: 'erased' })))) this.abandoned.add(sandboxId ?? '');
  }

  /** Whatever it was doing stops for good, and a new server takes over what the database has. */
  kill(index: number): void {
    const dead = this.servers[index] as Server;
    dead.isDead = true;
    dead.capacity.close();
    this.jobs.splice(0, Infinity, ...this.jobs.filter(({ server }) => server !== dead));
    for (const place of this.places.values()) if (place.serverId === dead.id) place.serverId = null;
    const next = (this.servers[index] = this.newServer());
    for (const [id, { server }] of this.loaded) if (server === dead) this.adopt(id, next);
  }

  /** The database goes away, and cuts the queries that are under way. */
  fail(): void {
    this.outages += 1;
    outages.failed('database', 'in a test');
  }

  /** What the replicas do every few seconds. */
  async look(): Promise<void> {
    for (const { capacity } of this.servers) await capacity.flush();
    const isActive = (id: string) => ['starting', 'ready'].includes(this.rows.get(id)?.status ?? '');
    for (const [key, { serverId }] of this.places)
      if (serverId === null && !isActive(key)) this.places.delete(key);
    for (const { capacity } of [...this.servers, ...this.servers]) await capacity.flush();
  }

  /** Ends every outage, and lets every job end well, until none is left. */
  async settle(): Promise<void> {
    outages.answered('database');
    for (let rounds = 0; rounds < 1000; rounds += 1) {
      await turn();
      if (this.jobs.length === 0) await this.look().then(() => turn());
      if (this.jobs.length === 0) return;
      for (const job of this.jobs.splice(0)) job.end('well');
    }
    throw new Error('The jobs never end.');
  }

  close(): void {
    for (const server of this.servers) Object.assign(server, { isDead: true }).capacity.close();
    outages.answered('database');
  }

  private adopt(id: string, server: Server): void {
    const { actor, holder } = this.load(id, server);
    const row = this.rows.get(id) as Row;
    if (row.sandboxId) this.sandboxes.set(row.sandboxId, server);
    const had = ['starting', 'ready'].includes(row.status) ? this.places.get(id) : undefined;
    actor.begin(had && server.capacity.adopt(holder, undefined, had));
  }

  private load(id: string, server: Server): Loaded {
    const row = this.rows.get(id) as Row;
    const holder = {
      id,
      learner: row.learner,
      get hasSandbox() {
        return sandboxIn(actor.state.phase) !== undefined;
      },
    };
    let wasOutage = false;
    let inDoubt: (string | null | undefined)[] = [];
    const actor: Actor = new Actor(stateOf(structuredClone(row), STEPS), row.version, {
      commit: async (version, change) => {
        inDoubt = [sandboxIn(actor.state.phase)?.id, change.row.sandboxId];
        await this.commit(server, id, version, change).catch((error) => {
          wasOutage = error instanceof Outage;
          throw error;
        });
        inDoubt = [];
      },
      settle: async (version) => {
        const before = this.outages;
        await this.job(server);
        if (before !== this.outages) throw new Outage('database');
        inDoubt = [];
        const stored = this.rows.get(id);
        if (stored && stored.version < version) stored.version = version + 1;
        return stored?.version === version;
      },
      capacity: server.capacity,
      adoptLease: () => server.capacity.adopt(holder),
      effects: {
        enter: (phase) => this.enter(server, actor, phase),
        discard: ({ id }) => this.remove(server, id),
      },
      log: () => undefined,
    });
    const loaded = { actor, holder, server, heard: [...row.journal] };
    actor.on('transition', ({ journal, state }) => {
      loaded.heard.push(...journal);
      if (state.phase.is === 'gone' && wasOutage)
        for (const sandbox of inDoubt) this.abandoned.add(sandbox ?? '');
    });
    this.loaded.set(id, loaded);
    return loaded;
  }

  private job(server: Server): Promise<Luck> {
    return new Promise((end) => void (server.isDead || this.jobs.push({ server, end })));
  }

  private async commit(server: Server, id: string, version: number, change: Change): Promise<void> {
    outages.assertNone();
    const luck = await this.job(server);
    const row = this.rows.get(id);
    if (!row || row.version >= version) throw 'refused';
    // As when a snapshot that it builds on is damaged.
    if (luck === 'badly' && change.writes.length > 0) throw new Problem('in a test');
    if (luck !== 'lost') {
      Object.assign(row, structuredClone(change.row), { version, steps: { ...row.steps, ...change.steps } });
      row.journal.push(...change.journal);
      for (const write of change.writes) {
        if (write.kind === 'begin') row.begun.push(write.stepId);
        if (write.kind === 'keep-undo') row.undoable = [...row.undoable, write.stepId];
        if (write.kind === 'back-to-undo' || write.kind === 'back-to-start')
          row.undoable = row.undoable.filter((step) => STEPS.indexOf(step) < STEPS.indexOf(write.stepId));
      }
    }
    if (luck !== 'lost' && luck !== 'unanswered') return;
    this.fail();
    throw new Outage('database');
  }

  private async remove(server: Server, id: string): Promise<void> {
    await this.job(server);
    this.sandboxes.delete(id);
  }

  private async enter(server: Server, actor: Actor, phase: Phase): Promise<AttemptEvent | undefined> {
    if (['stopped', 'failed', 'queued', 'running', 'gone'].includes(phase.is)) return undefined;
    const luck = await this.job(server);
    switch (phase.is) {
      case 'starting': {
        const { start } = phase;
        if (luck === 'badly') return { type: 'start-failed', start, failure: 'in a test' };
        if (luck === 'lost') return { type: 'interrupted', start };
        const sandbox = { id: `sandbox ${this.made++}`, cloudId: 'cloud' };
        this.sandboxes.set(sandbox.id, server);
        return { type: 'started', start, sandbox, entered: true, facts: actor.state.facts };
      }
      case 'adopting':
        if (luck === 'badly') return { type: 'setup-cut-off', files: SNAPSHOT.files };
        return luck === 'lost' ? { type: 'interrupted' } : { type: 'adopted', sandbox: phase.sandbox };
      case 'saving':
        return luck === 'badly' ? { type: 'save-failed' } : { type: 'saved', snapshot: SNAPSHOT };
      case 'removing':
        this.sandboxes.delete(phase.sandbox.id);
        return { type: 'removed' };
      default:
        return { type: 'retry' };
    }
  }

  private newServer(): Server {
    const id = `server ${this.made++}`;
    const others = () => [...this.places.values()].filter(({ serverId }) => serverId !== id);
    const book: LeaseBook = {
      write: async ({ written, removed, ceded }) => {
        for (const [key, place] of this.places) {
          if (place.serverId === id && ceded.includes(key)) place.serverId = null;
          if (place.serverId === id && removed.includes(key)) this.places.delete(key);
        }
        for (const record of written) this.places.set(record.key, { ...record, serverId: id });
      },
      others: async (addresses) => ({
        granted: others().filter(({ grantedAt }) => grantedAt !== null).length,
        records: others().filter(({ lap, address }) => lap !== null || addresses.includes(address ?? '')),
      }),
    };
    const inTurn = (_id: string, work: (book: LeaseBook) => Promise<void>): Promise<void> => {
      const done = this.placeTurns.then(() =>
        server.isDead ? Promise.reject('refused') : (outages.assertNone(), work(book)),
      );
      this.placeTurns = done.catch(() => undefined);
      return done;
    };
    const limits = { ...DEFAULT_LIMITS, capacity: CAPACITY, sandboxesPerLearner: 2 };
    const server = {
      id,
      isDead: false,
      capacity: new Capacity(limits, { store: { inTurn }, serverId: id, mask: String }),
    };
    return server;
  }
}
