/** What the rows of a comparison share, with or without a plan. */
import { sortBy } from 'es-toolkit';
import { clip } from '../evidence/outcome';
import { FINDINGS, type Inspection, LIMITS, type Row } from './comparison';

export interface CodeBlock {
  place: NonNullable<Row['block']>;
  /** The source text of each argument. */
  arguments: Record<string, string>;
}

/** The blocks of a root module and of those that it calls, by address without instance keys. */
export interface Code {
  resources: Map<string, CodeBlock>;
  /** The `removed` blocks, by their `from`. */
  removed: Map<string, CodeBlock>;
  /** Everything was read, so a resource that was not found is not there. */
  complete: boolean;
  /** There are `moved`, `import` or `removed` blocks, whose effect only a plan can tell. */
  rearranges: boolean;
}

const MAX_REPLY_CHARACTERS = 500_000;

/** These providers have nothing to read back: the state is all there is of the object. */
export function livesInStateAlone(type: string): boolean {
  return /^(random|null|time|tls|terraform)_/.test(type);
}

/** The rows that disagree first, and no more of anything than a page can use. */
export function arranged(all: Row[]): Pick<Inspection, 'rows' | 'rowsLeftOut'> {
  const gravity = ({ findings: [first] }: Row): number => (first ? FINDINGS.indexOf(first) : FINDINGS.length);
  const byAddress = all.toSorted((one, other) =>
    one.address.localeCompare(other.address, 'en', { numeric: true }),
  );
  let room = MAX_REPLY_CHARACTERS;
  const rows = sortBy(byAddress, [gravity])
    .slice(0, LIMITS.rows)
    .map((row) => {
      const attributes = row.attributes
        .slice(0, LIMITS.attributes)
        .filter((attribute) => (room -= JSON.stringify(attribute).length) > 0);
      return {
        ...row,
        address: clip(row.address, LIMITS.name),
        movedFrom: row.movedFrom && clip(row.movedFrom, LIMITS.name),
        replacedBy: row.replacedBy.slice(0, LIMITS.attributes),
        attributes,
        attributesLeftOut: row.attributes.length - attributes.length,
      };
    });
  return { rows, rowsLeftOut: all.length - rows.length };
}
