import type { FactSource, Leaves } from '../lesson/conditions';
import { asText } from '../lesson/facts';
import type { Json } from '../lesson/fields';
import { instancesIn, type State } from '../terraform-json';
import type { Outcome } from '../verdict';
import { addressInWords, matchesAddress } from './address';
import { attributeOf, compare, type Reading } from './compare';
import { allOf, outcome } from './outcome';

interface Instance {
  address: string;
  tainted: boolean;
  attributes?: Record<string, Json>;
}

type Selector = NonNullable<FactSource['state']>;
const NOT_THERE = 'it is not in the state';

function select(state: State, { address = '*', id }: Selector): Instance[] {
  return instancesIn(state)
    .map(({ address: at, status, attributes }) => ({
      address: at,
      tainted: status === 'tainted',
      attributes,
    }))
    .filter(
      (instance) =>
        matchesAddress(address, instance.address) && (id === undefined || instance.attributes?.id === id),
    );
}

function nameOf({ address = '*', id }: Selector): string {
  const name = addressInWords(address);
  return id === undefined ? name : `${name} with the id ${asText(id)}`;
}

/** One reading for each instance that matches, and at least one. */
export function readState(selector: Selector, state: State): Reading[] {
  const { attribute = '', output, property } = selector;
  if (property) {
    const [subject, value] = [`the state’s ${property}`, state[property]];
    return [value === undefined ? { subject, missing: 'there is no state' } : { subject, value }];
  }
  if (output) return [attributeOf(state.outputs?.[output], 'value', `the output ${output}`)];
  const readings = select(state, selector).map(({ address, attributes }) =>
    attributeOf(attributes, attribute, `${address}.${attribute}`),
  );
  return readings.length
    ? readings
    : [{ subject: `${attribute} of ${nameOf(selector)}`, missing: NOT_THERE }];
}

export function judgeState(check: Leaves['state'], state: State): Outcome {
  if (check.is === undefined && check.count === undefined) {
    return allOf(readState(check, state).map((reading) => compare(reading, check)));
  }
  const found = select(state, check);
  const actual =
    found.map(({ address, tainted }) => `${address} is ${tainted ? 'tainted' : 'present'}`).join('\n') ||
    NOT_THERE;
  if (check.is === undefined)
    return outcome(
      found.length === check.count,
      `${check.count} of ${nameOf(check).replace(/^a resource of /, '')}`,
      actual,
    );
  const present = found.length > 0;
  const holds = {
    present,
    absent: !present,
    tainted: present && found.every(({ tainted }) => tainted),
    untainted: present && found.every(({ tainted }) => !tainted),
  };
  return outcome(holds[check.is], `${nameOf(check)} is ${check.is}`, actual);
}
