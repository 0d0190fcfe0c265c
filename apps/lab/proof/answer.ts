import { unjudged } from '../../core/judge/results';
import type { Step } from '../../core/lesson/schema';
import { messageOf } from '../../core/problem';
import type { Scan } from '../checks/checker';
import type { LessonSandbox } from '../checks/lesson-sandbox';
import { type Evidence, fingerprintOf, type RoundResult, runRound } from '../checks/round';
import type { Lab } from '../lab';

export interface AnswerResult extends RoundResult {
  transcript: string;
  /** Whether it changed anything that the step looks at. */
  changed: boolean;
}

/** A script replies to a question with `answer ID REPLY`. */
function repliesIn(step: Step, { commands }: Scan): Record<string, string> {
  const asked = step.checks.filter(({ question }) => question).map(({ id }) => id);
  return Object.fromEntries(
    commands.flatMap(([program, id = '', ...words]) =>
      program === 'answer' && asked.includes(id) ? [[id, words.join(' ')]] : [],
    ),
  );
}

/** Runs a script as the learner, if there is one, and judges the step whatever the script's own status. */
export async function judgeAnswer(
  lab: Lab,
  lessonSandbox: LessonSandbox,
  step: Step,
  script?: string,
): Promise<AnswerResult> {
  const look = async (): Promise<Evidence> => {
    const scan = await lessonSandbox.look();
    return { lessonSandbox, step, scan, replies: repliesIn(step, scan) };
  };
  // Otherwise a verdict short of a pass would depend on whether they happened to be ready.
  await lab.references.get(lessonSandbox.bundle);
  const before = await look();
  const ran = script === undefined ? undefined : await lessonSandbox.runAsLearner(script, step);
  const transcript = ran?.transcript ?? '';
  try {
    const after = ran ? await look() : before;
    const changed = fingerprintOf(before) !== fingerprintOf(after);
    return { ...(await runRound({ ...after, lab, whose: 'author', asked: false })), transcript, changed };
  } catch (error) {
    return { verdict: unjudged('error', messageOf(error)), transcript, changed: true };
  }
}
