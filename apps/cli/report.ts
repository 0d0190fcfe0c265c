/** Verdicts and proofs as text for an author's terminal. */
import { missedIds } from '../core/judge/results';
import type { Lesson } from '../core/lesson/schema';
import { shownVerdict } from '../core/shown';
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

function describeChecks(results: CheckResult<string>[], shown: Set<string>): string[] {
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

export function describeVerdict(verdict: Verdict): string {
  const { kind, notice, guards, checks } = shownVerdict(verdict);
  const details = [...(notice ? [notice] : []), ...describeChecks([...guards, ...checks], new Set())];
  return [kind, ...details.map((line) => indented(line))].join('\n');
}

function columnWidths({ steps }: Lesson): { step: number; answer: number } {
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

export function caseRow({ step, role, answer = '', verdict, fault }: CaseReport, lesson: Lesson): string {
  const widths = columnWidths(lesson);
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

export function lessonSummary(report: LessonReport): string {
  const { lesson, proved, cases, skipped, neverMissed, unchanged } = report;
  if (unchanged) return `${lesson}: unchanged since it was proved by ${cases.length} cases\n`;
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

/** `asked` counts the lessons that could not be run too. */
export function runSummary(reports: LessonReport[], asked: number, seconds: number): string {
  const cases = reports.flatMap((report) => report.cases);
  const count = (role: CaseReport['role']): number => cases.filter((tried) => tried.role === role).length;
  const unproved = reports.filter(({ proved }) => !proved).map(({ lesson }) => lesson);
  const unchanged = reports.filter((report) => report.unchanged).length;
  return [
    `${reports.length - unproved.length} of ${asked} lessons proved in ${Math.round(seconds)} s${unchanged ? ` (${unchanged} unchanged)` : ''}.`,
    `Steps: ${count('solution')}. Other answers: ${count('accept')} to accept, ${count('reject')} to reject.`,
    ...(unproved.length ? [`Not proved: ${unproved.join(', ')}`] : []),
  ].join('\n');
}
