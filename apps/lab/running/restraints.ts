import { noteRefusal } from '../operations/metrics';
import type { Restraint } from '../sandboxes/driver';
import type { Work } from './work';

/** Tells the pages of a sandbox's trouble, and puts a greedy one last in line for the CPU. */
export class Restraints {
  private episode?: number;
  private restraint?: Restraint | 'unknown';
  private adjusting = false;

  constructor(private readonly work: Work) {
    if (!work.lessonSandbox.filledHere) this.restraint = 'unknown';
  }

  /** Call it every few seconds. */
  async review(): Promise<void> {
    const { attempt, lessonSandbox, sandbox, signal, workRevision } = this.work;
    await lessonSandbox.health.checkUp(workRevision);
    if (signal.aborted) return;
    const { trouble, restraint } = lessonSandbox.health;
    if (trouble?.episode !== this.episode) {
      this.episode = trouble?.episode;
      if (trouble) noteRefusal(`sandbox-${trouble.kind}`, attempt.id);
      attempt.changed();
    }
    if (restraint === this.restraint || this.adjusting) return;
    this.adjusting = true;
    try {
      await (restraint ? sandbox.restrain?.(restraint) : sandbox.prioritise());
      this.restraint = restraint;
    } catch {
      // The next call tries again, unless the reconciler finds that the sandbox is lost.
    } finally {
      this.adjusting = false;
    }
  }
}
