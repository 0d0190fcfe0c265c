/** An installation's Pods, kept up to date by one watch. */
import { EventEmitter, once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { type V1Pod, Watch } from '@kubernetes/client-node';
import { sortBy } from 'es-toolkit';
import { LABELS } from '../limits';
import { isAttempts } from '../owners';
import type { Cluster } from './cluster';
import { type PodState, stateOf } from './pod-state';

/** A watch that has died in silence is given up a little after the server should have ended it. */
const WATCH_SECONDS = 60;
const WATCH_GIVE_UP_MS = (WATCH_SECONDS + 10) * 1000;
const RETRY_MS = 1000;
/** Past this, one listing is cheaper than reading each. */
const MOST_SINGLE_READS = 20;

export class Pods {
  private known = new Map<string, PodState>();
  /** By a Pod's name. */
  private readonly changes = new EventEmitter();
  private readonly closing = new AbortController();
  private readonly closed = this.closing.signal;
  private readonly labelSelector: string;
  private ranked?: string[];

  constructor(
    private readonly cluster: Cluster,
    installation: string,
  ) {
    this.labelSelector = `${LABELS.installation}=${installation},${LABELS.sandbox}`;
    void this.follow();
  }

  close(): void {
    this.closing.abort();
  }

  /** It may be behind. */
  get(name: string): PodState | undefined {
    return this.known.get(name);
  }

  ownedBy(owner: string): PodState[] {
    return [...this.known.values()].filter((pod) => pod.owner === owner);
  }

  /** The names of learners' Pods that no node has room for, the earliest first. */
  get waiting(): string[] {
    this.ranked ??= sortBy(
      [...this.known.values()].filter(({ owner, unschedulable }) => unschedulable && isAttempts(owner)),
      ['askedAt', 'name'],
    ).map(({ name }) => name);
    return this.ranked;
  }

  /** Whether it changed in that time. */
  async changed(name: string, withinMs: number): Promise<boolean> {
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), withinMs);
    const changed = await once(this.changes, name, { signal: late.signal }).catch(() => false);
    clearTimeout(timer);
    return changed !== false;
  }

  async read(name: string): Promise<PodState | undefined> {
    const pod = await this.cluster.readPod(name);
    return pod && stateOf(pod);
  }

  /**
   * The watch may be behind, and a sandbox that another server has just made must not look lost. So the API
   * server names those that have started, and any that the watch does not know as started are read afresh.
   */
  async list(): Promise<PodState[]> {
    const known = new Map(this.known);
    const { labelSelector } = this;
    const started = new Set(
      await this.cluster.namesOfPods({ labelSelector, fieldSelector: 'status.phase!=Pending' }),
    );
    const behind = [...started].filter((name) => known.get(name)?.pending ?? true);
    if (behind.length > MOST_SINGLE_READS) return [...(await this.readAll()).pods.values()];
    const fresh = await Promise.all(behind.map((name) => this.read(name)));
    const kept = [...known.values()].filter(({ name, pending }) => pending !== started.has(name));
    return [...kept, ...fresh.filter((pod) => pod !== undefined)];
  }

  /** Ahead of the watch, for one that this process has deleted. */
  forget(name: string): void {
    this.note(name);
  }

  private note(name: string, state?: PodState): void {
    if (state?.unschedulable ?? this.known.get(name)?.unschedulable) this.ranked = undefined;
    if (state) this.known.set(name, state);
    else this.known.delete(name);
    this.changes.emit(name);
  }

  private async readAll(): Promise<{ pods: Map<string, PodState>; version?: string }> {
    const pods = new Map<string, PodState>();
    let version: string | undefined;
    for await (const { items, metadata } of this.cluster.pagesOfPods(this.labelSelector)) {
      for (const state of items.map(stateOf)) pods.set(state.name, state);
      version = metadata?.resourceVersion;
    }
    return { pods, version };
  }

  /** The client's informer would keep each Pod whole, and stop at the first failure. */
  private async follow(): Promise<void> {
    let version: string | undefined;
    while (!this.closed.aborted) {
      const began = performance.now();
      try {
        if (!version) {
          ({ pods: this.known, version } = await this.readAll());
          this.ranked = undefined;
        }
        version = await this.watchFrom(version);
      } catch {
        // The outage watch reports an API server that is away.
        version = undefined;
      }
      if (performance.now() - began < RETRY_MS) await delay(RETRY_MS, undefined, { ref: false });
    }
  }

  /** Returns the version to go on from. Nothing, if the Pods must be listed again. */
  private watchFrom(resourceVersion?: string): Promise<string | undefined> {
    const { config, podsPath } = this.cluster;
    const { labelSelector } = this;
    const query = {
      labelSelector,
      resourceVersion,
      timeoutSeconds: WATCH_SECONDS,
      allowWatchBookmarks: true,
    };
    let version = resourceVersion;
    let over = false;
    const onEvent = (type: string, pod: V1Pod): void => {
      if (over) return;
      version = type === 'ERROR' ? undefined : pod.metadata?.resourceVersion;
      if (type === 'ERROR' || type === 'BOOKMARK') return;
      this.note(pod.metadata?.name ?? '', type === 'DELETED' ? undefined : stateOf(pod));
    };
    return new Promise((resolve, reject) => {
      const end = (failure?: unknown): void => {
        over = true;
        clearTimeout(timer);
        this.closed.removeEventListener('abort', end);
        watching.then((request) => request.abort()).catch(() => undefined);
        resolve(failure ? undefined : version);
      };
      const watching = new Watch(config).watch(podsPath, query, onEvent, end);
      watching.catch(reject);
      const timer = setTimeout(end, WATCH_GIVE_UP_MS).unref();
      this.closed.addEventListener('abort', end);
      if (this.closed.aborted) end();
    });
  }
}
