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
