/** Mutants and their verdicts as text for an author's terminal. */
import { countBy, sumBy } from 'es-toolkit';
import { stringify } from 'yaml';
import { HARMFUL_KINDS, HARMLESS_KINDS, type Kind } from '../core/mutants/messages';
import type { Fate } from '../lab/proof/mutants/outcome';
import type { LessonMutants, MutantReport } from '../lab/proof/mutants/try-mutants';
import { describeVerdict, indented } from './report';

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

export function lessonMutants({ lesson, mutants, error }: LessonMutants): string {
  const wrong = mutants.filter(({ verdict }) => verdict).map(describeMutant);
  return [lesson, ...wrong, indented(error ?? tally(mutants).join('\n')), ''].join('\n');
}

export function mutantsSummary(reports: LessonMutants[], seed: string, seconds: number): string {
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
