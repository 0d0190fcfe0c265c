/** A module's code as the generators see it, and the edits that they make of it. */
import { posix } from 'node:path';
import type { Node } from 'web-tree-sitter';
import { childrenOf, headerOf, parseHcl, partsOf, topLevelOf } from '../../core/hcl/parser';
import type { Edit, Mutant } from '../../core/mutants/messages';

export interface File {
  /** Relative to the project folder. */
  path: string;
  text: string;
  tree: Node;
}

export interface Block {
  file: File;
  node: Node;
  type: string;
  labels: string[];
  /** As the code refers to it: `aws_vpc.main`, `module.network`. */
  address: string;
}

export interface Module {
  dir: string;
  isRoot: boolean;
  files: File[];
  /** The variable files that Terraform loads by itself. */
  variableFiles: File[];
  blocks: Block[];
}

export type Draft = Omit<Mutant, 'roots'>;

/** Arguments and blocks that are Terraform's own, and no value of a resource. */
export const META =
  /^(count|for_each|depends_on|providers?|lifecycle|provisioner|connection|timeouts|iterator)$/;

export function nameOf(node: Node): string {
  return headerOf(node)[0] ?? '';
}

export function partOf(node: Node | undefined, name: string): Node | undefined {
  return node && partsOf(node).find((part) => nameOf(part) === name);
}

export function valueOf(attribute: Node | undefined): Node | undefined {
  return childrenOf(attribute, 'expression')[0];
}

export function moduleOf(dir: string, isRoot: boolean, texts: Record<string, string>): Module {
  const parsed = Object.entries(texts).map(([path, text]) => ({ path, text, tree: parseHcl(text) }));
  const files = parsed.filter(({ path }) => !path.endsWith('.tfvars'));
  const blocks = files.flatMap((file) =>
    topLevelOf(file.tree).map(({ node, type, labels }): Block => {
      const address = (type === 'resource' ? labels : [type, ...labels]).join('.');
      return { file, node, type, labels, address };
    }),
  );
  return { dir, isRoot, files, variableFiles: parsed.filter((file) => !files.includes(file)), blocks };
}

export function blocksOf({ blocks }: Module, ...types: string[]): Block[] {
  return blocks.filter(({ type }) => types.includes(type));
}

export function isRepeated({ node }: Block): boolean {
  return Boolean(partOf(node, 'count') ?? partOf(node, 'for_each'));
}

export interface Reference {
  /** Up to the name of what it refers to, without any attribute or key. */
  address: string;
  start: number;
  end: number;
}

export function referencesIn({ file, node }: Block): Reference[] {
  return node.descendantsOfType('variable_expr').flatMap(({ startIndex: start, endIndex }) => {
    if (file.text[endIndex] !== '.') return [];
    const address = /^(data\.)?[\w-]+\.[\w-]+/.exec(file.text.slice(start, start + 500))?.[0];
    return address ? [{ address, start, end: start + address.length }] : [];
  });
}

export function replace({ path }: File, node: Node, text: string): Edit {
  return { path, start: node.startIndex, end: node.endIndex, text };
}

/** With the comma after it, and its line if it has that to itself. */
export function remove({ path, text }: File, { startIndex, endIndex }: Node): Edit {
  const lineStart = text.lastIndexOf('\n', startIndex - 1) + 1;
  const [rest = '', newline] = /^[ \t]*,?[ \t]*(\n)?/.exec(text.slice(endIndex)) ?? [];
  const alone = newline && !text.slice(lineStart, startIndex).trim();
  const end = endIndex + rest.length - (newline && !alone ? 1 : 0);
  return { path, start: alone ? lineStart : startIndex, end, text: '' };
}

/** Adds lines at the end of a block's body. */
export function insert({ path, text }: File, block: Node, lines: string): Edit[] {
  const margin = ' '.repeat(block.startPosition.column);
  const added = `\n${lines.replaceAll(/^/gm, `${margin}  `)}\n${margin}`;
  const end = block.endIndex - 1;
  const edit = { path, start: text.slice(0, end).trimEnd().length, end, text: added };
  // A block on one line holds only one argument.
  const first = block.startPosition.row === block.endPosition.row ? partsOf(block)[0] : undefined;
  return first ? [{ path, start: first.startIndex, end: first.startIndex, text: '\n' }, edit] : [edit];
}

export function append({ path, text }: File, added: string): Edit {
  return { path, start: text.length, end: text.length, text: `\n${added}\n` };
}

export function create({ dir }: Module, name: string, text: string): Edit {
  return { path: posix.join(dir, name), start: 0, end: 0, text };
}
