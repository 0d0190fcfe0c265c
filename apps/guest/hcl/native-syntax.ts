import type { Node } from 'web-tree-sitter';
import type { Argument } from '../../core/judge/configuration';
import { parseHcl } from './parser';

export interface Block {
  type: string;
  labels: string[];
  arguments: Argument[];
}

function childrenOf(node: Node | undefined, ...types: string[]): Node[] {
  return (node?.namedChildren ?? []).filter((child) => types.includes(child.type));
}

function bodyOf(node: Node): Node | undefined {
  return childrenOf(node, 'body')[0];
}

/** The text without comments or layout. Inside a string, every space counts. */
function tokens(node: Node): string[] {
  if (node.type === 'comment') return [];
  const whole = node.childCount === 0 || /^(string_lit|quoted_template|heredoc_template)$/.test(node.type);
  return whole ? [node.text] : node.children.flatMap(tokens);
}

function referencesIn(expression: Node): string[][] {
  return expression.descendantsOfType('variable_expr').map((variable) => {
    const names = [variable.text];
    for (
      let next = variable.nextNamedSibling;
      next && /^(get_attr|index|splat)$/.test(next.type);
      next = next.nextNamedSibling
    ) {
      if (next.type === 'get_attr') names.push(next.lastNamedChild?.text ?? '');
    }
    return names;
  });
}

export function argumentOf(path: string, expression: Node): Argument {
  const list = childrenOf(childrenOf(expression, 'collection_value')[0], 'tuple')[0];
  const items = list ? childrenOf(list, 'expression') : [expression];
  return { path, references: referencesIn(expression), items: items.map((item) => tokens(item).join('')) };
}

function headerOf(block: Node): string[] {
  return childrenOf(block, 'identifier', 'string_lit').map(({ text }) => text.replaceAll('"', ''));
}

function argumentsOf(block: Node, prefix: string): Argument[] {
  return childrenOf(bodyOf(block), 'attribute', 'block').flatMap((child) => {
    const [name = '', label = ''] = headerOf(child);
    if (child.type === 'attribute')
      return childrenOf(child, 'expression').map((value) => argumentOf(prefix + name, value));
    // A dynamic block stands for the blocks that it makes.
    if (name === 'dynamic') return argumentsOf(child, `${prefix}${label}.`);
    if (name === 'content' && headerOf(block)[0] === 'dynamic') return argumentsOf(child, prefix);
    return argumentsOf(child, `${prefix}${name}.`);
  });
}

function topLevel(text: string): Node[] {
  return childrenOf(bodyOf(parseHcl(text)), 'block');
}

export function nativeBlocks(text: string): Block[] {
  return topLevel(text).map((block) => {
    const [type = '', ...labels] = headerOf(block);
    return { type, labels, arguments: argumentsOf(block, '') };
  });
}

export function nativeMeaning(text: string): string[] {
  return topLevel(text).map((block) => tokens(block).join(' '));
}
