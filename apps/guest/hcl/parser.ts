import { fileURLToPath } from 'node:url';
import grammar from '@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm';
import { Language, type Node, Parser } from 'web-tree-sitter';
import runtime from 'web-tree-sitter/web-tree-sitter.wasm';

const locate = (asset: string): string => fileURLToPath(new URL(asset, import.meta.url));

await Parser.init({ locateFile: () => locate(runtime) });
const parser = new Parser().setLanguage(await Language.load(locate(grammar)));

export function parseHcl(text: string): Node {
  const tree = parser.parse(`${text}\n`);
  if (!tree) throw new Error('The HCL parser gave no tree.');
  return tree.rootNode;
}
