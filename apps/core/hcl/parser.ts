import grammar from '@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm';
import { Language, type Node, Parser } from 'web-tree-sitter';
import runtime from 'web-tree-sitter/web-tree-sitter.wasm';

const locate = (asset: string): URL => new URL(asset, import.meta.url);

await Parser.init({ locateFile: () => locate(runtime).href });
const parser = new Parser().setLanguage(await Language.load(locate(grammar)));

export function parseHcl(text: string): Node {
  const tree = parser.parse(`${text}\n`);
  if (!tree) throw new Error('The HCL parser gave no tree.');
  return tree.rootNode;
}

export function childrenOf(node: Node | undefined, ...types: string[]): Node[] {
  return (node?.namedChildren ?? []).filter((child) => types.includes(child.type));
}

export function bodyOf(node: Node): Node | undefined {
  return childrenOf(node, 'body')[0];
}

/** The arguments and nested blocks of a block or a file. */
export function partsOf(node: Node): Node[] {
  return childrenOf(bodyOf(node), 'attribute', 'block');
}

/** An argument's name, or a block's type and labels. */
export function headerOf(node: Node): string[] {
  return childrenOf(node, 'identifier', 'string_lit').map(({ text }) => text.replaceAll('"', ''));
}

export function topLevelOf(tree: Node): { node: Node; type: string; labels: string[]; line: number }[] {
  return childrenOf(bodyOf(tree), 'block').map((node) => {
    const [type = '', ...labels] = headerOf(node);
    return { node, type, labels, line: node.startPosition.row + 1 };
  });
}

export function collectionOf(value: Node | undefined, type: 'tuple' | 'object'): Node | undefined {
  return value?.namedChildCount === 1
    ? childrenOf(childrenOf(value, 'collection_value')[0], type)[0]
    : undefined;
}
