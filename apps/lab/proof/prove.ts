import { availableParallelism } from 'node:os';
import pLimit, { type LimitFunction } from 'p-limit';
import { missedIds } from '../../core/judge/results';
import { type Bundle, scriptOf, stepOf } from '../../core/lesson/bundle';
import type { Step } from '../../core/lesson/schema';
import type { Verdict } from '../../core/verdict';
import type { LessonSandbox } from '../checks/lesson-sandbox';
import type { Lab } from '../lab';
import type { Sandbox } from '../sandboxes/driver';
import type { Snapshot } from '../../core/snapshot';
import { type AnswerResult, judgeAnswer } from './answer';
import { Copies } from './copies';
import { repairsOf } from './repairs';
import { solveUpTo } from './solve';

/** One more than the cores, since a sandbox spends part of its time waiting. Few, since each may take 1 GB. */
export const DEFAULT_JOBS = Math.min(4, availableParallelism() + 1);

interface Case {
  role: 'untouched' | 'solution' | 'accept' | 'reject';
  answer?: string;
  by?: string;
}

export interface CaseReport extends Case {
  step: string;
  verdict: Verdict;
  transcript: string;
  /** Why the case proves nothing, if it does not. */
  fault?: string;
}

export interface LessonReport {
  lesson: string;
  proved: boolean;
  cases: CaseReport[];
  /** Steps that could not be reached, because a solution before them did not pass. */
  skipped: string[];
  /** Checks, as `step/check`, and guards that no case made miss. Only when all cases ran. */
  neverMissed: string[];
  /** It was not run again: this is the report of an earlier proof. */
  unchanged?: true;
  /** Why it could not be run to its end. */
  error?: string;
}

export interface ProofOptions {
  step?: string;
  solutionsOnly?: boolean;
  /** Beside the solutions, only the first repair untouched and with its first wrong answer. */
  quick?: boolean;
  /** Bounds the sandboxes at work, and is shared by lessons that are proved side by side. */
  limit?: LimitFunction;
  onCase?(report: CaseReport): void;
}

function branchesOf(step: Step, quick = false): Case[] {
  const rejects = step.rejects.map(({ answer, by }): Case => ({ role: 'reject', answer, by }));
  if (quick) return rejects.slice(0, 1);
  return [...step.accepts.map((answer): Case => ({ role: 'accept', answer })), ...rejects];
}

function faultOf({ role, by = '' }: Case, { verdict, changed }: AnswerResult): string | undefined {
  if (verdict.kind === 'error' || verdict.kind === 'busy') return 'it could not be judged';
  if (role === 'untouched')
    return verdict.kind === 'fail' ? undefined : 'the step must fail before anything is done';
  if (!changed) return 'the answer changed nothing that the step looks at, so it proves nothing';
  if (role !== 'reject') return verdict.kind === 'pass' ? undefined : 'it must pass';
  return missedIds(verdict).includes(by) ? undefined : `it must be stopped by ${by}`;
}

function neverMissed({ lesson }: Bundle, cases: CaseReport[]): string[] {
  const missed = (some: CaseReport[]): string[] => some.flatMap(({ verdict }) => missedIds(verdict));
  // An alias makes the same check in several steps, and proving it once is enough.
  const checksOf = (step: Step): { name: string; source: string; missed: boolean }[] => {
    const missedHere = missed(cases.filter((report) => report.step === step.id));
    return step.checks
      .flatMap((check) => [check, ...(check.trial?.checks ?? [])])
      .map((check) => ({
        name: `${step.id}/${check.id}`,
        source: JSON.stringify(check),
        missed: missedHere.includes(check.id),
      }));
  };
  const checks = lesson.steps.flatMap(checksOf);
  return [
    ...lesson.guards.map(({ id }) => id).filter((id) => !missed(cases).includes(id)),
    ...checks
      .filter(({ source }) => !checks.some((twin) => twin.missed && twin.source === source))
      .map(({ name }) => name),
  ];
}

async function judgeCase(
  lab: Lab,
  lessonSandbox: LessonSandbox,
  step: Step,
  tried: Case,
): Promise<CaseReport> {
  const script = tried.answer && scriptOf(lessonSandbox.bundle, tried.answer);
  const found = await judgeAnswer(lab, lessonSandbox, step, script);
  const { verdict, transcript } = found;
  return { step: step.id, ...tried, verdict, transcript, fault: faultOf(tried, found) };
}

/**
 * One sandbox goes through the lesson as a learner's does, judged before and after each solution.
 * Every other answer branches off in another sandbox, from a snapshot of the step's start.
 */
export async function proveLesson(
  lab: Lab,
  bundle: Bundle,
  options: ProofOptions = {},
): Promise<LessonReport> {
  const { limit = pLimit(DEFAULT_JOBS), solutionsOnly, quick } = options;
  const steps = options.step ? [stepOf(bundle.lesson, options.step)] : bundle.lesson.steps;
  const [firstRepair] = options.step ? steps : repairsOf(bundle.lesson);
  const isProbed = (step: Step): boolean => (quick ? step === firstRepair : !solutionsOnly);
  const copies = new Copies(lab, bundle);
  const cases: CaseReport[] = [];
  let told = Promise.resolve();
  const tellInOrder = (report: CaseReport | Promise<CaseReport>): void => {
    told = Promise.all([report, told]).then(([known]) => {
      cases.push(known);
      options.onCase?.(known);
    });
    // A failure is met where `told` is awaited, and must not go unhandled meanwhile.
    told.catch(() => undefined);
  };
  const broken = new AbortController();
  /** Once one part has thrown, those still queued give their places to other lessons. */
  const inTurn = <T>(work: () => Promise<T>): Promise<T> =>
    limit(() => {
      broken.signal.throwIfAborted();
      return work().catch((error: unknown) => {
        broken.abort(error);
        throw error;
      });
    });
  const branch = (step: Step, start: Snapshot, tried: Case): Promise<CaseReport> =>
    inTurn(() => copies.use(start, (lessonSandbox) => judgeCase(lab, lessonSandbox, step, tried)));

  /** Returns the steps that it could not reach. */
  const walk = async (sandbox: Sandbox): Promise<Step[]> => {
    const lessonSandbox = await solveUpTo(lab, sandbox, bundle, steps[0]?.id ?? null);
    for (const [at, step] of steps.entries()) {
      if (at > 0) await lessonSandbox.enter(step);
      const start = isProbed(step) ? await lessonSandbox.saveWhole(lab.driver.images, true) : undefined;
      if (start) tellInOrder(await judgeCase(lab, lessonSandbox, step, { role: 'untouched' }));
      const solving = judgeCase(lab, lessonSandbox, step, { role: 'solution', answer: step.solution });
      tellInOrder(solving);
      if (start) for (const tried of branchesOf(step, quick)) tellInOrder(branch(step, start, tried));
      if ((await solving).verdict.kind !== 'pass') return steps.slice(at + 1);
    }
    return [];
  };
  const skipped = await inTurn(async () => {
    await lab.prepared.get(bundle);
    return lab.throwaways.use(walk, bundle.lesson.sandbox);
  })
    .then((unreached) => told.then(() => unreached))
    .finally(() => copies.close());

  const whole = !options.step && !solutionsOnly && !quick && skipped.length === 0;
  return {
    lesson: bundle.slug,
    proved: cases.every(({ fault }) => !fault),
    cases,
    skipped: skipped.map(({ id }) => id),
    neverMissed: whole ? neverMissed(bundle, cases) : [],
  };
}
