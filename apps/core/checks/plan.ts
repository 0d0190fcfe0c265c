import { get, toPath } from 'es-toolkit/compat';
import type { Json } from '../json';
import { joined, msg, type Text } from '../messages/message';
import { hasMark, type Plan, type ResourceChange } from '../terraform-json';
import type { Outcome } from '../verdict';
import { addressInWords, matchesAddress } from '../evidence/address';
import { attributeOf, compare, type Reading } from '../evidence/compare';
import { allOf, outcome } from '../evidence/outcome';
import { type CheckKind, type CheckOf, withFields } from './kind';

const ACTIONS = [
  'create',
  'update',
  'replace',
  'delete',
  'read',
  'forget',
  'import',
  'move',
  'no-op',
] as const;

const schemas = withFields(({ z, COMPARISONS, exactlyOneOf, excludes, needs, ...fields }) => {
  const check = z
    .strictObject({
      saved: fields.learnerPath
        .optional()
        .describe('Judge this plan file, which must come from the present code.'),
      empty: z.boolean().optional().describe('No change, import, move, forget or change of an output.'),
      counts: z
        .partialRecord(z.enum(['add', 'change', 'destroy', 'import', 'move', 'forget']), fields.count)
        .refine((counts) => Object.keys(counts).length > 0, 'Give at least one count')
        .optional()
        .describe('Numbers for any of `add`, `change`, `destroy`, `import`, `move` and `forget`.'),
      address: fields.resourceAddress.optional().describe('Alone: it will exist once the plan is applied.'),
      action: z.enum(ACTIONS).optional().describe('What the plan does to everything at `address`.'),
      attribute: fields.attribute.optional(),
      output: fields.text.optional().describe('An output of the root module, to compare.'),
      ...fields.comparisons,
      ...fields.target,
    })
    .superRefine(exactlyOneOf(['empty', 'counts', 'address', 'output']))
    .superRefine(needs(['action', 'attribute'], ['address']))
    .superRefine(needs(COMPARISONS, ['attribute', 'output']))
    .superRefine(needs(['attribute', 'output'], COMPARISONS))
    .superRefine(excludes('saved', ['vars']))
    .describe('What a fresh or saved plan would do.');
  return { check };
});
type Check = CheckOf<typeof schemas>;

type Action = NonNullable<Check['action']>;

const COUNTED: Record<keyof NonNullable<Check['counts']>, Action[]> = {
  add: ['create', 'replace'],
  change: ['update'],
  destroy: ['delete', 'replace'],
  import: ['import'],
  move: ['move'],
  forget: ['forget'],
};
const UNKNOWN = msg('actual.unknown');

function actionsOf({ address, previous_address: previous, change }: ResourceChange): Action[] {
  const isReplaced = change.actions.includes('create') && change.actions.includes('delete');
  const actions = (
    isReplaced ? ['replace'] : change.actions.filter((action) => action !== 'no-op')
  ) as Action[];
  if (change.importing) actions.push('import');
  if (previous && previous !== address) actions.push('move');
  return actions.length ? actions : ['no-op'];
}

function doing(address: Text, actions: string[]): Text {
  // A later Terraform may have an action that we have no word for.
  const words = actions.map((name): Text =>
    ACTIONS.includes(name as Action) ? msg(`action.${name as Action}`) : name,
  );
  return msg('statement.actions', {
    address,
    actions: words.reduce((first, second) => msg('action.both', { first, second })),
  });
}

function describe(resource: ResourceChange): Text {
  const { address, deposed } = resource;
  return doing(deposed ? msg('subject.deposed', { address }) : address, actionsOf(resource));
}

function pending(plan: Plan): Text[] {
  const resources = (plan.resource_changes ?? []).filter(
    (resource) => !actionsOf(resource).includes('no-op'),
  );
  const outputs = Object.entries(plan.output_changes ?? {}).filter(
    ([, { actions }]) => !actions.includes('no-op'),
  );
  return [
    ...resources.map(describe),
    ...outputs.map(([name, { actions }]) => doing(`output.${name}`, actions)),
  ];
}

function judgeCounts(plan: Plan, counts: NonNullable<Check['counts']>): Outcome {
  const names = Object.keys(counts) as (keyof typeof COUNTED)[];
  const count = (name: keyof typeof COUNTED): number =>
    (plan.resource_changes ?? []).filter((resource) =>
      actionsOf(resource).some((action) => COUNTED[name].includes(action)),
    ).length;
  const wanted = (name: keyof typeof COUNTED): number => counts[name] ?? 0;
  const told = (numberOf: typeof count): Text =>
    joined(
      names.map((name) => msg(`count.${name}`, { count: numberOf(name) })),
      ', ',
    );
  const holds = names.every((name) => count(name) === counts[name]);
  return outcome(holds, told(wanted), told(count));
}

/** `after` leaves out what is unknown, so a value with an unknown part would compare as a smaller one. */
function isUnknown(marks: Json | undefined, [key, ...rest]: string[]): boolean {
  if (key === undefined || typeof marks !== 'object') return hasMark(marks);
  return isUnknown(get(marks, [key]) as Json | undefined, rest);
}

function plannedAttribute({ address, change }: ResourceChange, path: string): Reading {
  const subject = msg('subject.planned', { address, attribute: path });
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
  const actual = joined(matching.map(describe), '\n') || msg('actual.notInPlan');
  const surviving = matching.filter((resource) =>
    resource.change.actions.some((done) => done !== 'delete' && done !== 'forget'),
  );
  const parts = [
    action
      ? outcome(
          matching.length > 0 && matching.every((resource) => actionsOf(resource).includes(action)),
          doing(addressInWords(address), [action]),
          actual,
        )
      : outcome(surviving.length > 0, msg('expected.survives', { address: addressInWords(address) }), actual),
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
  const subject = msg('subject.plannedOutput', { name });
  const change = plan.output_changes?.[name];
  if (!change || change.actions.includes('delete')) return { subject, missing: msg('actual.noOutput') };
  return hasMark(change.after_unknown)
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
    check.empty ? msg('statement.noChanges') : msg('expected.someChange'),
    joined(changes, '\n') || msg('statement.noChanges'),
  );
}

export const plan: CheckKind<typeof schemas> = {
  schemas,
  needs: () => ({}),
  async judge(check, observer) {
    if (!check.saved) return judgePlan(check, await observer.plan(check));
    const saved = await observer.savedPlan(check.saved, check);
    if ('plan' in saved) return judgePlan(check, saved.plan);
    return outcome(false, msg('expected.freshPlan', { path: check.saved }), saved.missing);
  },
};
