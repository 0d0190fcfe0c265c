import type { Attempt } from '../attempts/attempt';
import type { LessonSandbox } from '../checks/lesson-sandbox';
import { noteRefusal } from '../operations/events';
import type { Restraint } from '../sandboxes/driver';

/** What has been done about a sandbox's troubles. */
interface Handled {
  episode?: number;
  restraint?: Restraint | 'unknown';
  adjusting?: boolean;
}

const handled = new WeakMap<LessonSandbox, Handled>();

/** Tells the pages of a sandbox's trouble, and puts a greedy one last in line for the CPU. Call it every few seconds. */
export async function watchOver(attempt: Attempt, site: LessonSandbox): Promise<void> {
  const { health, sandbox } = site;
  const done = handled.get(site) ?? { restraint: site.filledHere ? undefined : 'unknown' };
  handled.set(site, done);
  await health.checkUp(attempt.workRevision);
  if (attempt.site !== site) return;
  const { trouble, restraint } = health;
  if (trouble?.episode !== done.episode) {
    done.episode = trouble?.episode;
    if (trouble) noteRefusal(`sandbox-${trouble.kind}`, attempt.record.id);
    attempt.changed();
  }
  if (restraint === done.restraint || done.adjusting) return;
  done.adjusting = true;
  try {
    await (restraint ? sandbox.restrain?.(restraint) : sandbox.favour());
    done.restraint = restraint;
  } catch {
    // The next call tries again, unless the reconciler finds that the sandbox is lost.
  } finally {
    done.adjusting = false;
  }
}
