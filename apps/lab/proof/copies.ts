import type { Bundle } from '../../core/lesson/bundle';
import { LessonSandbox } from '../checks/lesson-sandbox';
import type { Lab } from '../lab';
import type { Sandbox } from '../sandboxes/driver';
import type { Snapshot } from '../../core/snapshot';

interface Held {
  sandbox: Sandbox;
  release(): void;
}

/** Sandboxes for trying many answers to one lesson. Each is used again, since a reset costs far less than a start. */
export class Copies {
  private readonly idle: Held[] = [];
  private closed = false;

  constructor(
    private readonly lab: Pick<Lab, 'throwaways'>,
    private readonly bundle: Bundle,
  ) {}

  async use<T>(snapshot: Snapshot, work: (lessonSandbox: LessonSandbox) => Promise<T>): Promise<T> {
    const used = this.idle.pop();
    // The answer before may have broken it, which is not this one's fault.
    const reset =
      used && (await LessonSandbox.reset(used.sandbox, this.bundle, snapshot).catch(() => used.release()));
    const held = used && reset ? used : await this.hold();
    try {
      const lessonSandbox = reset || (await LessonSandbox.restore(held.sandbox, this.bundle, snapshot));
      return await work(lessonSandbox).finally(() => lessonSandbox.checker.idle());
    } finally {
      if (this.closed) held.release();
      else this.idle.push(held);
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    for (const held of this.idle.splice(0)) held.release();
  }

  private hold(): Promise<Held> {
    return new Promise((resolve, reject) => {
      const keep = (sandbox: Sandbox): Promise<void> =>
        new Promise((release) => resolve({ sandbox, release }));
      this.lab.throwaways.use(keep, this.bundle.lesson.sandbox).catch(reject);
    });
  }
}
