import { readFileSync } from 'node:fs';
import { type Bundle, stepOf } from '../../core/lesson/bundle';
import type { Engine } from '../../core/lesson/schema';
import { messageOf, Problem } from '../../core/problem';
import type { Verdict } from '../../core/verdict';
import { cleanText } from '../../lab/lessons/lesson-folder';
import { findLesson, findLessons, loadBundle } from '../../lab/lessons/load';
import { judgeAnswer } from '../../lab/proof/answer';
import { scriptUnder, underEngine } from '../../lab/proof/engine';
import { type LessonReport, proveLesson } from '../../lab/proof/prove';
import { solveUpTo } from '../../lab/proof/solve';
import { caseRow, describeVerdict, indented, lessonSummary } from '../report';
import { type LabOptions, progress, withLab } from '../with-lab';

interface TestOptions extends LabOptions {
  step?: string;
  answer?: string;
  solutionsOnly?: boolean;
  engine?: Engine;
  json?: boolean;
}

const ANSWER_STATUS: Record<Verdict['kind'], number> = { pass: 0, fail: 1, damaged: 1, busy: 2, error: 2 };

function readAnswer(file: string): string {
  try {
    return cleanText(readFileSync(file));
  } catch (error) {
    throw new Problem(`Cannot read the answer ${file} (${messageOf(error)}).`);
  }
}

function testAnswer([name, ...others]: string[], file: string, options: TestOptions): Promise<number> {
  if (!name || others.length || !options.step) throw new Problem('--answer needs one lesson and --step.');
  const bundle = underEngine(loadBundle(findLesson(name, options.lessons)), options.engine);
  const step = stepOf(bundle.lesson, options.step);
  const script = scriptUnder(options.engine, readAnswer(file));
  return withLab(options, (lab) =>
    lab.throwaways.use(async (sandbox) => {
      progress(`Bringing ${bundle.slug} to the start of ${step.id}`);
      const site = await solveUpTo(lab, sandbox, bundle, step.id);
      progress(`Running ${file}, then the checks`);
      const { verdict, transcript } = await judgeAnswer(lab, site, step, script);
      if (!options.json && transcript) progress(indented(transcript));
      console.log(
        options.json
          ? JSON.stringify({ lesson: bundle.slug, step: step.id, verdict, transcript }, null, 2)
          : describeVerdict(verdict),
      );
      return ANSWER_STATUS[verdict.kind];
    }, bundle.lesson.sandbox.image),
  );
}

function columnWidths({ lesson: { steps } }: Bundle): { step: number; answer: number } {
  const answers = steps.flatMap(({ solution, accepts, rejects }) => [
    solution,
    ...accepts,
    ...rejects.map(({ answer }) => answer),
  ]);
  return {
    step: Math.max(...steps.map(({ id }) => id.length)),
    answer: Math.max(...answers.map(({ length }) => length)),
  };
}

export function test(names: string[], options: TestOptions): Promise<number> {
  if (options.answer !== undefined) return testAnswer(names, options.answer, options);
  const bundles = findLessons(names, options.lessons).map((folder) =>
    underEngine(loadBundle(folder), options.engine),
  );
  for (const { lesson } of bundles) if (options.step) stepOf(lesson, options.step);
  const print = options.json ? progress : console.log;
  return withLab(options, async (lab) => {
    const reports: LessonReport[] = [];
    for (const bundle of bundles) {
      print(bundle.slug);
      if (!(await lab.prepared.isReady(bundle))) progress('  Running its setup');
      const widths = columnWidths(bundle);
      const report = await proveLesson(lab, bundle, {
        ...options,
        onCase: (tried) => print(caseRow(tried, widths)),
      });
      print(lessonSummary(report));
      reports.push(report);
    }
    if (options.json) console.log(JSON.stringify(reports, null, 2));
    return reports.every(({ proved }) => proved) ? 0 : 1;
  });
}
