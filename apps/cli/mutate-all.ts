/** Judges the mutants of lessons side by side, and tells the author how each went. */
import pLimit from 'p-limit';
import type { Bundle } from '../core/lesson/bundle';
import { messageOf } from '../core/problem';
import type { Lab } from '../lab/lab';
import { isWrong } from '../lab/proof/mutants/outcome';
import { type LessonMutants, tryMutants } from '../lab/proof/mutants/try-mutants';
import { DEFAULT_JOBS } from '../lab/proof/prove';
import { lessonMutants, mutantsSummary } from './mutant-report';
import { progress } from './with-lab';

export interface MutateAllOptions {
  seed: string;
  maxMutants: number;
  step?: string;
  jobs?: number;
  json?: boolean;
}

export async function mutateAll(
  lab: Lab,
  bundles: Bundle[],
  options: MutateAllOptions,
  signal?: AbortSignal,
): Promise<number> {
  const startedAt = performance.now();
  const { seed, step, maxMutants: most, jobs = DEFAULT_JOBS } = options;
  const print = options.json ? progress : console.log;
  // A sandbox is dear to start and cheap to reset, so a lesson gets more than one only if there are jobs to spare.
  const sandboxes = Math.max(1, Math.floor(jobs / bundles.length));
  const reports = await pLimit(jobs).map(bundles, async (bundle) => {
    progress(`Judging the mutants of ${bundle.slug}`);
    const report = await tryMutants(lab, bundle, { seed, step, most, sandboxes }).catch(
      (cause: unknown): LessonMutants => ({
        lesson: bundle.slug,
        seed,
        mutants: [],
        error: messageOf(cause),
      }),
    );
    // After Ctrl-C, every mutant that was waiting has ended in an error.
    signal?.throwIfAborted();
    print(lessonMutants(report));
    return report;
  });

  print(mutantsSummary(reports, seed, (performance.now() - startedAt) / 1000));
  if (options.json) console.log(JSON.stringify(reports, null, 2));
  const mutants = reports.flatMap((report) => report.mutants);
  if (mutants.some(isWrong)) return 1;
  return reports.some(({ error }) => error !== undefined) || mutants.some(({ fate }) => fate === 'error')
    ? 2
    : 0;
}
