/** Harmless: a tag or an output added. */
import {
  append,
  blocksOf,
  type Draft,
  insert,
  isRepeated,
  type Module,
  partOf,
  replace,
  valueOf,
} from './code';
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
