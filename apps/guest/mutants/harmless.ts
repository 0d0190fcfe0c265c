/** Harmless: a tag or an output added, or the same code laid out in another way. */
import { posix } from 'node:path';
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
  insert,
  isRepeated,
  type Module,
  partOf,
  referencesIn,
  remove,
  replace,
  valueOf,
} from './code';
import { literalOf, sitesOf, titleOf } from './sites';
import { ADDED_TAG } from './summary';

export function tagged(module: Module, taggable: Set<string>): Draft[] {
  const tag = `{ ${ADDED_TAG} = "platform" }`;
  return blocksOf(module, 'resource')
    .filter(({ labels: [type = ''] }) => taggable.has(type))
    .map(({ file, node, address }) => {
      const tags = valueOf(partOf(node, 'tags'));
      const edits = tags
        ? [replace(file, tags, `merge(${tags.text}, ${tag})`)]
        : insert(file, node, `tags = ${tag}`);
      return { kind: 'tag', title: `${address} gets a tag`, edits };
    });
}

export function withOutput(module: Module): Draft[] {
  return blocksOf(module, 'resource').map((block) => {
    const { file, address, labels } = block;
    const [what, value] = isRepeated(block) ? ['count', `length(${address})`] : ['id', `${address}.id`];
    const edits = [append(file, `output "${labels.join('_')}_${what}" {\n  value = ${value}\n}`)];
    return { kind: 'output', title: `${address} gets an output`, edits };
  });
}

export function refiled(module: Module): Draft[] {
  const whole = module.files.map(({ path, text }): Draft => {
    const name = `stack_${posix.basename(path)}`;
    return {
      kind: 'files',
      title: `${path} is renamed to ${name}`,
      edits: [{ path, start: 0, end: text.length, text: '' }, create(module, name, text)],
    };
  });
  const split = blocksOf(module, 'resource', 'module', 'output').map(({ file, node, address }): Draft => ({
    kind: 'files',
    title: `${address} gets a file of its own`,
    edits: [remove(file, node), create(module, `${address.replaceAll('.', '_')}.tf`, `${node.text}\n`)],
  }));
  return [...whole, ...split];
}

export function localised(module: Module): Draft[] {
  return sitesOf(module).flatMap((site): Draft[] => {
    const { file, block, value, path } = site;
    if (!value || !literalOf(value) || !/^(resource|module)$/.test(block?.type ?? '')) return [];
    const name = `chosen_${path.at(-1)?.toLowerCase().replaceAll(/\W/g, '_')}`;
    const edits = [
      replace(file, value, `local.${name}`),
      append(file, `locals {\n  ${name} = ${value.text}\n}`),
    ];
    return [{ kind: 'local', title: `${titleOf(site)} comes from a local`, edits }];
  });
}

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
