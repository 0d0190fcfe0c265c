import { Circle, CircleCheck, CircleDashed, CircleMinus, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { InlineMarkdown, Markdown } from '../markdown/markdown';
import { strings } from '../strings';
import styles from './checklist.module.css';
import type { GoalRow } from './goal-rows';

const words = strings.verdict;
const ICONS = {
  holds: CircleCheck,
  misses: CircleX,
  blocked: CircleMinus,
  waiting: CircleDashed,
  open: Circle,
};

/** Why a check or a guard does not hold. */
export function Findings({ row }: { row: GoalRow }): ReactNode {
  const { message, expected, actual, diagnostic, sameDiagnostic } = row;
  const values = [
    [words.expected, expected],
    [expected === undefined ? words.found : words.actual, actual],
  ].filter(([, value]) => value !== undefined);
  return (
    <div className={styles.findings}>
      {message && <Markdown text={message} />}
      {values.length > 0 && (
        <dl className={styles.values}>
          {values.map(([label, value]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
      {diagnostic && diagnostic.trim() !== actual && <pre className={styles.diagnostic}>{diagnostic}</pre>}
      {sameDiagnostic && <p className={styles.remark}>{words.sameDiagnostic}</p>}
    </div>
  );
}

export function Checklist({ rows }: { rows: GoalRow[] }): ReactNode {
  return (
    <ul className={styles.list}>
      {rows.map((row) => {
        const Icon = ICONS[row.status];
        return (
          <li key={row.id} data-goal={row.id} data-status={row.status}>
            <Icon />
            <div>
              <p className={styles.goal}>
                <InlineMarkdown text={row.goal} />{' '}
                <span className={row.status === 'waiting' ? styles.remark : 'visually-hidden'}>
                  ({words.statuses[row.status]})
                </span>
              </p>
              <Findings row={row} />
              {row.parts?.length ? <Checklist rows={row.parts} /> : null}
            </div>
          </li>
        );
      })}
    </ul>
  );
}
