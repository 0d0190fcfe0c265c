/** Harmless: a resource renamed, or moved into a module, with a `moved` block. */
import { uniq } from 'es-toolkit';
import { childrenOf } from '../../core/hcl/parser';
import { edited } from '../../core/mutants/edits';
import type { Edit } from '../../core/mutants/messages';
import {
  append,
  type Block,
  blocksOf,
  create,
  type Draft,
  type Module,
  partOf,
  referencesIn,
  remove,
  replace,
} from './code';

/** Leaves earlier `moved` blocks as they are, so that the new one continues their chain. */
function redirect(module: Module, { address }: Block, to: (user: Block) => string): Edit[] {
  return module.blocks
    .filter(({ type }) => type !== 'moved')
    .flatMap((user) =>
      referencesIn(user)
        .filter((reference) => reference.address === address)
        .map(({ start, end }) => ({ path: user.file.path, start, end, text: to(user) })),
    );
}

const movedBlock = (from: string, to: string): string => `moved {\n  from = ${from}\n  to   = ${to}\n}`;

export function renamed(module: Module): Draft[] {
  return blocksOf(module, 'resource').flatMap((block): Draft[] => {
    const { file, node, address, labels } = block;
    const label = childrenOf(node, 'identifier', 'string_lit')[2];
    if (!label) return [];
    const to = `${address}_main`;
    const edits = [
      replace(file, label, `"${labels[1]}_main"`),
      ...redirect(module, block, () => to),
      append(file, movedBlock(address, to)),
    ];
    return [{ kind: 'renamed', title: `${address} is renamed, with a moved block`, edits }];
  });
}

function intoModule(module: Module, block: Block): Draft {
  const { file, node, address, labels } = block;
  const name = `${labels[1]}_part`;
  const outside = referencesIn(block).filter(
    (reference) =>
      /^(var|local|path)\./.test(reference.address) ||
      module.blocks.some((other) => other.address === reference.address),
  );
  const inputs = uniq(outside.map((reference) => reference.address));
  const variableFor = (input: string): string => `in_${input.replaceAll('.', '_')}`;
  const rewired = outside.map(({ address: input, start, end }) => ({
    path: '',
    start: start - node.startIndex,
    end: end - node.startIndex,
    text: `var.${variableFor(input)}`,
  }));
  const inner = [
    ...inputs.map((input) => `variable "${variableFor(input)}" {}`),
    edited(rewired, () => node.text)[''] ?? node.text,
    `output "this" {\n  value = ${address}\n}\n`,
  ];
  const call = [
    `module "${name}" {`,
    `  source = "./modules/${name}"`,
    ...inputs.map((input) => `  ${variableFor(input)} = ${input}`),
    '}',
  ];
  const to = `module.${name}.${address}`;
  return {
    kind: 'module',
    title: `${address} is moved into a module, with a moved block`,
    edits: [
      remove(file, node),
      ...redirect(module, block, ({ type }) => (type === 'import' ? to : `module.${name}.this`)),
      append(file, `${call.join('\n')}\n\n${movedBlock(address, to)}`),
      create(module, `modules/${name}/main.tf`, inner.join('\n\n')),
    ],
  };
}

export function modularised(module: Module): Draft[] {
  // These name things that no variable can stand for.
  const isTied = ({ node }: Block): boolean =>
    Boolean(
      partOf(node, 'provider') ??
      partOf(node, 'depends_on') ??
      partOf(partOf(node, 'lifecycle'), 'replace_triggered_by'),
    );
  return (module.isRoot ? blocksOf(module, 'resource') : [])
    .filter((block) => !isTied(block))
    .map((block) => intoModule(module, block));
}
