/** Verdicts and proofs as text for an author's terminal. */
import { missedIds } from '../core/judge/results';
import type { CheckResult, Verdict } from '../core/verdict';
import type { CaseReport, LessonReport } from '../lab/proof/prove';

/** Text from a sandbox must not steer the author's terminal. */
export function indented(text: string, by = 2): string {
  return text
    .replaceAll(/[^\P{Cc}\n\t]/gu, '')
    .trimEnd()
    .replaceAll(/^(?=.)/gm, ' '.repeat(by));
}

function labelled(label: string, value: string | undefined): string | undefined {
  const width = 10;
  return value && `${label}:`.padEnd(width) + value.replaceAll('\n', `\n${' '.repeat(width)}`);
}

function describeChecks(results: CheckResult[], shown: Set<string>): string[] {
  return results.flatMap(({ status, id, message, expected, actual, diagnostic, parts = [] }) => {
    const details = [message, labelled('expected', expected), labelled('actual', actual)];
    if (diagnostic && !shown.has(diagnostic)) details.push(diagnostic);
    shown.add(diagnostic ?? '');
    const lines = [
      ...details.filter((detail): detail is string => Boolean(detail)),
      ...describeChecks(parts, shown),
    ];
    return [`${status.padEnd(8)}${id}`, ...lines.map((line) => indented(line, 8))];
  });
}

export function describeVerdict({ kind, notice, guards, checks }: Verdict): string {
  const details = [...(notice ? [notice] : []), ...describeChecks([...guards, ...checks], new Set())];
  return [kind, ...details.map((line) => indented(line))].join('\n');
}

export function caseRow(
  { step, role, answer = '', verdict, fault }: CaseReport,
  widths: { step: number; answer: number },
): string {
  const missed = missedIds(verdict).join(', ');
  const cells = [
    fault ? 'FAIL' : 'ok  ',
    step.padEnd(widths.step),
    role.padEnd(9),
    answer.padEnd(widths.answer),
    verdict.kind,
  ];
  return `  ${cells.join('  ')}${missed && ` (${missed})`}`;
}

export function lessonSummary({ lesson, proved, cases, skipped, neverMissed }: LessonReport): string {
  const faulty = cases.filter(({ fault }) => fault);
  return [
    ...faulty.flatMap(({ step, answer, fault, verdict, transcript }) => [
      `\n${step}, ${answer ?? 'untouched'}: ${fault}.`,
      indented(`Verdict: ${describeVerdict(verdict)}`),
      ...(transcript ? ['  Transcript:', indented(transcript, 4)] : []),
    ]),
    ...(skipped.length ? [`\nNot reached, since a solution did not pass: ${skipped.join(', ')}`] : []),
    ...(neverMissed.length
      ? [`\nNote: no answer makes these miss, so add one to rejects: ${neverMissed.join(', ')}`]
      : []),
    `${lesson}: ${proved ? `proved by ${cases.length} cases` : `not proved: ${faulty.length} of ${cases.length} cases went wrong`}\n`,
  ].join('\n');
}
