/** Saves work in the middle of a step, so that a sandbox that is lost costs a few minutes of it at most. */
import { hasEntry } from '../../core/lesson/bundle';
import type { Snapshot } from '../../core/snapshot';
import { CloudLost } from '../checks/lesson-sandbox';
import { hashOf } from '../shared/hash';
import { Outage } from '../host/outages';
import type { Work } from './work';

const DEFAULT_MINUTES = 3;
/** A save that Terraform or an outage was in the way of is tried again this many times sooner. */
const OVERDUE_HASTE = 6;

function sameWork(one: Snapshot, other: Snapshot | undefined): boolean {
  const same = (a = new Uint8Array() as Uint8Array, b = new Uint8Array() as Uint8Array): boolean =>
    Buffer.compare(a, b) === 0;
  // Otherwise a restore would make an edit again that the shell has undone.
  if (!other || one.manifest.lastEdit !== other.manifest.lastEdit) return false;
  return same(one.files, other.files) && same(one.cloud, other.cloud);
}

export class Autosave {
  /** When it last stored something in this step. */
  savedAt?: Date;
  /** Never rejects. */
  private saving?: Promise<void>;
  private overdue = false;
  /** Of the work that was last saved, or found to be saved already. */
  private mark?: string;

  constructor(
    private readonly work: Work,
    private readonly minutes = DEFAULT_MINUTES,
  ) {}

  /** Costs nothing, and asks nothing of the sandbox, until the learner has done something and time has passed. */
  async saveIfDue(): Promise<void> {
    const { unsavedSince } = this.work;
    const waitMs = (this.minutes * 60_000) / (this.overdue ? OVERDUE_HASTE : 1);
    if (this.saving || unsavedSince === undefined || performance.now() - unsavedSince < waitMs) return;
    await this.saveNow();
  }

  /** Disturbs nothing in the sandbox, and so saves nothing while Terraform runs. */
  async saveNow(): Promise<void> {
    const { work } = this;
    while (this.saving) await this.saving;
    const { step, state } = work.attempt;
    // Half of a step's hidden setup is nothing to resume from.
    if (step && hasEntry(step) && !state.entered) return;
    const saving = this.save(state.stepId, state.entered);
    this.saving = saving.catch(() => undefined).finally(() => (this.saving = undefined));
    try {
      await saving;
    } catch (error) {
      // The next round replaces a sandbox whose cloud is lost, from the save before.
      if (this.hasMoved(state.stepId, state.entered) || error instanceof CloudLost) return work.noteUnsaved();
      work.unsavedSince = performance.now();
      this.overdue = error instanceof Outage;
      throw error;
    }
  }

  private hasMoved(stepId: string | null, entered: boolean): boolean {
    const { signal, attempt } = this.work;
    return signal.aborted || attempt.state.stepId !== stepId || attempt.state.entered !== entered;
  }

  private async save(stepId: string | null, entered: boolean): Promise<void> {
    const { attempt, lessonSandbox, sandbox, lab, store } = this.work;
    const taken = await lab.queue.run('round', async () => {
      if (this.hasMoved(stepId, entered)) return undefined;
      this.work.unsavedSince = undefined;
      const scan = await lessonSandbox.look();
      const mark = hashOf([stepId, entered, scan.digest, scan.cloud, scan.commands, scan.lastEdit]);
      // Part of a project must not take the place of the last whole save.
      if (scan.unsound) return undefined;
      const isDue = !scan.busy && mark !== this.mark;
      if (isDue) await lessonSandbox.keepCalls();
      const snapshot = isDue ? await lessonSandbox.save(scan, lab.driver.images, entered) : undefined;
      this.overdue = !snapshot && mark !== this.mark;
      return snapshot && { snapshot, mark };
    });
    if (!taken) return;
    const { snapshot, mark } = taken;
    // The save that this sandbox began with has no mark.
    if (this.mark !== undefined || !sameWork(snapshot, await store.snapshots.latest(attempt.id))) {
      await attempt.send({ type: 'autosaved', sandboxId: sandbox.id, stepId, entered, snapshot });
      this.savedAt = new Date();
      attempt.changed();
    }
    this.mark = mark;
  }
}
