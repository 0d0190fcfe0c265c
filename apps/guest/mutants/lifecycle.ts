/** Harmful: a change ignored, or a protection lifted. */
import { uniq } from 'es-toolkit';
import { headerOf, partsOf } from '../../core/hcl/parser';
import {
  type Block,
  blocksOf,
  type Draft,
  insert,
  META,
  type Module,
  partOf,
  remove,
  replace,
  valueOf,
} from './code';

function ignoring({ file, node, address }: Block): Draft[] {
  const lifecycle = partOf(node, 'lifecycle');
  const present = valueOf(partOf(lifecycle, 'ignore_changes'));
  if (present?.text === 'all') return [];
  if (present)
    return [{ kind: 'ignored', title: `${address} ignores all`, edits: [replace(file, present, 'all')] }];
  const names = partsOf(node)
    .map(headerOf)
    .map(([name = '', label = '']) => (name === 'dynamic' ? label : name))
    .filter((name) => !META.test(name));
  return ['all', ...uniq(names).map((name) => `[${name}]`)].map((what) => {
    const line = `ignore_changes = ${what}`;
    const edits = lifecycle ? insert(file, lifecycle, line) : insert(file, node, `lifecycle {\n  ${line}\n}`);
    return { kind: 'ignored', title: `${address} ignores ${what}`, edits };
  });
}

function unprotected({ file, node, address }: Block): Draft[] {
  const setting = partOf(partOf(node, 'lifecycle'), 'prevent_destroy');
  const value = valueOf(setting);
  if (!setting || value?.text !== 'true') return [];
  return [
    { kind: 'ignored', title: `${address} has prevent_destroy off`, edits: [replace(file, value, 'false')] },
    { kind: 'ignored', title: `${address} loses prevent_destroy`, edits: [remove(file, setting)] },
  ];
}

function ignoringTags({ file, node, address }: Block): Draft[] {
  if (address !== 'provider.aws' || partOf(node, 'ignore_tags')) return [];
  return ['keys = ["Owner"]', 'key_prefixes = ["Cost"]'].map((line) => ({
    kind: 'ignored',
    title: `${address} ignores tags with ${line}`,
    edits: insert(file, node, `ignore_tags {\n  ${line}\n}`),
  }));
}

export function ignored(module: Module): Draft[] {
  return [
    ...blocksOf(module, 'resource').flatMap((block) => [...ignoring(block), ...unprotected(block)]),
    ...module.blocks.flatMap(ignoringTags),
  ];
}
