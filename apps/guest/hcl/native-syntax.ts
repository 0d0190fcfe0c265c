import type { Node } from 'web-tree-sitter';
import type { Argument } from '../../core/evidence/observer';
import { childrenOf, headerOf, parseHcl, partsOf, topLevelOf } from '../../core/hcl/parser';

/** Only the native syntax gives lines. */
export type WrittenArgument = Argument & { line?: number };

export interface Block {
  type: string;
  labels: string[];
  line?: number;
  arguments: WrittenArgument[];
}

/** The text without comments or layout. Inside a string, every space counts. */
function tokens(node: Node): string[] {
  if (node.type === 'comment') return [];
  const whole =
    node.childCount === 0 || /^(string_lit|quoted_template|heredoc_template|legacy_index)$/.test(node.type);
  if (whole) return [node.text];
  // Breaking a list or an object into lines adds or drops commas.
  if (node.type === 'object') return node.children.filter(({ type }) => type !== ',').flatMap(tokens);
  const parts = node.children.flatMap(tokens);
  return parts.filter((part, at) => part !== ',' || !/^[\])]$/.test(parts[at + 1] ?? ')'));
}

/** The grammar ends `!var.on` and `1 + var.n` before the dot, and hangs the rest on the operation. */
export function following(node: Node): Node | null {
  if (node.nextSibling) return node.nextSibling;
  return node.parent?.type.endsWith('operation') ? following(node.parent) : null;
}

function namesAfter(node: Node): string[] {
  const next = following(node);
  if (!next || !/^(get_attr|index|splat|comment)$/.test(next.type)) return [];
  const steps = next.type === 'splat' ? childrenOf(next.namedChildren[0], 'get_attr') : [next];
  const names = steps
    .filter(({ type }) => type === 'get_attr')
    .map((step) => step.lastNamedChild?.text ?? '');
  return [...names, ...namesAfter(next)];
}

function referencesIn(expression: Node): string[][] {
  return expression
    .descendantsOfType('variable_expr')
    .map((variable) => [variable.text, ...namesAfter(variable)]);
}

/** An empty block is still set, and still replaces another in an override. */
export function orEmpty(path: string, found: Argument[]): Argument[] {
  return found.length ? found : [{ path, references: [], items: [] }];
}

export function argumentOf(path: string, expression: Node): Argument {
  const list = childrenOf(childrenOf(expression, 'collection_value')[0], 'tuple')[0];
  const items = list ? childrenOf(list, 'expression') : [expression];
  return { path, references: referencesIn(expression), items: items.map((item) => tokens(item).join('')) };
}

function argumentsOf(block: Node, prefix: string): WrittenArgument[] {
  return partsOf(block).flatMap((child) => {
    const [name = '', label = ''] = headerOf(child);
    if (child.type === 'attribute')
      return childrenOf(child, 'expression').map((value) => ({
        ...argumentOf(prefix + name, value),
        line: child.startPosition.row + 1,
      }));
    // A dynamic block stands for the blocks that it makes.
    if (name === 'dynamic') return argumentsOf(child, `${prefix}${label}.`);
    if (name === 'content' && headerOf(block)[0] === 'dynamic') return argumentsOf(child, prefix);
    return orEmpty(prefix + name, argumentsOf(child, `${prefix}${name}.`));
  });
}

export function nativeBlocks(text: string): Block[] {
  return topLevelOf(parseHcl(text)).map(({ node, ...block }) => ({
    ...block,
    arguments: argumentsOf(node, ''),
  }));
}

export function nativeMeaning(text: string): string[] {
  return topLevelOf(parseHcl(text)).map(({ node }) => tokens(node).join(' '));
}
