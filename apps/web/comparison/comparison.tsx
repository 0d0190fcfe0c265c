import { Cloud, Database, FileCode, Hourglass, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { Note } from '../ui/note';
import { useWords } from '../words/use-words';
import type { ToolProps } from '../attempt/context';
import styles from './comparison.module.css';
import { NoPlan } from './no-plan';
import { ResourceRow } from './resource-row';
import { type Comparing, useComparison } from './use-comparison';
import { Retry } from '../ui/retry';

const COLUMNS = [
  ['code', FileCode],
  ['state', Database],
  ['cloud', Cloud],
] as const;

function Status({ comparison, loading }: Comparing): ReactNode {
  const words = useWords().comparison;
  if (comparison?.busy)
    return (
      <>
        <Hourglass />
        {comparison.root === undefined ? words.busyFirst : words.busy}
      </>
    );
  if (loading)
    return (
      <>
        <LoaderCircle className="spin" />
        {words.loading}
      </>
    );
  if (!comparison?.planned) return null;
  const differing = comparison.rows.filter(({ findings }) => findings.length).length;
  return differing
    ? words.differing({ count: differing, total: comparison.rows.length })
    : comparison.rows.length > 0 && words.allAgree;
}

function RootChoice({ roots, root, chooseRoot }: Comparing): ReactNode {
  const words = useWords().comparison;
  if (roots.length < 2) return null;
  return (
    <select
      className={styles.roots}
      aria-label={words.root}
      value={root ?? roots[0]}
      onChange={({ target }) => chooseRoot(target.value === roots[0] ? undefined : target.value)}
    >
      {roots.map((folder) => (
        <option key={folder} value={folder}>
          {folder === '.' ? 'tf-garden/' : `${folder}/`}
        </option>
      ))}
    </select>
  );
}

export default function Comparison({ live }: ToolProps): ReactNode {
  const words = useWords().comparison;
  const comparing = useComparison(live);
  const { comparison, failure, retry } = comparing;
  const answered = comparison?.root === undefined ? undefined : comparison;
  return (
    <div className={styles.comparison}>
      <div className={styles.head}>
        <div className={styles.corner}>
          <RootChoice {...comparing} />
          <p role="status">
            <Status {...comparing} />
          </p>
        </div>
        {COLUMNS.map(([column, Icon]) => (
          <p key={column} className={styles.column}>
            <strong>
              <Icon />
              {words.columns[column]}
            </strong>
            <span>{words.meanings[column]}</span>
          </p>
        ))}
      </div>
      {failure && (
        <Note tone="harm" role="alert" className={styles.note} action={<Retry onClick={retry} />}>
          {failure}
        </Note>
      )}
      {answered && !answered.planned && <NoPlan diagnostics={answered.diagnostics} />}
      <ul>
        {answered?.rows.map((row, at) => (
          <ResourceRow
            key={`${answered.root} ${row.address} ${row.deposed}`}
            row={row}
            prominent={at === 0 && answered.planned && row.findings.length > 0}
          />
        ))}
      </ul>
      {answered?.planned && answered.rows.length === 0 && <p className={styles.aside}>{words.empty}</p>}
      {answered && answered.rowsLeftOut > 0 && (
        <p className={styles.aside}>{words.rowsLeftOut({ count: answered.rowsLeftOut })}</p>
      )}
      <p className={styles.aside}>{words.model}</p>
    </div>
  );
}
