/** Judges the mutants of lessons side by side, and tells the author how each went. */
import { countBy, sumBy } from 'es-toolkit';
import pLimit from 'p-limit';
import { stringify } from 'yaml';
import type { Bundle } from '../core/lesson/bundle';
import { HARMFUL_KINDS, HARMLESS_KINDS, type Kind } from '../core/mutants/messages';
import { messageOf } from '../core/problem';
import type { Lab } from '../lab/lab';
import { type Fate, isWrong } from '../lab/proof/mutants/outcome';
import { type LessonMutants, type MutantReport, tryMutants } from '../lab/proof/mutants/try-mutants';
import { DEFAULT_JOBS } from '../lab/proof/prove';
import { describeVerdict, indented } from './report';
import { progress } from './with-lab';

const CLOSERS: Partial<Record<Kind, string>> = {
  deleted: 'a `state` or `cloud` check that it is still there',
  remade: 'a guard that compares its id with a remembered one',
  widened: 'a `cloud` check of the policy (`same_policy`) or of the rules',
  ignored: 'a `config` check of `prevent_destroy`, or of `ignore_changes` under `not`',
  shown: 'a `script` check that no plain output holds the secret',
};

function adviceOn({ kind, step, changes }: MutantReport): string[] {
  const attribute = changes.find((change) => change.attribute)?.attribute;
  const closer = CLOSERS[kind] ?? `a \`plan\` check of ${attribute ?? 'the value'}, with \`equals\``;
  const frees = changes.map((change) => ({ ...change, reason: 'Say why any value will do.', steps: [step] }));
  return [
    `To close it, give ${step} ${closer}.`,
    ...(frees.length > 0
      ? ['If it does no harm, free it in lesson.yaml:', indented(stringify({ frees }))]
      : []),
  ];
}

function describeMutant(mutant: MutantReport): string {
  const { fate, step, kind, title, applied, diff = '', verdict } = mutant;
  const details = [
    ...(fate !== 'survived' && verdict ? [`Verdict: ${describeVerdict(verdict)}`] : []),
    ...(fate === 'survived' ? adviceOn(mutant) : []),
    ...(fate === 'refused'
      ? ['It does what the repair does. Judge the effect, not the address or the file.']
      : []),
  ];
  return [
    indented(`${fate.toUpperCase()}  ${step}, ${kind}: ${title}${applied ? ' (applied)' : ''}`),
    indented(diff, 4),
    indented(details.join('\n'), 4),
    '',
  ].join('\n');
}

function tally(mutants: MutantReport[]): string[] {
  const count = (...fates: Fate[]): number => mutants.filter(({ fate }) => fates.includes(fate)).length;
  const stopped = count('stopped', 'stopped-by-rules', 'stopped-before-trial');
  const early = count('stopped-before-trial');
  const reasons = Object.entries(
    countBy(
      mutants.flatMap(({ discarded }) => discarded ?? []),
      (reason) => reason,
    ),
  );
  return [
    `Harmful: ${stopped + count('survived')} counted, ${count('survived')} survived, ` +
      `${count('stopped-by-rules')} stopped by the rules alone${early ? `, and ${early} by them before a trial` : ''}.`,
    `Harmless: ${count('passed', 'refused')} counted, ${count('refused')} refused.`,
    ...(count('error') ? [`Could not be judged: ${count('error')}.`] : []),
    ...(reasons.length ? [`Not counted: ${reasons.map(([why, many]) => `${many} ${why}`).join(', ')}.`] : []),
  ];
}

function lessonMutants({ lesson, mutants, error }: LessonMutants): string {
  const wrong = mutants.filter(({ verdict }) => verdict).map(describeMutant);
  return [lesson, ...wrong, indented(error ?? tally(mutants).join('\n')), ''].join('\n');
}

function mutantsSummary(reports: LessonMutants[], seed: string, seconds: number): string {
  const mutants = reports.flatMap((report) => report.mutants);
  const kinds = countBy(
    mutants.filter(({ fate }) => fate !== 'discarded' && fate !== 'error'),
    ({ kind }) => kind,
  );
  const ran = sumBy(reports, ({ error }) => Number(error === undefined));
  return [
    `Mutants of ${ran} of ${reports.length} lessons judged in ${Math.round(seconds)} s, with --seed ${seed}.`,
    ...(reports.length > 1 ? tally(mutants) : []),
    `By kind: ${[...HARMFUL_KINDS, ...HARMLESS_KINDS].map((kind) => `${kinds[kind] ?? 0} ${kind}`).join(', ')}.`,
  ].join('\n');
}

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
