import { distance } from 'fastest-levenshtein';
import type { Finding } from '../../../core/lesson/findings';
import type { Lesson } from '../../../core/lesson/schema';
import type { Module } from './module';
import { find } from './outline';

const MAX_SLIP = 2;

/** A name that the starter files lack may be one that an answer brings, so only a near miss is reported. */
export function misspeltFrees({ frees = [] }: Lesson, modules: Module[]): Finding[] {
  const types = modules.flatMap(({ ordinary }) => find(ordinary, 'resource', '*'));
  return frees.flatMap(({ type, attribute }, index) => {
    const written = find(types, type, '*', '*').map(({ name }) => name);
    const names: [string, string | undefined, string[]][] = [
      ['type', type, types.map(({ name }) => name)],
      ['attribute', attribute?.split('.')[0], written],
    ];
    return names.flatMap(([setting, name = '', known]): Finding[] => {
      const meant = known.find((other) => distance(name, other) <= MAX_SLIP);
      if (!name || name.includes('*') || known.includes(name) || !meant) return [];
      const message = `The starter files have no "${name}". Did you mean "${meant}"?`;
      return [{ path: ['frees', index, setting], message, severity: 'warning' }];
    });
  });
}
