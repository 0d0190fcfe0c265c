import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { missedIds } from '../../core/judge/results';
import { type Bundle, hasEntry, scriptOf, stepOf } from '../../core/lesson/bundle';
import type { Step } from '../../core/lesson/schema';
import type { Verdict } from '../../core/verdict';
import { LessonSandbox } from '../checks/lesson-sandbox';
import type { Lab } from '../lab';
import type { Snapshot } from '../snapshots/snapshot';
import { type AnswerResult, judgeAnswer } from './answer';
import { solveUpTo } from './solve';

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
}

export interface ProofOptions {
  step?: string;
  solutionsOnly?: boolean;
  onCase?(report: CaseReport): void;
}

function casesOf(step: Step, solutionsOnly = false): Case[] {
  const solution: Case = { role: 'solution', answer: step.solution };
  if (solutionsOnly) return [solution];
  return [
    { role: 'untouched' },
    solution,
    ...step.accepts.map((answer): Case => ({ role: 'accept', answer })),
    ...step.rejects.map(({ answer, by }): Case => ({ role: 'reject', answer, by })),
  ];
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

/** Each case starts from a snapshot of the step's start, in a sandbox of its own. */
export async function proveLesson(
  lab: Lab,
  bundle: Bundle,
  options: ProofOptions = {},
): Promise<LessonReport> {
  const { images } = lab.driver;
  const { image } = bundle.lesson.sandbox;
  const limit = pLimit(Math.min(4, availableParallelism()));
  const enter = (step: Step, before: Snapshot | undefined): Promise<Snapshot> =>
    before && !hasEntry(step)
      ? Promise.resolve(before)
      : lab.throwaways.use(async (sandbox) => {
          if (!before) return (await solveUpTo(lab, sandbox, bundle, step.id)).saveWhole(images, true);
          const site = await LessonSandbox.restore(sandbox, bundle, before);
          await site.enter(step);
          return site.saveWhole(images, true);
        }, image);

  const steps = options.step ? [stepOf(bundle.lesson, options.step)] : bundle.lesson.steps;
  const cases: CaseReport[] = [];
  const skipped: string[] = [];
  let solved = steps[0] === bundle.lesson.steps[0] ? await lab.prepared.get(bundle) : undefined;
  for (const step of steps) {
    if (!solved && step !== steps[0]) {
      skipped.push(step.id);
      continue;
    }
    const start = await enter(step, solved);
    const running = casesOf(step, options.solutionsOnly).map((tried) => ({
      tried,
      result: limit(() =>
        lab.throwaways.use(async (sandbox) => {
          const site = await LessonSandbox.restore(sandbox, bundle, start);
          return judgeAnswer(lab, site, step, tried.answer && scriptOf(bundle, tried.answer));
        }, image),
      ),
    }));
    // Results are read in order, and a later failure must not go unhandled meanwhile.
    void Promise.allSettled(running.map(({ result }) => result));
    for (const { tried, result } of running) {
      const found = await result;
      const report = {
        step: step.id,
        ...tried,
        verdict: found.verdict,
        transcript: found.transcript,
        fault: faultOf(tried, found),
      };
      if (tried.role === 'solution') solved = found.snapshot;
      cases.push(report);
      options.onCase?.(report);
    }
  }
  const whole = !options.step && !options.solutionsOnly && skipped.length === 0;
  return {
    lesson: bundle.slug,
    proved: cases.every(({ fault }) => !fault),
    cases,
    skipped,
    neverMissed: whole ? neverMissed(bundle, cases) : [],
  };
}
