import type { Bundle } from '../../core/lesson/bundle';
import { type Message, msg } from '../../core/messages/message';
import type { Lab } from '../lab';
import { solveUpTo } from '../proof/solve';
import type { Snapshot } from '../../core/snapshot';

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
      await sandbox.favour();
      return (await solveUpTo(lab, sandbox, bundle, stepId)).saveWhole(lab.driver.images, true);
    }, lesson.sandbox.image),
  );
}
