/** Proves lessons side by side, and tells the author how each went. */
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { Bundle } from '../core/lesson/bundle';
import { messageOf, Problem } from '../core/problem';
import { dataDirOf, packageRoot } from '../lab/host/installation';
import type { Lab } from '../lab/lab';
import { digestOfProgram, ProofLedger, type Scope } from '../lab/proof/ledger';
import { DEFAULT_JOBS, type LessonReport, proveLesson } from '../lab/proof/prove';
import { caseRow, lessonSummary, runSummary } from './report';
import { type LabOptions, progress } from './with-lab';

export interface ProveAllOptions extends LabOptions, Scope {
  changed?: boolean;
  jobs?: number;
  json?: boolean;
}

export async function proveAll(lab: Lab, bundles: Bundle[], options: ProveAllOptions): Promise<number> {
  const startedAt = performance.now();
  const { jobs = DEFAULT_JOBS, data } = options;
  const judge = [await digestOfProgram(join(packageRoot, 'dist')), process.env.TFGARDEN_RUNTIME || null];
  const ledger = new ProofLedger(join(dataDirOf(data), 'proofs'), lab.driver, judge);
  const print = options.json ? progress : console.log;
  const limit = pLimit(jobs);
  const failures: string[] = [];

  const prove = async (bundle: Bundle): Promise<LessonReport> => {
    const earlier = options.changed ? await ledger.recall(bundle, options) : undefined;
    if (earlier) {
      print(lessonSummary(earlier));
      return earlier;
    }
    // Lessons that run together are each shown whole, when they end.
    const held: string[] = [];
    const show = bundles.length === 1 ? print : (line: string) => void held.push(line);
    show(bundle.slug);
    if (!(await lab.prepared.isReady(bundle))) progress(`Running the setup of ${bundle.slug}`);
    const report = await proveLesson(lab, bundle, {
      ...options,
      limit,
      onCase: (tried) => show(caseRow(tried, bundle.lesson)),
    }).catch(async (error: unknown) => {
      if (held.length > 0) print(held.join('\n'));
      await ledger.forget(bundle);
      throw error;
    });
    print([...held, lessonSummary(report)].join('\n'));
    await ledger.record(bundle, options, report);
    return report;
  };
  const reports = await pLimit(jobs).map(bundles, (bundle) =>
    prove(bundle).catch((cause: unknown): LessonReport => {
      const error = messageOf(cause);
      failures.push(bundles.length === 1 ? error : `${bundle.slug}: ${error}`);
      return { lesson: bundle.slug, proved: false, cases: [], skipped: [], neverMissed: [], error };
    }),
  );

  const ran = reports.filter(({ error }) => error === undefined);
  if (bundles.length > 1) print(runSummary(ran, bundles.length, (performance.now() - startedAt) / 1000));
  if (options.json && ran.length > 0) console.log(JSON.stringify(reports, null, 2));
  if (failures.length > 0) throw new Problem(failures.join('\n\n'));
  return reports.every(({ proved }) => proved) ? 0 : 1;
}
