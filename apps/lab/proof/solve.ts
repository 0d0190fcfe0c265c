import { type Bundle, scriptOf, stepOf, stepsBefore } from '../../core/lesson/bundle';
import { type Message, msg } from '../../core/messages/message';
import type { Snapshot } from '../../core/snapshot';
import { LessonSandbox } from '../checks/lesson-sandbox';
import type { Lab } from '../lab';
import type { Sandbox } from '../sandboxes/driver';

/** Brings a blank sandbox to the start of a step, or to the lesson's end, by running the solutions before it. */
export async function solveUpTo(
  lab: Lab,
  sandbox: Sandbox,
  bundle: Bundle,
  stepId: string | null,
): Promise<LessonSandbox> {
  const lessonSandbox = await LessonSandbox.restore(sandbox, bundle, await lab.prepared.get(bundle));
  for (const step of stepsBefore(bundle.lesson, stepId)) {
    await lessonSandbox.enter(step);
    await lessonSandbox.runAsLearner(scriptOf(bundle, step.solution));
  }
  if (stepId !== null) await lessonSandbox.enter(stepOf(bundle.lesson, stepId));
  return lessonSandbox;
}

/**
 * What an attempt with no snapshot starts from. Past the first step, its work has expired, and the solutions
 * stand in for it. `announce` is told of any wait.
 */
export async function firstSnapshot(
  lab: Lab,
  bundle: Bundle,
  stepId: string | null,
  announce: (stage: Message) => void,
): Promise<Snapshot> {
  const { lesson } = bundle;
  const prepared = await lab.prepared.get(bundle, () => announce(msg('stage.lessonSetup')));
  if (stepId === lesson.steps[0]?.id) return prepared;
  announce(msg('stage.rebuilding'));
  return lab.queue.run('restore', () =>
    lab.throwaways.use(async (sandbox) => {
      await sandbox.prioritise();
      return (await solveUpTo(lab, sandbox, bundle, stepId)).saveWhole(lab.driver.images, true);
    }, lesson.sandbox),
  );
}
