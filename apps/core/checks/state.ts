import { asText } from '../fields/facts';
import { joined, msg, type Text } from '../messages/message';
import { type Instance, instancesIn, type State } from '../terraform-json';
import type { Outcome } from '../verdict';
import { addressInWords, matchesAddress, typeIn } from '../evidence/address';
import { attributeOf, compare, type Reading } from '../evidence/compare';
import { allOf, outcome } from '../evidence/outcome';
import { type CheckKind, type CheckOf, type FactOf, withFields } from './kind';

const schemas = withFields(({ z, COMPARISONS, exactlyOneOf, needs, ...fields }) => {
  const stateReading = {
    address: fields.resourceAddress.optional(),
    id: fields.textOrFact.optional().describe('Only the resource with this id, wherever it has moved.'),
    attribute: fields.attribute.optional(),
    output: fields.text.optional().describe('An output of the root module.'),
    property: z.enum(['serial', 'lineage']).optional().describe('A property of the state itself.'),
    dir: fields.target.dir,
    workspace: fields.target.workspace,
  };
  const STATE_VALUES = ['attribute', 'output', 'property'];

  const check = z
    .strictObject({
      ...stateReading,
      is: z
        .enum(['present', 'absent', 'tainted', 'untainted'])
        .optional()
        .describe('`untainted` also means present.'),
      count: fields.count.optional().describe('How many instances match.'),
      ...fields.comparisons,
    })
    .superRefine(exactlyOneOf(['is', 'count', ...STATE_VALUES]))
    .superRefine(needs(['is', 'count', 'attribute'], ['address', 'id']))
    .superRefine(needs(['address', 'id'], ['is', 'count', 'attribute']))
    .superRefine(needs(COMPARISONS, STATE_VALUES))
    .superRefine(needs(STATE_VALUES, COMPARISONS))
    .describe('What the state holds, read through the configured backend.');
  const fact = z
    .strictObject(stateReading)
    .superRefine(exactlyOneOf(STATE_VALUES))
    .superRefine(needs(['attribute'], ['address', 'id']))
    .superRefine(needs(['address', 'id'], ['attribute']))
    .optional()
    .describe('A value in the state.');
  return { check, fact };
});
type Check = CheckOf<typeof schemas>;

type Selector = FactOf<typeof schemas>;
const NOT_THERE = msg('actual.notInState');

function select(state: State, { address = '*', id }: Selector): Instance[] {
  return instancesIn(state).filter(
    (instance) =>
      matchesAddress(address, instance.address) && (id === undefined || instance.attributes?.id === id),
  );
}

const isTainted = ({ status }: Instance): boolean => status === 'tainted';

function nameOf({ address = '*', id }: Selector, name = addressInWords(address)): Text {
  return id === undefined ? name : msg('subject.withId', { address: name, id: asText(id) });
}

/** One reading for each instance that matches, and at least one. */
export function readState(selector: Selector, state: State): Reading[] {
  const { attribute = '', output, property } = selector;
  if (property) {
    const [subject, value] = [msg('subject.property', { property }), state[property]];
    return [value === undefined ? { subject, missing: msg('actual.noState') } : { subject, value }];
  }
  if (output) return [attributeOf(state.outputs?.[output], 'value', msg('subject.output', { name: output }))];
  const readings = select(state, selector).map(({ address, attributes }) =>
    attributeOf(attributes, attribute, `${address}.${attribute}`),
  );
  return readings.length
    ? readings
    : [{ subject: msg('subject.attribute', { attribute, subject: nameOf(selector) }), missing: NOT_THERE }];
}

export function judgeState(check: Check, state: State): Outcome {
  if (check.is === undefined && check.count === undefined) {
    return allOf(readState(check, state).map((reading) => compare(reading, check)));
  }
  const found = select(state, check);
  const lines = found.map((instance) =>
    msg(isTainted(instance) ? 'statement.tainted' : 'statement.present', { subject: instance.address }),
  );
  const actual = joined(lines, '\n') || NOT_THERE;
  if (check.is === undefined) {
    const type = typeIn(check.address ?? '');
    const subject = nameOf(check, type && msg('subject.type', { type }));
    return outcome(
      found.length === check.count,
      msg('expected.count', { count: check.count ?? 0, subject }),
      actual,
    );
  }
  const present = found.length > 0;
  const holds = {
    present,
    absent: !present,
    tainted: present && found.every(isTainted),
    untainted: present && !found.some(isTainted),
  };
  const key =
    check.is === 'present' || check.is === 'tainted'
      ? (`statement.${check.is}` as const)
      : (`expected.${check.is}` as const);
  return outcome(holds[check.is], msg(key, { subject: nameOf(check) }), actual);
}

export const state: CheckKind<typeof schemas> = {
  schemas,
  needs: () => ({}),
  judge: async (check, observer) => judgeState(check, await observer.state(check)),
  read: async (source, observer) => readState(source, await observer.state(source)),
};
