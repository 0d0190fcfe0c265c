import { attempt } from 'es-toolkit';
import { isMap, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { parseHcl } from '../../core/hcl/parser';
import { type Block, type Outline, referencesIn, type Setting } from './references';

const LABELS = new Map(
  Object.entries({ resource: 2, data: 2, ephemeral: 2, module: 1, variable: 1, output: 1, provider: 1 }),
);
/** Where a string is an expression rather than a template. */
const BARE = /^(depends_on|provider|to|lifecycle\.replace_triggered_by)$/;

interface Entry {
  key: string;
  value: unknown;
  line: number;
}

/** JSON is YAML, whose parser keeps each value's place and goes on after a slip. */
export function jsonOutline(text: string): Outline {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, uniqueKeys: false, schema: 'json' });
  const lineAt = (offset = 0): number => Math.max(1, lineCounter.linePos(offset).line);

  /** A list of objects may stand wherever one object can. `//` is a comment. */
  function entriesOf(node: unknown): Entry[] {
    if (isSeq(node)) return node.items.flatMap(entriesOf);
    return (isMap(node) ? node.items : []).flatMap(({ key, value }) =>
      isScalar(key) && key.value !== '//'
        ? [{ key: String(key.value), value, line: lineAt(key.range?.[0]) }]
        : [],
    );
  }

  function stringSetting(
    path: string,
    literal: string,
    line: number,
    bare: boolean,
    bound: string[],
  ): Setting {
    if (!bare && !/[$%]\{/.test(literal)) return { path, line, literal, references: [] };
    const tree = parseHcl(`value = ${bare ? literal : `<<END_OF_TEMPLATE\n${literal}\nEND_OF_TEMPLATE`}`);
    return { path, line, references: referencesIn(tree, bound, 0).map(({ names }) => ({ names, line })) };
  }

  function dynamicSettings(type: string, prefix: string, made: Entry, bound: string[]): Setting[] {
    const parts = entriesOf(made.value);
    const renamed = parts.find(({ key }) => key === 'iterator')?.value;
    const inside = [...bound, isScalar(renamed) ? String(renamed.value) : made.key];
    return parts.flatMap((part) =>
      settingsOf(type, `${prefix}${made.key}.`, part, part.key === 'for_each' ? bound : inside),
    );
  }

  function settingsOf(type: string, prefix: string, entry: Entry, bound: string[]): Setting[] {
    const { key, value, line } = entry;
    const path = prefix + key;
    if (isSeq(value) && value.items.length)
      return value.items.flatMap((item) => settingsOf(type, prefix, { ...entry, value: item }, bound));
    if (isScalar(value)) {
      const bare = type !== 'locals' && BARE.test(path) && (path !== 'to' || type === 'import');
      return [stringSetting(path, String(value.value), lineAt(value.range?.[0]), bare, bound)];
    }
    const inner = entriesOf(value);
    if (key === 'dynamic' && type !== 'locals' && type !== 'module')
      return inner.flatMap((made) => dynamicSettings(type, prefix, made, bound));
    const pairs = inner.map((pair): [string, string] => [pair.key, String(pair.value)]);
    return [
      { path, line, references: [], pairs: path === 'providers' ? pairs : undefined },
      ...inner.flatMap((child) => [
        // The key of an object is a template too.
        ...(child.key.includes('${') ? [stringSetting(path, child.key, child.line, false, bound)] : []),
        ...settingsOf(type, `${path}.`, child, bound),
      ]),
    ];
  }

  function blocksOf(type: string, labels: string[], { value, line }: Entry): Block[] {
    if (labels.length < (LABELS.get(type) ?? 0))
      return entriesOf(value).flatMap((inner) => blocksOf(type, [...labels, inner.key], inner));
    return (isSeq(value) ? value.items : [value]).map((body) => ({
      type,
      labels,
      line,
      settings: entriesOf(body).flatMap((entry) => settingsOf(type, '', entry, [])),
    }));
  }

  const blocks = entriesOf(document.contents).flatMap((entry) => blocksOf(entry.key, [], entry));
  const [error] = attempt(() => JSON.parse(text) as unknown);
  return error ? { blocks, brokenAt: lineAt(document.errors[0]?.pos[0]) } : { blocks };
}
