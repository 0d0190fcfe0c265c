import pLimit from 'p-limit';
import { outdated } from '../../core/attempt/transitions';
import type { LessonSandbox } from '../checks/lesson-sandbox';
import type { Lab } from '../lab';
import type { Sandbox } from '../sandboxes/driver';
import type { Store } from '../store/store';
import type { Owner } from './owner';

export interface WorkDependencies {
  lessonSandbox: LessonSandbox;
  lab: Lab;
  store: Store;
  saveMinutes?: number;
}

/** The learner's work in one running sandbox: what its rounds, its saves and its edits share. */
export class Work {
  readonly lessonSandbox: LessonSandbox;
  readonly sandbox: Sandbox;
  readonly lab: Lab;
  readonly store: Store;
  /** Changes whenever the files or the cloud may have. */
  workRevision = 0;
  /** When they first may have changed after the last save, on the monotonic clock. */
  unsavedSince?: number;
  private readonly lock = pLimit(1);

  /** `signal` aborts when the sandbox stops being the attempt's running one. */
  constructor(
    readonly attempt: Owner,
    dependencies: WorkDependencies,
    readonly signal: AbortSignal,
  ) {
    ({ lessonSandbox: this.lessonSandbox, lab: this.lab, store: this.store } = dependencies);
    this.sandbox = this.lessonSandbox.sandbox;
  }

  /** For what changes the files and then stores that, so that no last save or hand-over comes between. */
  exclusively<T>(work: () => Promise<T>): Promise<T> {
    return this.lock(() => (this.signal.aborted ? outdated() : work()));
  }

  /** Resolves once all that has been asked for exclusively is over. */
  quiet(): Promise<void> {
    return this.lock(() => undefined);
  }

  noteUnsaved(): void {
    this.unsavedSince ??= performance.now();
  }

  workChanged(): void {
    this.workRevision += 1;
    this.noteUnsaved();
    this.attempt.changed();
  }
}
