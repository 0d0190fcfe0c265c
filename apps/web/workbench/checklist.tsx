import { ArrowUp, Circle, CircleCheck, CircleDashed, CircleMinus, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { InlineMarkdown, Markdown } from '../markdown/markdown';
import { useWords } from '../words/use-words';
import styles from './checklist.module.css';
import { type GoalRow, isCompound } from './goal-rows';

const ICONS = {
  holds: CircleCheck,
  misses: CircleX,
  blocked: CircleMinus,
  waiting: CircleDashed,
  open: Circle,
};
const TONES: Partial<Record<GoalRow['status'], string>> = { holds: 'good', misses: 'caution' };

function Values({ expected, actual, negated }: Pick<GoalRow, 'expected' | 'actual' | 'negated'>): ReactNode {
  const words = useWords().verdict;
  const values = [
    [words.expected, expected],
    [expected === undefined ? words.found : words.actual, actual],
  ].filter(([, value]) => value !== undefined);
  if (values.length === 0) return null;
  const box = (
    <dl className={styles.values}>
      {values.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
  if (!isCompound({ expected, negated })) return box;
  return (
    <details className={styles.seen}>
      <summary>{words.seen}</summary>
      {box}
    </details>
  );
}

/** Why a check or a guard does not hold. */
export function Findings({ row }: { row: GoalRow }): ReactNode {
  const words = useWords().verdict;
  const { message, expected, actual, negated, diagnostic, sameDiagnostic } = row;
  return (
    <div className={styles.findings}>
      {message && <Markdown text={message} />}
      <Values expected={expected} actual={actual} negated={negated} />
      {diagnostic && diagnostic.trim() !== actual && <pre className={styles.diagnostic}>{diagnostic}</pre>}
      {sameDiagnostic && <p className={styles.remark}>{words.sameDiagnostic}</p>}
    </div>
  );
}

interface Props {
  rows: GoalRow[];
  /** The goals that are questions with no reply yet, and the way to one of them. */
  unanswered?: { ids: string[]; onSeek: (id: string) => void };
}

export function Checklist({ rows, unanswered }: Props): ReactNode {
  const words = useWords().verdict;
  return (
    <ul className={styles.list}>
      {rows.map((row) => {
        const Icon = ICONS[row.status];
        return (
          <li key={row.id} data-goal={row.id} data-status={row.status}>
            <Icon data-tone={TONES[row.status]} />
            <div>
              <p className={styles.goal}>
                <InlineMarkdown text={row.goal} />{' '}
                <span className={row.status === 'waiting' ? styles.remark : 'visually-hidden'}>
                  ({words.statuses[row.status]})
                </span>
              </p>
              {unanswered?.ids.includes(row.id) ? (
                <button type="button" className={styles.seek} onClick={() => unanswered.onSeek(row.id)}>
                  {words.toQuestion}
                  <ArrowUp />
                </button>
              ) : (
                <Findings row={row} />
              )}
              {row.parts?.length ? <Checklist rows={row.parts} /> : null}
            </div>
          </li>
        );
      })}
    </ul>
  );
}
