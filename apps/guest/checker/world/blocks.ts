/** What the code itself says of each block, whether or not it plans. */
import { relative, resolve } from 'node:path';
import { attempt, groupBy, mapValues, memoize, uniq } from 'es-toolkit';
import type { Engine } from '../../../core/lesson/schema';
import { isLocal, remoteSource } from '../../../core/modules/source';
import type { Text } from '../../../core/rules/secrets';
import type { Block } from '../../../core/rules/world';
import { PROJECT } from '../../../core/sandbox-paths';
import { digestOf } from '../../digest';
import { declarationsOf, moduleFiles, type Placed } from '../../hcl/module';
import type { WrittenArgument } from '../../hcl/native-syntax';
import { installedModules } from '../root-module';
import { SPELLINGS } from './objects';

const MAX_MODULES = 100;
const BLOCKS = /^(?!(local|module)\.).*\./;
const FETCHED_BLOCKS = /^(?!(local|module|var|output)\.).*\./;
const META = ['lifecycle', 'depends_on', 'count', 'for_each', 'provider'];
const LIFECYCLE_SAFEGUARDS = ['prevent_destroy', 'create_before_destroy'];
const CONDITIONS = ['validation', 'precondition', 'postcondition'];

interface Module {
  prefix: string;
  folder: string;
  /** For code from a registry or a repository: the learner's block that calls it, and the digest of each input. */
  fetched?: { at: string; inputOf: (name: string) => string };
}

const nameOf = ({ path }: WrittenArgument): string => respelt(path).split('.')[0] ?? '';

function respelt(path: string): string {
  return path.replace(/^\w+/, (name) => SPELLINGS[name] ?? name);
}

function itemsAt({ arguments: all }: Placed, wanted: string): string[] {
  return all.filter(({ path }) => path === wanted).flatMap(({ items }) => items);
}

/** The text of the expressions, and of whatever in the module or its files they take a value from. */
function sourcesOf(
  written: WrittenArgument[],
  module: Placed[],
  files: Record<'variables' | 'others', string[]>,
  inputOf?: (name: string) => string,
): unknown[] {
  const queue = new Set(written);
  const sources: unknown[] = [];
  for (const { path, items, references } of queue) {
    sources.push(path, items);
    if (/file\w*\(/.test(items.join())) sources.push(files.others);
    for (const [root = '', name = '', dataName] of references) {
      if (root === 'var') sources.push(inputOf?.(name) ?? files.variables);
      if (!['var', 'local', 'data', 'ephemeral'].includes(root)) continue;
      const address = ['var', 'local'].includes(root) ? `${root}.${name}` : `${root}.${name}.${dataName}`;
      for (const inner of module.find((declared) => declared.name === address)?.arguments ?? [])
        queue.add(inner);
    }
  }
  return sources;
}

function placeOf(declared: Placed, folder: string, line = declared.line): string {
  return `${relative(PROJECT, `${folder}/${declared.file}`)}${line ? `:${line}` : ''}`;
}

function blockOf(declared: Placed, folder: string, hash: (written: WrittenArgument[]) => string): Block {
  const at = (line?: number): string => placeOf(declared, folder, line);
  const byName = groupBy(
    declared.arguments.filter((one) => !META.includes(nameOf(one))),
    nameOf,
  );
  const has = (name: string): boolean =>
    declared.arguments.some(({ path }) => path.split('.', 2).includes(name));
  const isOn = (name: string): boolean => itemsAt(declared, `lifecycle.${name}`).includes('true');
  return {
    at: at(),
    arguments: mapValues(byName, (written) => ({ at: at(written[0]?.line), digest: hash(written) })),
    ignores: uniq(
      itemsAt(declared, 'lifecycle.ignore_changes').map((item) =>
        respelt(item.replaceAll(/\[\d+\]|\.\d+\b|["\]]/g, '').replaceAll('[', '.')),
      ),
    ),
    safeguards: [...LIFECYCLE_SAFEGUARDS.filter(isOn), ...CONDITIONS.filter(has)],
  };
}

/** The learner writes only the call, so all is placed there, and what its authors ignore is not the learner's hiding. */
function asCalled({ arguments: all }: Block, at: string): Block {
  return { at, arguments: mapValues(all, ({ digest }) => ({ at, digest })), ignores: [], safeguards: [] };
}

/** By root module and address, through local modules and those that `init` has fetched. */
export function blocksOf(root: string, engine: Engine, texts: Text[]): Record<string, Block> {
  const textsOf = (...kinds: string[]): string[] =>
    texts.filter(({ kind }) => kinds.includes(kind)).map(({ text }) => text);
  // Stored worlds hold these, so their length must stay.
  const hash = (value: unknown): string => digestOf(value, 12);
  const files = { variables: [hash(textsOf('variables'))], others: [hash(textsOf('script', 'document'))] };
  const blocks: Record<string, Block> = {};
  const installed = attempt(() => installedModules(resolve(PROJECT, root)))[1];
  const modules: Module[] = [{ prefix: '', folder: resolve(PROJECT, root) }];
  for (const { prefix, folder, fetched } of modules) {
    // What cannot be read or parsed is Terraform's to complain of.
    const module = attempt(() => declarationsOf(moduleFiles(folder, engine)))[1] ?? [];
    const digest = (written: WrittenArgument[]): string =>
      hash(sourcesOf(written, module, files, fetched?.inputOf));
    for (const declared of module) {
      const address = prefix + declared.name;
      if (declared.name.startsWith('module.') && modules.length < MAX_MODULES) {
        const source = itemsAt(declared, 'source')[0]?.replaceAll(/^"|"$/g, '') ?? '';
        const key = address.replaceAll(/module\.([^.]+)/g, '$1');
        const called = isLocal(source) ? resolve(folder, source) : installed?.get(key);
        const inputOf = (name: string): string =>
          digest(declared.arguments.filter((one) => nameOf(one) === name));
        const call = { at: fetched?.at ?? placeOf(declared, folder), inputOf: memoize(inputOf) };
        // Only the lesson's packages can serve a remote source. Any other, such as a full path, is the learner's code.
        const isFetched = isLocal(source) ? fetched : remoteSource(source);
        if (called) modules.push({ prefix: `${address}.`, folder: called, fetched: isFetched && call });
      }
      if (!(fetched ? FETCHED_BLOCKS : BLOCKS).test(declared.name)) continue;
      const block = blockOf(declared, folder, digest);
      blocks[`${root} ${address}`] = fetched ? asCalled(block, fetched.at) : block;
    }
  }
  return blocks;
}
