import type { CheckResult } from '../../core/verdict';
import type { AttemptView, StepView } from '../../core/views';

export interface GoalRow extends Omit<CheckResult<string>, 'status' | 'parts'> {
  /** `open`: not judged, or not worth a remark yet. */
  status: CheckResult['status'] | 'open';
  /** A row above already shows this one's diagnostic. */
  sameDiagnostic?: boolean;
  parts?: GoalRow[];
}

/** What the checklist shows: the step's goals, with as much of the verdict as is helpful. */
export function goalRows(goals: StepView['goals'], verdict: AttemptView['verdict']): GoalRow[] {
  if (!verdict?.checks.length) return goals.map((goal) => ({ ...goal, status: 'open' }));
  if (verdict.quiet) {
    return verdict.checks.map(({ id, goal, status }) => ({
      id,
      goal,
      status: status === 'holds' ? 'holds' : 'open',
    }));
  }

  const shown = new Set<string>();
  function row({ diagnostic, parts, ...result }: CheckResult<string>): GoalRow {
    const sameDiagnostic = diagnostic !== undefined && shown.has(diagnostic);
    if (diagnostic) shown.add(diagnostic);
    return { ...result, ...(sameDiagnostic ? { sameDiagnostic } : { diagnostic }), parts: parts?.map(row) };
  }

  // A guard that cannot be judged deserves a row only when nothing else explains the missing pass.
  const explained = verdict.checks.some(({ status }) => status === 'misses' || status === 'blocked');
  const blockedGuards = explained ? [] : verdict.guards.filter(({ status }) => status === 'blocked');
  return [...verdict.checks, ...blockedGuards].map(row);
}

/** Conditions that are joined or negated read as logic, which helps a learner less than the message does. */
export function isCompound({ expected = '', negated }: Pick<GoalRow, 'expected' | 'negated'>): boolean {
  return expected.includes('\n') || negated === true;
}
