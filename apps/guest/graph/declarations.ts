import { groupBy, partition } from 'es-toolkit';
import { isOverride } from '../../core/hcl/file-names';
import { GRAPH_LIMITS, type GraphNode, type Place } from '../../core/workbench/graph';
import { overridden } from '../hcl/module';
import type { Block, Setting } from './references';

export interface OutlinedFile {
  name: string;
  path: string;
  lines: string[];
  blocks: Block[];
}

export interface Argument extends Setting {
  file: OutlinedFile;
}

export interface Declaration {
  /** Its address within its module. */
  name: string;
  kind: GraphNode['kind'] | 'import';
  place: Place;
  arguments: Argument[];
}

const KINDS = new Map<string, [Declaration['kind'], ...string[]]>([
  ['resource', ['resource']],
  ['data', ['data', 'data']],
  ['ephemeral', ['ephemeral', 'ephemeral']],
  ['module', ['module', 'module']],
  ['output', ['output', 'output']],
  ['variable', ['variable', 'var']],
  ['provider', ['provider', 'provider']],
  ['import', ['import', 'import']],
]);

export function placeIn({ path, lines }: Pick<OutlinedFile, 'path' | 'lines'>, line: number): Place {
  return { path, line, text: (lines[line - 1] ?? '').trim().slice(0, GRAPH_LIMITS.text) };
}

export function argumentOf(declaration: Declaration, path: string): Argument | undefined {
  return declaration.arguments.find((argument) => argument.path === path);
}

export const topName = ({ path }: Setting): string => path.split('.', 1)[0] ?? '';

function declared(file: OutlinedFile, { type, labels, line, settings }: Block): Declaration[] {
  const all = settings.map((setting) => ({ ...setting, file }));
  if (type === 'locals') {
    return Object.entries(groupBy(all, (setting) => `local.${topName(setting)}`)).map(([name, own]) => ({
      name,
      kind: 'local',
      place: placeIn(file, own[0]?.line ?? line),
      arguments: own,
    }));
  }
  const [kind, ...prefix] = KINDS.get(type) ?? [];
  if (!kind) return [];
  const alias = kind === 'provider' ? all.find(({ path }) => path === 'alias')?.literal : undefined;
  const name = [...prefix, ...labels, ...(alias ? [alias] : [])].join('.');
  return [{ name, kind, place: placeIn(file, line), arguments: all }];
}

/** What one module's files declare, with override files merged last. */
export function declarationsIn(files: OutlinedFile[]): Declaration[] {
  const read = (some: OutlinedFile[]): Declaration[] =>
    some.flatMap((file) => file.blocks.flatMap((block) => declared(file, block)));
  const [overrides, ordinary] = partition(files, isOverride);
  const declarations = read(ordinary);
  const byName = new Map(declarations.map((declaration) => [declaration.name, declaration]));
  for (const override of read(overrides)) {
    const base = byName.get(override.name);
    if (base) base.arguments = overridden(base.kind === 'local' ? [] : base.arguments, override.arguments);
  }
  return declarations;
}
