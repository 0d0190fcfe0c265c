/** Plays a lesson's right answers, to learn what they change and what they leave alone. */
import { isDropped } from '../../core/evidence/dropped';
import { withFacts } from '../../core/fields/facts';
import { type Bundle, guardsOf, hasRules, scriptOf } from '../../core/lesson/bundle';
import type { Step } from '../../core/lesson/schema';
import { brokenGuards, historyOf } from '../checks/guards';
import { BadSetup, LessonSandbox } from '../checks/lesson-sandbox';
import { applyOnFork, runTrial, type TrialResult } from '../checks/trials';
import type { Sandbox, SandboxDriver } from '../sandboxes/driver';
import type { Snapshot } from '../../core/snapshot';
import type { Played, References } from '../checks/references';

/** The references stop short of the lesson's end, by the lesson's own fault. */
export class Gap extends Error {
  constructor(
    message: string,
    readonly references: References,
  ) {
    super(message);
  }
}

/** Nothing for a solution that misses its checks, as a draft's does: it would forbid the very repair. */
async function playAnswer(
  lessonSandbox: LessonSandbox,
  step: Step,
  answer: string,
): Promise<Played | undefined> {
  const { exitCode, transcript } = await lessonSandbox.runAsLearner(
    scriptOf(lessonSandbox.bundle, answer),
    step,
  );
  if (exitCode === null || isDropped(transcript)) throw new Error(`${answer} did not run to its end.`);
  const scan = await lessonSandbox.look();
  const guards = withFacts(guardsOf(lessonSandbox.bundle.lesson, step), lessonSandbox.facts);
  const isRuled = hasRules(step);
  const { outcomes, breaks, survey, unnoted } = await lessonSandbox.examine(scan, {
    conditions:
      isRuled && answer === step.solution
        ? step.checks.filter(({ trial, question }) => !trial && !question)
        : [],
    history: historyOf(guards, lessonSandbox.start.seq, scan),
    survey: isRuled ? lessonSandbox.surveyFromBaseline : undefined,
  });
  if (outcomes.some(({ status }) => status !== 'holds')) return undefined;
  const ids = (found: { guard: { id: string } }[] = []): string[] => found.map(({ guard }) => guard.id);
  const applied = survey?.pending.length
    ? await applyOnFork(lessonSandbox, scan, survey.pending, guards, { since: 0, beforeApply: survey.world })
    : undefined;
  const trials: TrialResult[] = [];
  for (const { trial } of withFacts(step.checks, lessonSandbox.facts))
    if (trial?.cloud === 'copy' && guards.length)
      trials.push(
        await runTrial({ lessonSandbox, scan, trial: { ...trial, checks: [], remember: {} }, guards }),
      );
  return {
    world: applied?.survey?.world ?? survey?.world,
    broken: ids(brokenGuards(guards, breaks)),
    brokenByPlan: ids(applied?.broken),
    brokenInTrials: trials.flatMap(({ broken }) => ids(broken)),
    unnoted: [{ unnoted }, applied, ...trials].some((one) => one?.unnoted),
  };
}

export async function playLesson(
  sandbox: Sandbox,
  bundle: Bundle,
  prepared: Snapshot,
  images: SandboxDriver['images'],
): Promise<References> {
  const references: References = { starts: {}, answers: {} };
  let lessonSandbox = await LessonSandbox.restore(sandbox, bundle, prepared);
  if (!lessonSandbox.start.baseline?.world) await lessonSandbox.takeBaseline(null);
  for (const step of bundle.lesson.steps) {
    await lessonSandbox.enter(step).catch((error: unknown) => {
      throw error instanceof BadSetup ? new Gap(error.message, references) : error;
    });
    const { from, world } = lessonSandbox.start.baseline ?? {};
    if (world) references.starts[from ?? ''] = world;
    const start = step.accepts.length ? await lessonSandbox.saveWhole(images, true) : undefined;
    const others: Played[] = [];
    for (const answer of step.accepts) {
      const played = await playAnswer(lessonSandbox, step, answer);
      if (played) others.push(played);
      await lessonSandbox.checker.idle();
      if (start) lessonSandbox = await LessonSandbox.reset(sandbox, bundle, start);
    }
    // Last, since the next step begins from what it leaves.
    const solution = await playAnswer(lessonSandbox, step, step.solution);
    if (!solution) throw new Gap(`the solution of ${step.id} does not pass.`, references);
    references.answers[step.id] = [solution, ...others];
  }
  return references;
}
