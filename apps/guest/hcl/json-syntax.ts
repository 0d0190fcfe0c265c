import { parseHcl } from '../../core/hcl/parser';
import type { Argument } from '../../core/evidence/observer';
import type { Json } from '../../core/json';
import { argumentOf, type Block, orEmpty } from './native-syntax';

const LABELS: Record<string, number> = {
  resource: 2,
  data: 2,
  ephemeral: 2,
  module: 1,
  variable: 1,
  output: 1,
  locals: 0,
  moved: 0,
  import: 0,
  removed: 0,
};
/** Where a string is an expression rather than a template. */
const BARE = /^(depends_on|lifecycle\.(ignore_changes|replace_triggered_by)|.*\.iterator)$/;
/** A dynamic block stands for the blocks that it makes. */
const DYNAMIC = /(?<=^|\.)dynamic\.([^.]+)(\.content\b)?/g;
/** The backend's type is a label, and no part of the path. */
const BACKEND = /^(backend)\.[^.]+/;

/** JSON lets a list of objects stand wherever one object can. `//` is a comment. */
function entriesOf(value: Json): [string, Json][] {
  if (Array.isArray(value)) return value.flatMap(entriesOf);
  return value && typeof value === 'object' ? Object.entries(value).filter(([key]) => key !== '//') : [];
}

function argumentsOf(path: string, value: Json, bare: boolean): Argument[] {
  if (Array.isArray(value)) return value.flatMap((item) => argumentsOf(path, item, bare));
  if (value && typeof value === 'object') {
    return entriesOf(value).flatMap(([key, inner]) => {
      const inside = path ? `${path}.${key}` : key;
      return orEmpty(inside, argumentsOf(inside, inner, bare));
    });
  }
  const source =
    typeof value !== 'string' || bare || BARE.test(path)
      ? String(value)
      : `<<END_OF_TEMPLATE\n${value}\nEND_OF_TEMPLATE`;
  const [expression] = parseHcl(`value = ${source}`).descendantsOfType('expression');
  return [
    { ...(expression ? argumentOf(path, expression) : { path, references: [] }), items: [String(value)] },
  ];
}

function blocksOf(type: string, labels: string[], value: Json): Block[] {
  if (labels.length < (LABELS[type] ?? 0)) {
    return entriesOf(value).flatMap(([label, inner]) => blocksOf(type, [...labels, label], inner));
  }
  const bodies = Array.isArray(value) ? value : [value];
  return bodies.map((body) => ({
    type,
    labels,
    arguments: argumentsOf('', body, ['moved', 'import', 'removed'].includes(type)).map((argument) => ({
      ...argument,
      path:
        type === 'terraform' ? argument.path.replace(BACKEND, '$1') : argument.path.replaceAll(DYNAMIC, '$1'),
    })),
  }));
}

export function jsonBlocks(text: string): Block[] {
  return entriesOf(JSON.parse(text) as Json).flatMap(([type, value]) => blocksOf(type, [], value));
}
