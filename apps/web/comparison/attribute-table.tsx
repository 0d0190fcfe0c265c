import { EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Attribute, Cell, Row } from '../../core/workbench/comparison';
import { useWords } from '../words/use-words';
import styles from './rows.module.css';
import { Sign } from './sign';
import { visibleParts } from './visible';
import { Address } from '../ui/line-breaks';

function Marked({ text }: { text: string }): ReactNode {
  const { characters } = useWords().comparison;
  if (!text)
    return (
      <mark className={styles.gap} role="img" aria-label={characters.nothing} title={characters.nothing} />
    );
  return (
    <mark>
      {visibleParts(text).map(({ shown, name, breaks }, at) => {
        const label = name && (name === 'other' ? `${characters.other} ${shown}` : characters[name]);
        return label ? (
          <span key={at} className={styles.unseen} role="img" aria-label={label} title={label}>
            {shown}
            {breaks && <br />}
          </span>
        ) : (
          shown
        );
      })}
    </mark>
  );
}

function CellValue({ cell }: { cell: Cell }): ReactNode {
  const words = useWords().comparison;
  if (cell.kind === 'characters')
    return (
      <samp>
        {cell.pieces.map(({ text, differs }, at) => (differs ? <Marked key={at} text={text} /> : text))}
      </samp>
    );
  if ('text' in cell) return <samp>{cell.kind === 'string' ? `"${cell.text}"` : cell.text}</samp>;
  return (
    <span className={styles.remark}>
      {cell.kind === 'sensitive' && <EyeOff />}
      {words.cells[cell.kind]}
    </span>
  );
}

function AttributeRow({ attribute, row }: { attribute: Attribute; row: Row }): ReactNode {
  const words = useWords().comparison;
  const { path, code, state, cloud, codeDiffers, cloudDiffers } = attribute;
  // Where the whole object is missing from one side, the row above has said so once.
  const compared = (side: 'code' | 'cloud'): boolean =>
    row.action !== undefined && row[side] === 'present' && row.state !== 'absent';
  const value = (side: 'code' | 'state' | 'cloud'): ReactNode =>
    row[side] === 'present' || row[side] === 'tainted' ? (
      <CellValue cell={attribute[side]} />
    ) : (
      <span className={styles.remark}>—</span>
    );
  return (
    <tr>
      <th scope="row">
        <samp>
          <Address text={path} />
        </samp>
        {attribute.forcesReplacement && <em data-tone="harm">{words.forces}</em>}
        {[code, state, cloud].some(({ kind }) => kind === 'characters') && (
          <em data-tone="caution">{words.spelling}</em>
        )}
      </th>
      <td data-column="code">{value('code')}</td>
      <td data-column="state">
        {value('state')}
        {compared('code') && code.kind !== 'unknown' && <Sign differs={codeDiffers} from="code" />}
      </td>
      <td data-column="cloud">
        {value('cloud')}
        {compared('cloud') && <Sign differs={cloudDiffers} from="state" />}
      </td>
    </tr>
  );
}

/** Its columns line up under the view's own headings, which stay in sight. */
export function AttributeTable({ row }: { row: Row }): ReactNode {
  const words = useWords().comparison;
  const headings = [words.attribute, words.columns.code, words.columns.state, words.columns.cloud];
  return (
    <table className={styles.attributes} aria-label={row.address}>
      <thead>
        <tr>
          {headings.map((heading) => (
            <th key={heading} scope="col">
              <span className="visually-hidden">{heading}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {row.attributes.map((attribute, at) => (
          <AttributeRow key={at} attribute={attribute} row={row} />
        ))}
      </tbody>
    </table>
  );
}
