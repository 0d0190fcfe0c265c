/** Finds the places in the code where a value is given. */
import type { Node } from 'web-tree-sitter';
import { childrenOf, collectionOf, headerOf, partsOf } from '../../core/hcl/parser';
import { type Block, type File, META, type Module, nameOf, valueOf } from './code';

export interface Site {
  file: File;
  /** None in a variable file. */
  block?: Block;
  /** The names of the blocks, the argument and the keys that lead to it. */
  path: string[];
  /** The argument, nested block, map entry or list item. */
  holder: Node;
  /** A nested block has none. */
  value?: Node;
}

/** To change these changes nothing that a lesson should mind. */
const REMARKS = /^(description|sid|version|id)$/i;
/** Their arguments are values. Those of other functions are paths, keys and formats. */
const CARRIERS = /^(jsonencode|yamlencode|merge|concat|toset|tolist|tomap|templatefile)$/;

function isValue({ type }: Block, name: string): boolean {
  if (type === 'variable') return name === 'default';
  if (type === 'output') return name === 'value';
  if (type === 'provider') return name === 'default_tags';
  return type !== 'module' || name !== 'source';
}

export function literalOf(value: Node | undefined): Node | undefined {
  return value?.namedChildCount === 1 ? childrenOf(value, 'literal_value')[0]?.namedChildren[0] : undefined;
}

export function keyOf(entry: Node): string {
  return entry.childForFieldName('key')?.text.replaceAll('"', '') ?? '';
}

function inside(site: Site): Site[] {
  const { holder, value, path } = site;
  if (!value) return partsOf(holder).flatMap((part) => fromPart(site, part));
  const [call] = childrenOf(value, 'function_call');
  if (call && CARRIERS.test(nameOf(call))) {
    const all = childrenOf(childrenOf(call, 'function_arguments')[0], 'expression');
    return all.flatMap((argument) => inside({ ...site, value: argument }));
  }
  const items = childrenOf(collectionOf(value, 'tuple'), 'expression').map((item): Site => ({
    ...site,
    holder: item,
    value: item,
  }));
  const entries = childrenOf(collectionOf(value, 'object'), 'object_elem')
    .filter((entry) => !REMARKS.test(keyOf(entry)))
    .map((entry): Site => ({
      ...site,
      path: [...path, keyOf(entry)],
      holder: entry,
      value: entry.childForFieldName('val') ?? undefined,
    }));
  return [...items, ...entries].flatMap((inner) => [inner, ...inside(inner)]);
}

function fromPart(parent: Pick<Site, 'file' | 'block' | 'path'>, part: Node): Site[] {
  const [name = '', label] = headerOf(part);
  if (META.test(name) || REMARKS.test(name)) return [];
  const site = { ...parent, path: [...parent.path, label ?? name], holder: part, value: valueOf(part) };
  return [site, ...inside(site)];
}

export function sitesOf({ blocks, variableFiles }: Module): Site[] {
  const giving = blocks.filter(
    ({ type, address }) =>
      /^(resource|locals|variable|module|output|provider)$/.test(type) ||
      address.startsWith('data.aws_iam_policy_document.'),
  );
  return [
    ...giving.flatMap((block) =>
      partsOf(block.node)
        .filter((part) => isValue(block, nameOf(part)))
        .flatMap((part) => fromPart({ file: block.file, block, path: [] }, part)),
    ),
    ...variableFiles.flatMap((file) =>
      partsOf(file.tree).flatMap((part) => fromPart({ file, path: [] }, part)),
    ),
  ];
}

export function titleOf({ file, block, path }: Site): string {
  return `${path.join('.')} of ${block?.address ?? file.path}`;
}
