/** Every mutant of a project, in the order that a seed gives them. */
import { groupBy, sortBy, uniqBy } from 'es-toolkit';
import { membersOf } from '../../core/json';
import type { Mutant } from '../../core/mutants/messages';
import type { Plan } from '../../core/terraform-json';
import { digestOf } from '../digest';
import { widened } from './access';
import type { Draft, Module } from './code';
import { localised, modularised, refiled, renamed, tagged, withOutput } from './harmless';
import { inJson } from './json';
import { ignored } from './lifecycle';
import { deleted, remade } from './losses';
import { secretsIn, shown } from './secrets';
import { changed, dropped } from './values';

export interface Repaired {
  /** The root module, then the local modules that it calls. */
  modules: [Module, ...Module[]];
  plan: Plan;
}

interface Settings {
  seed: string;
  perKind: number;
  starter: string;
  /** The ids of the objects that were there before the repair. */
  older: unknown[];
}

const GENERATORS = [
  changed,
  dropped,
  deleted,
  widened,
  ignored,
  refiled,
  localised,
  modularised,
  renamed,
  inJson,
  withOutput,
];

function draftsOf({ modules, plan }: Repaired, { starter, older }: Settings): Draft[] {
  const code = [starter, ...modules.flatMap(({ files }) => files.map(({ text }) => text))].join('\n');
  const taggable = new Set(
    plan.resource_changes?.filter(({ change }) => 'tags' in membersOf(change.after)).map(({ type }) => type),
  );

  return [
    ...modules.flatMap((module) => [
      ...GENERATORS.flatMap((make) => make(module)),
      ...tagged(module, taggable),
    ]),
    ...remade(plan, older),
    ...shown(modules[0], secretsIn(plan, code)),
  ];
}

export function mutantsOf(roots: Repaired[], settings: Settings): Mutant[] {
  const { seed, perKind } = settings;
  const all = roots.flatMap((root) => {
    const { dir } = root.modules[0];
    return draftsOf(root, settings).map((draft) => ({
      draft,
      dir,
      // Roots that call the same module share its mutants.
      rank: digestOf([seed, draft.edits, draft.replace && [dir, draft.replace]]),
    }));
  });
  const alike = groupBy(all, ({ rank }) => rank);
  const mutants = sortBy(
    uniqBy(all, ({ rank }) => rank),
    ['rank'],
  ).map(({ draft, rank }): Mutant => ({ ...draft, roots: [...new Set(alike[rank]?.map(({ dir }) => dir))] }));
  return Object.values(groupBy(mutants, ({ kind }) => kind)).flatMap((some) => some.slice(0, perKind));
}
