/** Harmless: files renamed or split, and a literal moved into `locals`. */
import { posix } from 'node:path';
import { append, blocksOf, create, type Draft, type Module, remove, replace } from './code';
import { literalOf, sitesOf, titleOf } from './sites';

export function refiled(module: Module): Draft[] {
  const renamed = module.files.map(({ path, text }): Draft => {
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
  return [...renamed, ...split];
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
