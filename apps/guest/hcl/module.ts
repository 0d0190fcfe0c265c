/** Reads a module's folder as Terraform does: both syntaxes, with override files merged last. */
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { groupBy, partition } from 'es-toolkit';
import { isJson, isModuleFile, isOverride, unshadowed } from '../../core/hcl/file-names';
import type { Declaration } from '../../core/evidence/observer';
import type { Engine } from '../../core/lesson/schema';
import { jsonBlocks } from './json-syntax';
import { type Block, nativeBlocks, nativeMeaning, type WrittenArgument } from './native-syntax';

export interface SourceFile {
  name: string;
  text: string;
}

/** A declaration, with the place where it is written. */
export interface Placed extends Declaration {
  file: string;
  line?: number;
  arguments: WrittenArgument[];
}

const PREFIXES: Record<string, string[]> = {
  resource: [],
  data: ['data'],
  ephemeral: ['ephemeral'],
  module: ['module'],
  output: ['output'],
  variable: ['var'],
  moved: ['moved'],
  import: ['import'],
  removed: ['removed'],
};

export function moduleFiles(folder: string, engine: Engine): SourceFile[] {
  const names = readdirSync(folder).filter(
    (name) => isModuleFile(name, engine) && statSync(`${folder}/${name}`).isFile(),
  );
  return unshadowed(names)
    .sort()
    .map((name) => ({ name, text: new TextDecoder().decode(readFileSync(`${folder}/${name}`)) }));
}

function declared({ type, labels, arguments: all }: Block): Declaration[] {
  if (type === 'locals') {
    return Object.entries(groupBy(all, ({ path }) => path.split('.')[0] ?? '')).map(([name, own]) => ({
      name: `local.${name}`,
      arguments: own,
    }));
  }
  if (type === 'terraform') {
    const own = all.filter((argument) => unitOf(argument) === 'backend');
    return own.length ? [{ name: 'backend', arguments: own }] : [];
  }
  const prefix = PREFIXES[type];
  return prefix ? [{ name: [...prefix, ...labels].join('.'), arguments: all }] : [];
}

/** An override replaces an argument or a kind of nested block whole; only `lifecycle` merges. */
function unitOf({ path }: { path: string }): string {
  return path.split('.', path.startsWith('lifecycle.') ? 2 : 1).join('.');
}

export function overridden<T extends { path: string }>(base: T[], override: T[]): T[] {
  const replaced = new Set(override.map(unitOf));
  return [...base.filter((argument) => !replaced.has(unitOf(argument))), ...override];
}

export function blocksIn(file: SourceFile): Block[] {
  return isJson(file) ? jsonBlocks(file.text) : nativeBlocks(file.text);
}

export function declarationsOf(files: SourceFile[]): Placed[] {
  const read = (some: SourceFile[]): Placed[] =>
    some.flatMap((file) =>
      blocksIn(file).flatMap((block) =>
        declared(block).map((found) => ({ ...found, file: file.name, line: block.line })),
      ),
    );
  const [overrides, ordinary] = partition(files, isOverride);
  const declarations = read(ordinary);
  for (const override of read(overrides)) {
    const base = declarations.find(({ name }) => name === override.name);
    if (!base && override.name === 'backend') declarations.push(override);
    if (!base) continue;
    // Terraform takes an empty ignore_changes in an override for none given.
    const given = override.arguments
      .filter(({ path, items }) => path !== 'lifecycle.ignore_changes' || items.length)
      .map((argument) => ({ ...argument, line: undefined }));
    base.arguments = overridden(base.arguments, given);
  }
  return declarations;
}

/** The same for two modules that differ only in comments, layout, and which file holds a block. */
export function moduleMeaning(files: SourceFile[]): string[] {
  return files
    .flatMap((file) => {
      const blocks = isJson(file) ? [JSON.stringify(JSON.parse(file.text))] : nativeMeaning(file.text);
      return blocks.map((block) => (isOverride(file) ? `${file.name} ${block}` : block));
    })
    .sort();
}
