import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Finding, Row } from '../../core/workbench/comparison';
import { useWords } from '../words/use-words';
import { AttributeTable } from './attribute-table';
import { explanationOf } from './explanation';
import { SourceLink } from './source-link';
import styles from './rows.module.css';
import { Sign } from './sign';
import { Address } from '../ui/line-breaks';

const DESTRUCTIVE: Finding[] = ['tainted', 'replace', 'gone', 'removed', 'deposed'];
const CHANGING: Finding[] = ['drifted', 'update'];

function toneOf(finding: Finding): string {
  return DESTRUCTIVE.includes(finding) ? 'harm' : CHANGING.includes(finding) ? 'caution' : 'neutral';
}

/** A prominent row is open until the learner says otherwise. */
export function ResourceRow({ row, prominent }: { row: Row; prominent: boolean }): ReactNode {
  const words = useWords().comparison;
  const sentences = explanationOf(row, useWords().explanation);
  const [chosen, choose] = useState<boolean>();
  const open = chosen ?? prominent;
  const planned = row.action !== undefined;
  // The values may all agree, but the mark is in the state alone.
  const marked = row.state === 'tainted';
  const column = (name: 'code' | 'state' | 'cloud', text: string, sign?: ReactNode): ReactNode => (
    <span className={styles.standing} data-standing={row[name]}>
      <span className="visually-hidden">{words.columns[name]}: </span>
      {text}
      {sign}
    </span>
  );
  return (
    <li className={styles.row} data-address={row.address}>
      <button type="button" className={styles.summary} aria-expanded={open} onClick={() => choose(!open)}>
        <span className={styles.name}>
          <ChevronRight />
          <span className={styles.address}>
            <Address text={row.address} />
          </span>
          <span className={styles.findings}>
            {row.findings.map((finding) => (
              <span key={finding} data-tone={toneOf(finding)}>
                {words.findings[finding]}
              </span>
            ))}
          </span>
        </span>
        {column('code', words.code[row.code])}
        {column(
          'state',
          words.state[row.state],
          (planned || row.codeDiffers) && <Sign differs={row.codeDiffers || marked} from="code" />,
        )}
        {column(
          'cloud',
          row.findings.includes('drifted') ? words.cloud.changed : words.cloud[row.cloud],
          (row.cloud === 'present' || row.cloud === 'absent') && (
            <Sign differs={row.cloudDiffers || marked} from="state" />
          ),
        )}
      </button>
      {open && (
        <div className={styles.details}>
          <p className={styles.explanation}>
            {sentences} {row.block && <SourceLink {...row.block} />}
          </p>
          {row.attributes.length > 0 && <AttributeTable row={row} />}
          {row.attributesLeftOut > 0 && (
            <p className={styles.explanation}>{words.attributesLeftOut({ count: row.attributesLeftOut })}</p>
          )}
        </div>
      )}
    </li>
  );
}
