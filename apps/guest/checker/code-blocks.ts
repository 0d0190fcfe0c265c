/** Finds each resource's block without Terraform's help, so that it works on code that does not parse. */
import { resolve } from 'node:path';
import { attempt } from 'es-toolkit';
import { isJson, isOverride } from '../../core/hcl/file-names';
import { bodyOf, childrenOf, parseHcl, topLevelOf } from '../../core/hcl/parser';
import type { Engine } from '../../core/lesson/schema';
import type { Code } from '../../core/workbench/comparison-rows';
import { jsonBlocks } from '../hcl/json-syntax';
import { moduleFiles } from '../hcl/module';

interface Found {
  type: string;
  labels: string[];
  line: number;
  arguments: Record<string, string>;
}

const MAX_MODULES = 100;
const RESOURCE_HEADER = /^[ \t]*resource[ \t]+"([\w-]+)"[ \t]+"([\w-]+)"/gm;

const lineAt = (text: string, index: number): number => text.slice(0, Math.max(0, index)).split('\n').length;

function inNative(text: string): { blocks: Found[]; broken: boolean } {
  const tree = parseHcl(text);
  const blocks = topLevelOf(tree).map(({ node, ...block }) => ({
    ...block,
    arguments: Object.fromEntries(
      childrenOf(bodyOf(node), 'attribute')
        .filter(({ hasError }) => !hasError)
        .map((argument) => [argument.firstNamedChild?.text ?? '', argument.lastNamedChild?.text ?? '']),
    ),
  }));
  // One missing brace can swallow every block after it, but their first lines are still plain to see.
  const headers = [...(tree.hasError ? text.matchAll(RESOURCE_HEADER) : [])].map((match) => ({
    type: 'resource',
    labels: match.slice(1),
    line: lineAt(text, match.index),
    arguments: {},
  }));
  return { blocks: [...blocks, ...headers], broken: tree.hasError };
}

function inJson(text: string): { blocks: Found[]; broken: boolean } {
  const [, found] = attempt(() => jsonBlocks(text));
  const blocks = (found ?? []).map(({ type, labels, arguments: all }) => {
    const index = [type, ...labels].reduce((from, key) => text.indexOf(JSON.stringify(key), from), 0);
    const source = /\.\.?\/.*/.exec(all.find(({ path }) => path === 'source')?.items[0] ?? '')?.[0];
    const given: Found['arguments'] = type === 'module' && source ? { source } : {};
    return { type, labels, line: lineAt(text, index), arguments: given };
  });
  return { blocks, broken: !found };
}

export function codeOf(rootFolder: string, engine: Engine): Code {
  const code: Code = { resources: new Map(), removed: new Map(), complete: true, rearranges: false };
  const modules = [{ prefix: '', folder: rootFolder, callers: [rootFolder] }];
  for (const { prefix, folder, callers } of modules) {
    const [, files] = attempt(() => moduleFiles(folder, engine));
    code.complete &&= Boolean(files);
    for (const file of (files ?? []).filter((one) => !isOverride(one))) {
      const { blocks, broken } = isJson(file) ? inJson(file.text) : inNative(file.text);
      code.complete &&= !broken;
      for (const { type, labels, line, arguments: given } of blocks) {
        const block = { place: { path: `${folder}/${file.name}`, line }, arguments: given };
        const address = prefix + labels.join('.');
        code.rearranges ||= ['moved', 'import', 'removed'].includes(type);
        if (type === 'resource' && !code.resources.has(address)) code.resources.set(address, block);
        if (type === 'removed') code.removed.set(`${prefix}${given.from}`, block);
        if (type !== 'module') continue;
        const source = given.source?.replaceAll('"', '') ?? '';
        const called = resolve(folder, source);
        if (!/^\.\.?\//.test(source) || callers.includes(called) || modules.length >= MAX_MODULES)
          code.complete = false;
        else
          modules.push({
            prefix: `${prefix}module.${labels[0]}.`,
            folder: called,
            callers: [...callers, called],
          });
      }
    }
  }
  return code;
}
