/** What a plan would do, in a form that can be compared with another plan. */
import { isEqual, mapValues, omit, union, uniqBy } from 'es-toolkit';
import { type Json, membersOf } from '../../core/json';
import type { Change, Summary } from '../../core/mutants/messages';
import type { Change as Planned, Plan } from '../../core/terraform-json';
import { digestOf } from '../digest';

/** The tag that harmless mutants add. A summary leaves it out. */
export const ADDED_TAG = 'ReviewedBy';
const UNKNOWN = 'unknown';

type Resource = Summary['resources'][string];

/** Providers change one of these into another at will. */
function isBlank(value: Json): boolean {
  return value === null || value === '' || (typeof value === 'object' && Object.keys(value).length === 0);
}

function valuesOf({ after, after_unknown: unknown }: Planned): Resource['values'] {
  const known = Object.entries(membersOf(after))
    // A lesson can free a single tag. `tags_all` has the provider's default tags too.
    .flatMap(([name, value]): [string, Json][] =>
      /^tags(_all)?$/.test(name)
        ? Object.entries(omit(membersOf(value), [ADDED_TAG])).map(([key, tag]) => [`tags.${key}`, tag])
        : [[name, value]],
    )
    .filter(([, value]) => !isBlank(value))
    .map(([name, value]) => [name, digestOf(value)]);
  const pending = Object.entries(membersOf(unknown)).flatMap(([name, mark]) =>
    // The provider leaves tags_all unknown on a new resource that has no tags.
    mark === true && name !== 'tags_all' ? [[name, UNKNOWN]] : [],
  );
  return Object.fromEntries([...known, ...pending]) as Resource['values'];
}

export function summaryOf({ resource_changes: resources = [], output_changes: outputs = {} }: Plan): Summary {
  const isIdle = ({ actions, importing }: Planned): boolean => actions.join() === 'no-op' && !importing;
  const kept = Object.entries(outputs).filter(([, { actions }]) => actions.join() !== 'delete');
  return {
    empty:
      resources.every(({ change, previous_address: moved }) => isIdle(change) && !moved) &&
      Object.values(outputs).every(isIdle),
    resources: Object.fromEntries(
      resources
        .filter(({ mode }) => mode === 'managed')
        .map(({ address, type, change }) => [
          address,
          { type, action: change.actions.join(), values: valuesOf(change) },
        ]),
    ),
    outputs: mapValues(Object.fromEntries(kept), ({ after = null, after_unknown: unknown }) =>
      unknown === true ? UNKNOWN : digestOf(after),
    ),
  };
}

/** An update shows in the values. */
function fateOf({ action }: Resource): string {
  return action === 'update' ? 'no-op' : action;
}

/** Whether the plans differ only in addresses, the added tag and added outputs. */
export function saysTheSame(repair: Summary, mutant: Summary): boolean {
  const contents = ({ resources }: Summary): string[] =>
    Object.values(resources)
      .map((resource) =>
        JSON.stringify([resource.type, fateOf(resource), Object.entries(resource.values).sort()]),
      )
      .sort();
  return (
    isEqual(contents(repair), contents(mutant)) &&
    Object.entries(repair.outputs).every(([name, value]) => mutant.outputs[name] === value)
  );
}

/** What the mutant's plan does otherwise. What merely becomes unknown is named only if nothing else is. */
export function changesFrom(repair: Summary, mutant: Summary): Change[] {
  const causes: Change[] = [];
  const effects: Change[] = [];
  for (const address of union(Object.keys(repair.resources), Object.keys(mutant.resources))) {
    const [was, is] = [repair.resources[address], mutant.resources[address]];
    const type = (was ?? is)?.type ?? '';
    if (!was || !is || (is.action === 'delete') !== (was.action === 'delete')) {
      causes.push({ type });
      continue;
    }
    const isReplaced = fateOf(was) !== fateOf(is);
    for (const name of union(Object.keys(was.values), Object.keys(is.values))) {
      if (was.values[name] === is.values[name] || name === 'description') continue;
      // A replacement loses what the cloud had filled in.
      const follows = is.values[name] === UNKNOWN || (isReplaced && !(name in is.values));
      if (!follows) causes.push({ type, attribute: name });
      else effects.push(isReplaced ? { type } : { type, attribute: name });
    }
    if (isReplaced) effects.push({ type });
  }
  for (const [name, value] of Object.entries(repair.outputs)) {
    const now = mutant.outputs[name];
    if (now !== value) (now === UNKNOWN ? effects : causes).push({ type: 'output', attribute: name });
  }
  return uniqBy(causes.length > 0 ? causes : effects, ({ type, attribute }) => `${type} ${attribute}`);
}
