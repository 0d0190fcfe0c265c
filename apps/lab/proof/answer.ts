import { unjudged } from '../../core/judge/results';
import type { Step } from '../../core/lesson/schema';
import { messageOf } from '../../core/problem';
import type { Sight } from '../checks/checker';
import type { LessonSandbox } from '../checks/lesson-sandbox';
import { type Evidence, fingerprintOf, type RoundResult, runRound } from '../checks/round';
import type { Lab } from '../lab';

export interface AnswerResult extends RoundResult {
  transcript: string;
  /** Whether it changed anything that the step looks at. */
  changed: boolean;
}

/** A script replies to a question with `answer ID REPLY`. */
function repliesIn(step: Step, { commands }: Sight): Record<string, string> {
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
  site: LessonSandbox,
  step: Step,
  script?: string,
): Promise<AnswerResult> {
  const look = async (): Promise<Evidence> => {
    const sight = await site.look();
    return { site, step, sight, replies: repliesIn(step, sight) };
  };
  // Otherwise a verdict short of a pass would depend on whether they happened to be ready.
  await lab.references.get(site.bundle);
  const before = await look();
  const ran = script === undefined ? undefined : await site.runAsLearner(script);
  const transcript = ran?.transcript ?? '';
  try {
    const after = ran ? await look() : before;
    const changed = fingerprintOf(before) !== fingerprintOf(after);
    return { ...(await runRound({ ...after, lab, whose: 'author', asked: false })), transcript, changed };
  } catch (error) {
    return { verdict: unjudged('error', messageOf(error)), transcript, changed: true };
  }
}
