/** Works out where a step's solution leads, on copies, leaving the learner's sandbox as it is. */
import pLimit from 'p-limit';
import { refuse } from '../../core/attempt/transitions';
import { hasEntry, scriptOf } from '../../core/lesson/bundle';
import type { Step } from '../../core/lesson/schema';
import { msg } from '../../core/messages/message';
import { messageOf, Problem } from '../../core/problem';
import type { Snapshot, StepStart } from '../../core/snapshot';
import type { SolutionBase, SolutionChanges } from '../../core/workbench/solution';
import { rightReplies } from '../../core/workbench/solution-view';
import { LessonSandbox } from '../checks/lesson-sandbox';
import { runRound } from '../checks/round';
import { hashOf } from '../shared/hash';
import { solveUpTo } from '../proof/solve';
import { UnloadableCloud } from '../sandboxes/cloud';
import type { Sandbox } from '../sandboxes/driver';
import { changesBetween } from './changes';
import type { Work } from './work';

/** The learner's work as a solution finds it. */
interface Present {
  snapshot: Snapshot;
  /** Equal for two on which the solution must do the same. */
  mark: string;
}

export interface Solved {
  /** Of the work that it was tried on. */
  mark: string;
  /** It has passed the step's checks. */
  snapshot: Snapshot;
  /** Of the step itself, where the snapshot's is the next step's. */
  start: StepStart;
  changes: SolutionChanges;
}

type Fill = (sandbox: Sandbox) => Promise<LessonSandbox>;

export class Solver {
  /** One at a time, so that a second click finds the first one's result. */
  private readonly turns = pLimit(1);
  /** So that applying what was just shown does not run it again. */
  private last?: Solved;

  constructor(private readonly work: Work) {}

  present(step: Step): Promise<Present> {
    const { attempt, lessonSandbox, lab } = this.work;
    return lab.queue.run('snapshot', async () => {
      this.assertStillAt(step);
      const ready = attempt.state.entered || !hasEntry(step);
      const scan = await lessonSandbox.look();
      if (scan.busy) refuse(msg('solution.terraformBusy'));
      if (!ready) refuse(msg('step.notReady'));
      if (scan.overflow) refuse(msg('solution.tooLarge'));
      // These files would become the undo, in place of the last save that is whole.
      if (scan.unsound) refuse(msg('solution.unsound'));
      const snapshot =
        (await lessonSandbox.save(scan, lab.driver.images, true)) ?? refuse(msg('solution.cloudBusy'));
      return {
        snapshot,
        mark: hashOf([step, scriptOf(attempt.bundle, step.solution), scan.digest, scan.cloud]),
      };
    });
  }

  solve(step: Step): Promise<Solved> {
    return this.turns(async () => {
      const present = await this.present(step);
      if (this.last?.mark === present.mark) return this.last;
      // Now, rather than while a sandbox waits for them.
      await this.work.lab.references.get(this.work.attempt.bundle);
      const solved =
        (await this.tryOnPresent(step, present)) ??
        (await this.tryOnStepStart(step, present)) ??
        (await this.tryOnLesson(step, present));
      if (!solved) throw new Problem(msg('solution.broken'));
      return (this.last = solved);
    });
  }

  private hasLeft(step: Step): boolean {
    return this.work.signal.aborted || this.work.attempt.step !== step;
  }

  private assertStillAt(step: Step): void {
    if (this.hasLeft(step)) refuse(msg('solution.stepChanged'));
  }

  private copyOf(step: Step, snapshot: Snapshot): Fill {
    return async (sandbox) => {
      const copy = await LessonSandbox.restore(sandbox, this.work.attempt.bundle, snapshot);
      if (!snapshot.manifest.entered) await copy.enter(step);
      return copy;
    };
  }

  /** The copy is destroyed early if the learner leaves the step or their sandbox meanwhile. */
  private inThrowaway<T>(step: Step, use: (sandbox: Sandbox) => Promise<T>): Promise<T> {
    const { attempt, lab } = this.work;
    const watched = async (sandbox: Sandbox): Promise<T> => {
      const abandon = (): void => {
        if (!this.hasLeft(step)) return;
        attempt.off('transition', abandon);
        sandbox.destroy().catch(() => undefined);
      };
      attempt.on('transition', abandon);
      try {
        this.assertStillAt(step);
        return await use(sandbox);
      } finally {
        attempt.off('transition', abandon);
        this.assertStillAt(step);
      }
    };
    this.assertStillAt(step);
    return lab.throwaways.useAsJob(lab.queue, watched, attempt.bundle.lesson.sandbox);
  }

  private tryOn(step: Step, present: Present, base: SolutionBase, fill: Fill): Promise<Solved | undefined> {
    const { attempt, lab } = this.work;
    return this.inThrowaway(step, async (sandbox) => {
      const copy = await fill(sandbox);
      const { writes } = await copy.cloud();
      await copy.runAsLearner(scriptOf(attempt.bundle, step.solution), step);
      const scan = await copy.look();
      const evidence = { lessonSandbox: copy, step, scan, replies: rightReplies(step, copy.facts) };
      const { snapshot } = await runRound({ ...evidence, lab, whose: attempt.id, asked: false });
      if (!snapshot) return undefined;
      const files = await changesBetween(sandbox, present.snapshot.files, snapshot.files);
      const changes = { ...files, base, cloud: scan.cloud.writes !== writes };
      return { mark: present.mark, snapshot, start: copy.start, changes };
    });
  }

  /** Work that is broken enough can cut a round off, and its owner needs the solution most. */
  private async tryOnPresent(step: Step, present: Present): Promise<Solved | undefined> {
    const { attempt } = this.work;
    try {
      return await this.tryOn(step, present, 'present', this.copyOf(step, present.snapshot));
    } catch (error) {
      this.assertStillAt(step);
      attempt.log(
        `A solution of ${attempt.bundle.slug} did not run on a learner’s work: ${messageOf(error)}`,
      );
      return undefined;
    }
  }

  private async tryOnStepStart(step: Step, present: Present): Promise<Solved | undefined> {
    const start = await this.work.store.snapshots.startOf(this.work.attempt.id, step.id);
    try {
      return start && (await this.tryOn(step, present, 'step-start', this.copyOf(step, start)));
    } catch (error) {
      if (error instanceof UnloadableCloud) return undefined;
      throw error;
    }
  }

  /** An earlier step may have been passed in a way that this step's script does not expect. */
  private async tryOnLesson(step: Step, present: Present): Promise<Solved | undefined> {
    const { attempt, lab } = this.work;
    // The setup is a job of its own, which this one must not wait for.
    await lab.prepared.get(attempt.bundle);
    return this.tryOn(step, present, 'lesson', (sandbox) => solveUpTo(lab, sandbox, attempt.bundle, step.id));
  }
}
