/** A module's files as nested names, alike for both syntaxes: a block's labels nest as they do in JSON. */
import { attempt } from 'es-toolkit';
import type { Node } from 'web-tree-sitter';
import { bodyOf, childrenOf, parseHcl } from '../../../core/hcl/parser';
import type { OFFLINE_FINDINGS } from '../../../core/lesson/schema';

export interface Entry {
  name: string;
  file: string;
  line: number;
  column: number;
  /** Its value, if that is plain text or a reference. */
  text?: string;
  children: Entry[];
}

/** As deep as `terraform.required_providers.aws.source`, and `check.a.data.type.name.provider`. */
const MAX_DEPTH = 6;
const JSON_PREFIX = 'json = (\n';

/** Nothing for a file that does not parse, which a lesson may well intend. */
export function outlineOf(file: string, text: string): Entry[] | undefined {
  const isJson = file.endsWith('.json');
  const source = isJson ? `${JSON_PREFIX}${text}\n)` : text;
  // JSON is an HCL expression, once its escapes and templates are masked. The grammar also lacks `1e3`.
  const masked = isJson ? /\\.|[$%]|(?<=\d)e[+-]?(?=\d)/gi : /(?<=\d)e[+-]?(?=\d)/gi;
  const root = parseHcl(source.replaceAll(masked, (sign) => '0'.repeat(sign.length)));

  const textOf = (node: Node): string | undefined => {
    const written = source.slice(node.startIndex, node.endIndex);
    if (/^[\p{L}_][\p{L}\p{N}_.-]*$/u.test(written)) return written;
    if (!written.startsWith('"') || /[$%]\{/.test(written)) return undefined;
    return attempt(() => JSON.parse(written) as string)[1] ?? undefined;
  };
  const entry = (key: Node, children: Entry[], value?: Node): Entry => ({
    name: textOf(key) ?? '',
    file,
    line: key.startPosition.row + (isJson ? 0 : 1),
    column: key.startPosition.column + 1,
    text: value && textOf(value),
    children,
  });
  const inside = (node: Node | undefined, depth: number, lists = 0): Entry[] => {
    if (!node || depth + lists > 2 * MAX_DEPTH || depth === MAX_DEPTH) return [];
    const [collection] = childrenOf(childrenOf(node, 'collection_value')[0], 'object', 'tuple');
    // JSON lets a list of objects stand wherever one object can.
    if (collection?.type === 'tuple')
      return childrenOf(collection, 'expression').flatMap((item) => inside(item, depth, lists + 1));
    return childrenOf(collection ?? bodyOf(node), 'block', 'attribute', 'object_elem').flatMap((child) => {
      const [key, ...rest] = childrenOf(child, 'identifier', 'string_lit', 'expression');
      if (!key || textOf(key) === '//') return [];
      if (child.type !== 'block') return entry(key, inside(rest[0], depth + 1, lists), rest[0]);
      const body = inside(child, Math.min(depth + 1 + rest.length, MAX_DEPTH));
      return [key, ...rest].reduceRight((children, label) => [entry(label, children)], body);
    });
  };

  try {
    if (root.hasError) return undefined;
    if (!isJson) return inside(root, 0);
    const [wrapper] = childrenOf(childrenOf(bodyOf(root), 'attribute')[0], 'expression');
    return inside(childrenOf(wrapper, 'expression')[0], 0);
  } finally {
    root.tree.delete();
  }
}

/** The entries at a path of names, in which `*` is any name. */
export function find(entries: Entry[], name: string, ...rest: string[]): Entry[] {
  const found = entries.filter((entry) => name === '*' || entry.name === name);
  const [next, ...later] = rest;
  return next === undefined ? found : found.flatMap(({ children }) => find(children, next, ...later));
}

/** One folder's configuration. */
export interface Module {
  ordinary: Entry[];
  overrides: Entry[];
  /** False if a file did not parse, and so may declare anything. */
  isWhole: boolean;
}

/** Something that cannot work in a sandbox. */
export interface Obstacle {
  kind: (typeof OFFLINE_FINDINGS)[number];
  at: Entry;
  message: string;
  /** Without it, a warning. */
  severity?: 'error';
}

/** What `pick` finds, less what an override file replaces. */
export function inEffect<Found>(
  { ordinary, overrides }: Module,
  pick: (entries: Entry[]) => Found[],
  identity: (found: Found) => string = () => '',
): Found[] {
  const replacing = pick(overrides);
  const replaced = new Set(replacing.map(identity));
  return [...pick(ordinary).filter((found) => !replaced.has(identity(found))), ...replacing];
}
