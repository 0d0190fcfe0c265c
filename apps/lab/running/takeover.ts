/** What may still be going on in a sandbox that an earlier server left. An exec outlives the server that began it. */
import type { LessonSandbox } from '../checks/lesson-sandbox';
import { outputOf } from '../sandboxes/exec';

/** Outside all that is copied or cleared, in the container that the learner cannot reach. */
const SETUP_MARK = '/dev/shm/setup-begun-';
/** Anchored, so that it does not match the command line that waits for it. */
const UNTIL_JUDGE_ENDS = `while pgrep -f '^timeout [^ ]+ [^ ]+ [^ ]+/guest (unpack|judge)' >/dev/null; do sleep 0.2; done`;
/** Longer than any round may take. */
const JUDGE_WAIT_MS = 620_000;
/** Programs that hold work which no snapshot has. */
const UNSAVED_WORK = 'terraform|tofu|nano|vim?|editor';

/** The earlier server's round would write what it saw of older files among what is seen of the newer. */
export async function earlierRoundOver({ sandbox, filledHere }: LessonSandbox): Promise<void> {
  if (filledHere) return;
  // A sandbox that cannot be reached fails the round itself.
  await sandbox
    .exec('checker', ['sh', '-c', UNTIL_JUDGE_ENDS], { timeoutMs: JUDGE_WAIT_MS })
    .catch(() => undefined);
}

export async function markSetupBegun({ sandbox }: LessonSandbox, stepId: string): Promise<void> {
  await outputOf(sandbox, 'checker', ['touch', SETUP_MARK + stepId]);
}

export async function setupWasBegun({ sandbox }: LessonSandbox, stepId: string): Promise<boolean> {
  const found = await sandbox.exec('checker', ['test', '-e', SETUP_MARK + stepId]).catch(() => undefined);
  return found?.exitCode === 0;
}

export async function holdsUnsavedWork({ sandbox }: LessonSandbox): Promise<boolean> {
  return (await sandbox.exec('workspace', ['pgrep', '-x', UNSAVED_WORK])).exitCode !== 1;
}
