/** The work of each phase, on real sandboxes. */
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import type { AttemptEvent } from '../../core/attempt/events';
import type { Phase, SandboxRef } from '../../core/attempt/state';
import { textOf } from '../../core/errors';
import { type Message, msg } from '../../core/messages/message';
import { messageOf } from '../../core/problem';
import type { QueueView } from '../../core/views';
import { LessonSandbox } from '../checks/lesson-sandbox';
import { outages } from '../host/outages';
import type { Lab } from '../lab';
import type { Owner } from '../running/owner';
import { Running } from '../running/running';
import { setupWasBegun } from '../running/takeover';
import { capture } from '../sandboxes/guest';
import type { Store } from '../store/store';
import type { Effects } from './actor';
import { lastSave } from './saving';
import { startSandbox } from './start';

export interface EffectDependencies {
  store: Store;
  /** Settles once the engine runs and the images are built. */
  lab: Promise<Lab>;
  /** How soon changed work is saved. */
  saveMinutes?: number;
  /** Aborts when the server begins to stop. */
  stopping: AbortSignal;
}

const RETRY_MS = 1000;
/** An engine that is shutting down fails starts for a while before it stops answering. */
const ENGINE_SHUTDOWN_MS = 30_000;

type Outcome = Promise<AttemptEvent | undefined>;

export class SandboxEffects implements Effects {
  stage = msg('stage.starting');
  /** While a start waits for the cluster to have room. */
  place?: QueueView;
  running?: Running;
  /** By id. A start that was given up may still bring a second. */
  private readonly open = new Map<string, { lessonSandbox: LessonSandbox; lab: Lab }>();
  private lastRunning?: Running;

  constructor(
    private readonly attempt: Owner,
    private readonly dependencies: EffectDependencies,
  ) {}

  async enter(phase: Phase, signal: AbortSignal): Outcome {
    this.lastRunning = this.running;
    this.running = this.place = undefined;
    this.stage = msg('then' in phase ? 'stage.saving' : 'stage.starting');
    switch (phase.is) {
      case 'starting':
        return this.start(phase.start, signal).catch((error) => this.notStarted(error, signal, phase.start));
      case 'adopting':
        return this.adopt(phase.sandbox).catch((error) => this.notStarted(error, signal));
      case 'interrupted':
        await outages.over();
        await delay(RETRY_MS, undefined, { signal }).catch(() => undefined);
        return this.dependencies.stopping.aborted ? undefined : { type: 'retry' };
      case 'running':
        return void this.run(phase.sandbox, signal);
      case 'saving':
        return this.save();
      case 'removing':
        await this.discard(phase.sandbox);
        return { type: 'removed' };
      case 'failed':
        return this.attempt.state.starts > 0 ? this.resumeAfterOutage(signal) : undefined;
      case 'gone':
        // They are another server's now, or else the reconciler's to remove.
        for (const [id, { lab }] of this.open) lab.pool.disown(id);
        return undefined;
      default:
        return undefined;
    }
  }

  async discard({ id }: SandboxRef): Promise<void> {
    const opened = this.open.get(id)?.lessonSandbox.sandbox;
    this.open.delete(id);
    try {
      await (opened ?? (await this.dependencies.lab).driver.get(id)).destroy();
    } catch (error) {
      // The reconciler removes what is left.
      this.attempt.log(`A sandbox was not removed: ${messageOf(error)}`);
    }
  }

  private async start(start: number, signal: AbortSignal): Outcome {
    const { attempt } = this;
    const lab = await this.dependencies.lab;
    const show = (stage: Message, place?: QueueView): void => {
      if (signal.aborted) return;
      Object.assign(this, { stage, place });
      attempt.changed();
    };
    const { store } = this.dependencies;
    const { lessonSandbox, ...started } = await startSandbox({ attempt, lab, store, start, signal, show });
    this.open.set(lessonSandbox.sandbox.id, { lessonSandbox, lab });
    const sandbox = { id: lessonSandbox.sandbox.id, cloudId: lessonSandbox.cloudId };
    return { type: 'started', start, sandbox, facts: lessonSandbox.facts, ...started };
  }

  /** Takes over what an earlier server left behind. The shell in a live sandbox never noticed. */
  private async adopt(sandbox: SandboxRef): Outcome {
    const { id, bundle, state, step } = this.attempt;
    const { snapshots, edits } = this.dependencies.store;
    const lab = await this.dependencies.lab;
    const lessonSandbox = new LessonSandbox(lab.driver.get(sandbox.id), bundle, sandbox.cloudId, state.facts);
    if (step?.setup && !state.entered && (await setupWasBegun(lessonSandbox, step.id)))
      return {
        type: 'setup-cut-off',
        files: (await capture(lessonSandbox.sandbox).catch(() => undefined))?.files,
      };
    // A damaged save is no reason to give up a sandbox that runs.
    const saved = await snapshots.latestManifest(id);
    // Killed between a step's setup and the next save, a server leaves no word of where the learner's doing began.
    const isLost = step?.setup && !saved?.entered;
    lessonSandbox.start = isLost ? { seq: Number.MAX_SAFE_INTEGER } : (saved?.start ?? lessonSandbox.start);
    lessonSandbox.setupDone = saved?.setupDone;
    lessonSandbox.lastEdit = Math.max(saved?.lastEdit ?? 0, await edits.last({ attemptId: id }));
    this.open.set(sandbox.id, { lessonSandbox, lab });
    return { type: 'adopted', sandbox };
  }

  /** An adoption has no `start`, and is always tried again. */
  private async notStarted(error: unknown, signal: AbortSignal, start?: number): Outcome {
    const interrupted = { type: 'interrupted', start } as const;
    if (signal.aborted || this.dependencies.stopping.aborted) return interrupted;
    this.attempt.log(`A sandbox for ${this.attempt.bundle.slug} did not start: ${messageOf(error)}`);
    if (start === undefined || (await outages.behind(error))) return interrupted;
    return { type: 'start-failed', start, failure: textOf(error) };
  }

  private run({ id }: SandboxRef, signal: AbortSignal): void {
    const opened = this.open.get(id);
    this.running = opened && new Running(this.attempt, { ...this.dependencies, ...opened }, signal);
  }

  private async save(): Outcome {
    try {
      const saved = await lastSave(this.attempt, this.lastRunning as Running);
      // What could not be had may still be there when the engine is back.
      if (saved.notice) await outages.checkEngine();
      outages.assertNone();
      return { type: 'saved', ...saved };
    } catch {
      return { type: 'save-failed' };
    }
  }

  private async resumeAfterOutage(over: AbortSignal): Outcome {
    const signal = AbortSignal.any([over, AbortSignal.timeout(ENGINE_SHUTDOWN_MS)]);
    while (!outages.isDown('engine') && !signal.aborted)
      await once(outages, 'change', { signal }).catch(() => undefined);
    if (signal.aborted) return undefined;
    await outages.over();
    return { type: 'resume' };
  }
}
