import type { Node } from 'web-tree-sitter';
import { childrenOf, headerOf, parseHcl, partsOf, topLevelOf } from '../../core/hcl/parser';
import { type Block, type Outline, referencesIn, type Setting } from './references';

const BLOCK_START =
  /^(?=(?:resource|data|ephemeral|module|variable|output|provider|check)[ \t]+"|(?:locals|terraform|import|moved|removed)[ \t]*\{)/m;

function pairsOf(attribute: Node): [string, string][] {
  return attribute.descendantsOfType('object_elem').map((pair) => {
    const [key, value] = childrenOf(pair, 'expression');
    return [key?.text.replaceAll('"', '') ?? '', value?.text ?? ''];
  });
}

function settingsOf(block: Node, prefix: string, iterators: string[], firstLine: number): Setting[] {
  const children = partsOf(block);
  const [type, label = ''] = headerOf(block);
  const renamed = children.find((child) => headerOf(child)[0] === 'iterator')?.lastNamedChild?.text;
  return children.flatMap((child): Setting[] => {
    const [name = '', made = ''] = headerOf(child);
    const bound = type === 'dynamic' && name !== 'for_each' ? [...iterators, renamed ?? label] : iterators;
    const line = firstLine + child.startPosition.row;
    // A dynamic block stands for the blocks that it makes.
    const path = prefix + (child.type === 'block' && name === 'dynamic' ? made : name);
    if (child.type === 'block')
      return [{ path, line, references: [] }, ...settingsOf(child, `${path}.`, bound, firstLine)];
    const literal = /^"([^"$%]*)"$/.exec(child.lastNamedChild?.text ?? '')?.[1];
    const pairs = path === 'providers' ? pairsOf(child) : undefined;
    return [{ path, line, literal, pairs, references: referencesIn(child, bound, firstLine) }];
  });
}

function blocksIn(tree: Node, firstLine: number): Block[] {
  return topLevelOf(tree).map(({ node, type, labels }) => {
    const line = firstLine + node.startPosition.row;
    return { type, labels, line, settings: settingsOf(node, '', [], firstLine) };
  });
}

function rowOfError(node: Node): number {
  const inner = node.children.find((child) => child.hasError);
  return inner ? rowOfError(inner) : node.startPosition.row;
}

/** Reads each line that makes sense alone, so that a half-typed one costs only its own references. */
function salvaged(text: string, firstLine: number): Block[] {
  const [header = '', ...lines] = text.split('\n');
  const [block] = blocksIn(parseHcl(`${header.replace(/\{.*/, '')} {}`), firstLine);
  if (!block) return [];
  const indents = lines.map((line) => /^([ \t]*)[\w-]+\s*[={"]/.exec(line)?.[1]?.length ?? Infinity);
  const outermost = indents.reduce((least, indent) => Math.min(least, indent), Infinity);
  let path = '';
  block.settings = lines.flatMap((code, row) => {
    if (indents[row] === outermost) path = /[\w-]+/.exec(code)?.[0] ?? path;
    if (!path || /^\s*(#|\/\/|ignore_changes\b)/.test(code)) return [];
    const value = code.replace(/^\s*"?[\w:/-]+"?\s*=(?!=)/, '').replace(/[,{[(\s]+$/, '');
    const tree = parseHcl(`value = ${value}`);
    const line = firstLine + row + 1;
    const literal = /^\s*"([^"$%]*)"$/.exec(value)?.[1];
    return [{ path, line, literal, references: referencesIn(tree, [], line) }];
  });
  return [block];
}

export function nativeOutline(text: string): Outline {
  const whole = parseHcl(text);
  if (!whole.hasError) return { blocks: blocksIn(whole, 1) };
  // An open quote or brace would swallow the blocks after it, so each is read by itself.
  let brokenAt: number | undefined;
  let nextLine = 1;
  const blocks = text.split(BLOCK_START).flatMap((part) => {
    const firstLine = nextLine;
    nextLine += part.split('\n').length - 1;
    const tree = parseHcl(part);
    if (!tree.hasError) return blocksIn(tree, firstLine);
    brokenAt ??= firstLine + Math.min(rowOfError(tree), part.trimEnd().split('\n').length - 1);
    return salvaged(part, firstLine);
  });
  return { blocks, brokenAt: brokenAt ?? 1 + rowOfError(whole) };
}
