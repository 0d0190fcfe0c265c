/** Sees a Pod through the quota, the scheduler and its node, until its containers run. */
import type { V1Pod } from '@kubernetes/client-node';
import { isEqual } from 'es-toolkit';
import { msg, type Text } from '../../../core/messages/message';
import { Problem } from '../../../core/problem';
import { logLine } from '../../operations/log';
import { NoRoom, type Patience } from '../driver';
import { LABELS } from '../limits';
import { isAttempts, isJob } from '../owners';
import { type Cluster, Refusal } from './cluster';
import type { PodState } from './pod-state';
import type { Pods } from './pods';

const LOOK_EVERY_MS = 500;
/** A watch that has said nothing for so long is checked against the Pod itself. */
const REREAD_MS = 15_000;

export interface Timeouts {
  /** For room, when the caller has no patience. */
  roomMs: number;
  /** Once a node has it. A new node must first pull the images. */
  startMs: number;
  /** For the kubelet to try a failed pull or start again, which it does after 10 and 30 s. */
  retryMs: number;
}

export const TIMEOUTS: Timeouts = { roomMs: 120_000, startMs: 420_000, retryMs: 45_000 };

/** The Pod was made, and did not come to run. */
export class LaunchFailure extends Problem {
  constructor(readonly failure: NonNullable<PodState['failure']>) {
    super(failure.message);
  }
}

type Place = Parameters<Patience['onWaiting']>[0];

interface Wait {
  name: string;
  signal: AbortSignal;
  /** With no place, it has room. Throws once it has waited too long. */
  tell(place?: Place, why?: Text): void;
}

/** The second is two requests racing for the quota's count, and the third a quota not yet counted. */
const QUOTA_REFUSAL = /exceeded quota|cannot be fulfilled on resourcequotas|status unknown for quota/;

export class Launcher {
  /** The names of those that a quota has refused, in order. No Pod exists, so other servers do not see them. */
  private readonly refused: string[] = [];
  private quotaReason?: string;
  private readonly stopping = new AbortController();

  constructor(
    private readonly cluster: Cluster,
    private readonly pods: Pods,
    private readonly timeouts: Timeouts = TIMEOUTS,
  ) {}

  stop(): void {
    this.stopping.abort(new Problem(msg('server.stopping')));
  }

  /** If it throws, the Pod may exist. */
  async launch(pod: V1Pod, patience?: Patience): Promise<PodState> {
    const wait = this.waitFor(pod.metadata?.name ?? '', patience);
    for (;;) {
      await this.submit(pod, wait);
      const state = await this.untilSettled(wait);
      if (!state.failure) return state;
      if (state.failure.kind !== 'no-room') throw new LaunchFailure(state.failure);
      wait.tell({ position: 1, length: this.length + 1 }, state.failure.message);
      await this.cluster.deletePod(wait.name);
      while (await this.pods.changed(wait.name, 2 * LOOK_EVERY_MS));
      this.pods.forget(wait.name);
    }
  }

  private get length(): number {
    return this.pods.waiting.length + this.refused.length;
  }

  private waitFor(name: string, patience?: Patience): Wait {
    const giveUpAt = patience ? Infinity : performance.now() + this.timeouts.roomMs;
    let told: Place;
    return {
      name,
      signal: AbortSignal.any([this.stopping.signal, ...(patience ? [patience.signal] : [])]),
      tell(place, why) {
        if (place && performance.now() > giveUpAt)
          throw new NoRoom(msg('failure.noRoom', { cause: why ?? '' }));
        if (isEqual(place, told)) return;
        if (!patience && !told) logLine('warn', 'host.warning', `A sandbox waits for room: ${why}`);
        told = place;
        patience?.onWaiting(place);
      },
    };
  }

  /** Only the first in line asks again, so that the order holds and the API server is spared. */
  private async submit(pod: V1Pod, { name, signal, tell }: Wait): Promise<void> {
    // Seated learners wait for it, and cannot leave until they have their verdicts.
    if (isJob(pod.metadata?.annotations?.[LABELS.owner] ?? '') && this.refused.length > 0)
      this.refused.unshift(name);
    try {
      for (;;) {
        signal.throwIfAborted();
        if ((this.refused[0] ?? name) === name && (await this.isAccepted(pod))) return;
        if (!this.refused.includes(name)) this.refused.push(name);
        const position = this.pods.waiting.length + this.refused.indexOf(name) + 1;
        tell({ position, length: this.length }, this.quotaReason);
        await this.pods.changed(this.refused[0] === name ? name : this.ahead(name), LOOK_EVERY_MS);
      }
    } finally {
      if (this.refused.includes(name)) this.refused.splice(this.refused.indexOf(name), 1);
    }
  }

  private ahead(name: string): string {
    return this.refused[this.refused.indexOf(name) - 1] ?? name;
  }

  private async isAccepted(pod: V1Pod): Promise<boolean> {
    try {
      await this.cluster.createPod(pod);
      return true;
    } catch (error) {
      // 429 is an API server that sheds load, as when a crowd starts at once.
      if (!(error instanceof Refusal) || !(error.status === 429 || QUOTA_REFUSAL.test(error.reason)))
        throw error;
      this.quotaReason = error.reason;
      return false;
    }
  }

  private async untilSettled({ name, signal, tell }: Wait): Promise<PodState> {
    let heardAt = performance.now();
    let startBy = heardAt + this.timeouts.startMs;
    let state: PodState | undefined;
    let mendBy: number | undefined;
    for (;;) {
      signal.throwIfAborted();
      const seenBefore = state !== undefined;
      state = this.pods.get(name);
      if ((seenBefore && !state) || performance.now() - heardAt > REREAD_MS) {
        state = await this.pods.read(name);
        if (!state) throw new Problem(msg('failure.podDeleted'));
        heardAt = performance.now();
      }
      if (state?.unschedulable) {
        const position = isAttempts(state.owner) ? this.pods.waiting.indexOf(name) + 1 : 1;
        if (position > 0) tell({ position, length: this.length }, state.unschedulable);
        startBy = performance.now() + this.timeouts.startMs;
      } else if (state?.placedAt) tell();
      if (state?.failure?.passing) mendBy ??= performance.now() + this.timeouts.retryMs;
      const mayMend = state?.failure?.passing && performance.now() < (mendBy ?? 0);
      if (state?.whole || (state?.failure && !mayMend)) return state;
      if (performance.now() > startBy)
        throw new Problem(
          msg('failure.podTimedOut', {
            count: this.timeouts.startMs / 1000,
            command: `kubectl get events --namespace ${this.cluster.namespace}`,
          }),
        );
      if (await this.pods.changed(name, LOOK_EVERY_MS)) heardAt = performance.now();
    }
  }
}
