/** Judges the mutants of a lesson's repairs. */
import { partition, sortBy } from 'es-toolkit';
import pLimit from 'p-limit';
import { type Bundle, scriptOf, stepOf } from '../../../core/lesson/bundle';
import type { Step } from '../../../core/lesson/schema';
import { english } from '../../../core/messages/catalogs';
import type { Kind, Mutant, Mutation, Survey } from '../../../core/mutants/messages';
import { messageOf } from '../../../core/problem';
import { missedIds, unjudged } from '../../../core/judge/results';
import type { Verdict } from '../../../core/verdict';
import type { LessonSandbox } from '../../checks/lesson-sandbox';
import type { Lab } from '../../lab';
import type { Snapshot } from '../../../core/snapshot';
import { judgeAnswer } from '../answer';
import { Copies } from '../copies';
import { repairsOf } from '../repairs';
import { solveUpTo } from '../solve';
import { mutate, surveyRepair } from './guest';
import { diffOf, type Fate, fateOf, isWrong } from './outcome';
import { isHarmful, sample } from './sample';

const HARMLESS_SHARE = 1 / 5;

export interface MutantOptions {
  seed: string;
  /** How many are to count, in the whole lesson. */
  most: number;
  step?: string;
  /** How many sandboxes the lesson may use. */
  sandboxes: number;
}

export interface MutantReport extends Mutation {
  step: string;
  kind: Kind;
  harmful: boolean;
  title: string;
  fate: Fate;
  missed: string[];
  seconds: number;
  /** These two only where the verdict is wrong or an error. */
  verdict?: Verdict;
  diff?: string;
}

export interface LessonMutants {
  lesson: string;
  seed: string;
  mutants: MutantReport[];
  /** Why it could not be run to its end. */
  error?: string;
}

interface Repair {
  step: Step;
  snapshot: Snapshot;
  survey: Survey;
}

function repair(lab: Lab, bundle: Bundle, step: Step, { seed, most }: MutantOptions): Promise<Repair> {
  return lab.throwaways.use(async (sandbox) => {
    const lessonSandbox = await solveUpTo(lab, sandbox, bundle, step.id);
    await lessonSandbox.runAsLearner(scriptOf(bundle, step.solution));
    // Twice as many as are wanted, since not all will count. It may run `init`, so the snapshot comes after.
    const survey = await surveyRepair(lessonSandbox, step, seed, 2 * most);
    return { step, survey, snapshot: await lessonSandbox.saveWhole(lab.driver.images, true) };
  }, bundle.lesson.sandbox);
}

/** If the repair itself were refused, every harmful mutant would seem to be stopped. */
async function requirePass(lab: Lab, lessonSandbox: LessonSandbox, step: Step): Promise<void> {
  const { verdict } = await judgeAnswer(lab, lessonSandbox, step);
  if (verdict.kind === 'pass') return;
  const cause = verdict.notice ? english(verdict.notice) : missedIds(verdict).join(', ');
  throw new Error(`The solution of ${step.id} gives ${verdict.kind}, so it has no mutants. ${cause}`.trim());
}

async function judgeMutant(
  lab: Lab,
  copies: Copies,
  { step, snapshot, survey }: Repair,
  mutant: Mutant,
): Promise<MutantReport> {
  const startedAt = performance.now();
  const { mutation, verdict } = await copies
    .use(snapshot, async (lessonSandbox) => {
      const made = await mutate(lessonSandbox, step, mutant, survey.roots);
      return {
        mutation: made,
        verdict: made.discarded ? undefined : (await judgeAnswer(lab, lessonSandbox, step)).verdict,
      };
    })
    .catch((error: unknown) => ({
      mutation: { applied: false, changes: [] },
      verdict: unjudged('error', messageOf(error)),
    }));
  const harmful = isHarmful(mutant);
  const fate = verdict ? fateOf(harmful, verdict) : 'discarded';
  return {
    step: step.id,
    kind: mutant.kind,
    harmful,
    title: mutant.title,
    fate,
    ...mutation,
    missed: verdict ? missedIds(verdict) : [],
    seconds: Math.round((performance.now() - startedAt) / 100) / 10,
    ...((isWrong({ fate }) || fate === 'error') && { verdict, diff: diffOf(mutant, survey.files) }),
  };
}

export async function tryMutants(lab: Lab, bundle: Bundle, options: MutantOptions): Promise<LessonMutants> {
  const steps = options.step ? [stepOf(bundle.lesson, options.step)] : repairsOf(bundle.lesson);
  const limit = pLimit(options.sandboxes);
  const copies = new Copies(lab, bundle);
  const mutants: MutantReport[] = [];
  try {
    for (const [at, step] of steps.entries()) {
      // Repairs share the lesson's cap, and the earlier ones take what is left over.
      const share = Math.ceil((options.most - at) / steps.length);
      if (share <= 0) break;
      const repaired = await repair(lab, bundle, step, options);
      // The step mends one error of several, so none of its mutants would plan.
      if (repaired.survey.roots.length === 0) continue;
      await copies.use(repaired.snapshot, (lessonSandbox) => requirePass(lab, lessonSandbox, step));
      const counts = async (mutant: Mutant): Promise<boolean> => {
        const report = await limit(() => judgeMutant(lab, copies, repaired, mutant));
        mutants.push(report);
        return report.fate !== 'discarded';
      };
      const [harmful, harmless] = partition(repaired.survey.mutants, isHarmful);
      const harmlessShare = Math.floor(share * HARMLESS_SHARE);
      await Promise.all([
        sample(harmful, share - harmlessShare, counts),
        sample(harmless, harmlessShare, counts),
      ]);
    }
  } finally {
    await copies.close();
  }
  return { lesson: bundle.slug, seed: options.seed, mutants: sortBy(mutants, ['step', 'kind', 'title']) };
}
