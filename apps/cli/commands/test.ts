import { readFileSync } from 'node:fs';
import { type Bundle, stepOf } from '../../core/lesson/bundle';
import type { Engine } from '../../core/lesson/schema';
import { messageOf, Problem } from '../../core/problem';
import type { Verdict } from '../../core/verdict';
import { type StackName } from '../../core/stacks/stacks';
import { onStack } from '../../lab/proof/stack';
import { cleanText } from '../../lab/lessons/lesson-folder';
import { findLesson, findLessons, loadBundle } from '../../lab/lessons/load';
import { judgeAnswer } from '../../lab/proof/answer';
import { scriptUnder, underEngine } from '../../lab/proof/engine';
import { solveUpTo } from '../../lab/proof/solve';
import { mutateAll, type MutateAllOptions } from '../mutate-all';
import { playable } from '../playable';
import { proveAll, type ProveAllOptions } from '../prove-all';
import { describeVerdict, indented } from '../report';
import { progress, withLab } from '../with-lab';

interface TestOptions extends ProveAllOptions, MutateAllOptions {
  mutants?: boolean;
  answer?: string;
  engine?: Engine;
  stack?: StackName;
}

const ANSWER_STATUS: Record<Verdict['kind'], number> = { pass: 0, fail: 1, damaged: 1, busy: 2, error: 2 };

function readAnswer(file: string): string {
  try {
    return cleanText(readFileSync(file));
  } catch (error) {
    throw new Problem(`Cannot read the answer ${file} (${messageOf(error)}).`);
  }
}

function toTest(folder: string, { engine, stack }: TestOptions): Bundle {
  return underEngine(onStack(loadBundle(folder), stack), engine);
}

function testAnswer([name, ...others]: string[], file: string, options: TestOptions): Promise<number> {
  if (!name || others.length || !options.step) throw new Problem('--answer needs one lesson and --step.');
  const folder = findLesson(name, options.lessons);
  const bundle = toTest(folder, options);
  const step = stepOf(bundle.lesson, options.step);
  const script = scriptUnder(options.engine, readAnswer(file));
  return withLab(options, async (lab) => {
    await playable(lab.driver, [{ folder, bundle }]);
    return lab.throwaways.use(async (sandbox) => {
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
    }, bundle.lesson.sandbox);
  });
}

export function test(names: string[], options: TestOptions): Promise<number> {
  if (options.answer !== undefined) return testAnswer(names, options.answer, options);
  const lessons = findLessons(names, options.lessons).map((folder) => ({
    folder,
    bundle: toTest(folder, options),
  }));
  for (const { bundle } of lessons) if (options.step) stepOf(bundle.lesson, options.step);
  const print = options.json ? progress : console.log;
  return withLab(options, async (lab, { signal }) => {
    const bundles = await playable(lab.driver, lessons, names.length ? undefined : print);
    return options.mutants ? mutateAll(lab, bundles, options, signal) : proveAll(lab, bundles, options);
  });
}
