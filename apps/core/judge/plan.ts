import { get, toPath } from 'es-toolkit/compat';
import type { Leaves } from '../lesson/conditions';
import type { Json } from '../lesson/fields';
import type { Plan, ResourceChange } from '../terraform-json';
import type { Outcome } from '../verdict';
import { addressInWords, matchesAddress } from './address';
import { attributeOf, compare, type Reading } from './compare';
import { allOf, outcome } from './outcome';

type Check = Leaves['plan'];
type Action = NonNullable<Check['action']>;

const COUNTED: Record<keyof NonNullable<Check['counts']>, Action[]> = {
  add: ['create', 'replace'],
  change: ['update'],
  destroy: ['delete', 'replace'],
  import: ['import'],
  move: ['move'],
  forget: ['forget'],
};
const UNKNOWN = 'it is known only after apply';

function actionsOf({ address, previous_address: previous, change }: ResourceChange): Action[] {
  const isReplaced = change.actions.includes('create') && change.actions.includes('delete');
  const actions = (
    isReplaced ? ['replace'] : change.actions.filter((action) => action !== 'no-op')
  ) as Action[];
  if (change.importing) actions.push('import');
  if (previous && previous !== address) actions.push('move');
  return actions.length ? actions : ['no-op'];
}

function describe(resource: ResourceChange): string {
  return `${resource.address}${resource.deposed ? ' (deposed)' : ''}: ${actionsOf(resource).join(' and ')}`;
}

function pending(plan: Plan): string[] {
  const resources = (plan.resource_changes ?? []).filter(
    (resource) => !actionsOf(resource).includes('no-op'),
  );
  const outputs = Object.entries(plan.output_changes ?? {}).filter(
    ([, { actions }]) => !actions.includes('no-op'),
  );
  return [
    ...resources.map(describe),
    ...outputs.map(([name, { actions }]) => `output.${name}: ${actions.join()}`),
  ];
}

function judgeCounts(plan: Plan, counts: NonNullable<Check['counts']>): Outcome {
  const names = Object.keys(counts) as (keyof typeof COUNTED)[];
  const count = (name: keyof typeof COUNTED): number =>
    (plan.resource_changes ?? []).filter((resource) =>
      actionsOf(resource).some((action) => COUNTED[name].includes(action)),
    ).length;
  return outcome(
    names.every((name) => count(name) === counts[name]),
    names.map((name) => `${counts[name]} to ${name}`).join(', '),
    names.map((name) => `${count(name)} to ${name}`).join(', '),
  );
}

/** `after` leaves out what is unknown, so a value with an unknown part would compare as a smaller one. */
function isUnknown(marks: Json | undefined, [key, ...rest]: string[] = []): boolean {
  if (marks === null || typeof marks !== 'object') return marks === true;
  return key === undefined
    ? Object.values(marks).some((inner) => isUnknown(inner))
    : isUnknown(get(marks, [key]) as Json | undefined, rest);
}

function plannedAttribute({ address, change }: ResourceChange, path: string): Reading {
  const subject = `the planned ${address}.${path}`;
  return isUnknown(change.after_unknown, toPath(path))
    ? { subject, missing: UNKNOWN }
    : attributeOf(change.after, path, subject);
}

function judgeAddress(plan: Plan, check: Check, address: string): Outcome {
  const { action, attribute } = check;
  const all = (plan.resource_changes ?? []).filter((resource) => matchesAddress(address, resource.address));
  // An address means the live object, where there is one.
  const live = new Set(all.flatMap((resource) => (resource.deposed ? [] : resource.address)));
  const matching = all.filter((resource) => !resource.deposed || !live.has(resource.address));
  const actual = matching.map(describe).join('\n') || 'it is not in the plan';
  const surviving = matching.filter((resource) =>
    resource.change.actions.some((done) => done !== 'delete' && done !== 'forget'),
  );
  const parts = [
    action
      ? outcome(
          matching.length > 0 && matching.every((resource) => actionsOf(resource).includes(action)),
          `${addressInWords(address)}: ${action}`,
          actual,
        )
      : outcome(surviving.length > 0, `${addressInWords(address)} exists after the plan`, actual),
  ];
  if (attribute)
    parts.push(
      ...matching
        .filter((resource) => action ?? surviving.includes(resource))
        .map((resource) => compare(plannedAttribute(resource, attribute), check)),
    );
  return allOf(parts);
}

function plannedOutput(plan: Plan, name: string): Reading {
  const subject = `the planned output ${name}`;
  const change = plan.output_changes?.[name];
  if (!change || change.actions.includes('delete')) return { subject, missing: 'there is no such output' };
  return isUnknown(change.after_unknown)
    ? { subject, missing: UNKNOWN }
    : { subject, value: change.after ?? null };
}

export function judgePlan(check: Check, plan: Plan): Outcome {
  if (check.counts) return judgeCounts(plan, check.counts);
  if (check.address) return judgeAddress(plan, check, check.address);
  if (check.output) return compare(plannedOutput(plan, check.output), check);
  const changes = pending(plan);
  return outcome(
    (changes.length === 0) === check.empty,
    check.empty ? 'no changes' : 'some change',
    changes.join('\n') || 'no changes',
  );
}
