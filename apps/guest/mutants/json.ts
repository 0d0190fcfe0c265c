/** Harmless: blocks rewritten in Terraform's JSON syntax. */
import { posix } from 'node:path';
import { attempt, groupBy, mapValues, merge } from 'es-toolkit';
import type { Node } from 'web-tree-sitter';
import { childrenOf, collectionOf, headerOf, partsOf } from '../../core/hcl/parser';
import type { Json } from '../../core/json';
import {
  type Block,
  blocksOf,
  create,
  type Draft,
  type Module,
  nameOf,
  partOf,
  remove,
  valueOf,
} from './code';
import { literalOf } from './sites';

/** Where a string is an expression rather than a template. */
const BARE = /^(depends_on|provider|ignore_changes|replace_triggered_by|iterator|when|on_failure)$/;
/** In JSON these are arguments, in which nothing may be left out. */
const NOT_BLOCKS = ['ingress', 'egress', 'route', 'security_rule', 'subnet'];

function expressionAsJson(value: Node, bare: boolean): Json {
  const list = collectionOf(value, 'tuple');
  if (list) return childrenOf(list, 'expression').map((item) => expressionAsJson(item, bare));
  if (bare) return value.text;
  const [, literal] = attempt(() => JSON.parse(value.text) as Json);
  if (literalOf(value) && literal !== null) return literal;
  // A heredoc's last line must end.
  return `\${${value.text}${value.text.startsWith('<<') ? '\n' : ''}}`;
}

function underLabels(labels: string[], body: Json): Json {
  return labels.reduceRight((inner, label) => ({ [label]: inner }), body);
}

function bodyAsJson(block: Node): Json {
  return mapValues(groupBy(partsOf(block), nameOf), (parts, name) => {
    const value = valueOf(parts[0]);
    if (value) return expressionAsJson(value, BARE.test(name));
    const bodies = parts.map((part) => underLabels(headerOf(part).slice(1), bodyAsJson(part)));
    return bodies.length === 1 ? (bodies[0] ?? {}) : bodies;
  });
}

function rewritten(module: Module, blocks: Block[], name: string, title: string): Draft {
  const document = blocks
    .map(({ node }) => underLabels(headerOf(node), bodyAsJson(node)) as object)
    .reduce((all, one) => merge(all, one), {});
  const edits = [
    ...blocks.map(({ file, node }) => remove(file, node)),
    create(module, `${name}.tf.json`, `${JSON.stringify(document, null, 2)}\n`),
  ];
  return { kind: 'json', title, edits };
}

export function inJson(module: Module): Draft[] {
  const blocks = blocksOf(module, 'resource', 'data', 'output', 'locals').filter(
    ({ node }) => !NOT_BLOCKS.some((name) => partOf(node, name)),
  );
  const files = Object.entries(groupBy(blocks, ({ file }) => file.path)).filter(([, own]) => own.length > 1);
  return [
    ...files.map(([path, own]) =>
      rewritten(module, own, `${posix.parse(path).name}_blocks`, `the blocks of ${path} are in JSON`),
    ),
    ...blocks
      .filter(({ type }) => type === 'resource')
      .map((block) => rewritten(module, [block], block.labels.join('_'), `${block.address} is in JSON`)),
  ];
}
