/** Conditions, made of the kinds of check, and the same readings taken as facts. */
import { mapValues, pickBy } from 'es-toolkit';
import { z } from 'zod';
import type { CheckOf, FactOf, Schemas } from './kind';
import { KINDS } from './leaves';
import * as fields from '../fields/check-fields';
import { exactlyOneOf } from '../fields/fields';

type Kinds = typeof KINDS;
export type Leaves = { [Name in keyof Kinds]: CheckOf<Kinds[Name]['schemas']> };
export type FactSource = {
  [Name in keyof Kinds as Kinds[Name] extends { read: unknown } ? Name : never]?: FactOf<
    Kinds[Name]['schemas']
  >;
};

const schemas = mapValues(KINDS, (kind): ReturnType<Schemas> => kind.schemas(fields));
const leaves = mapValues(schemas, ({ check }) => check) as {
  [Name in keyof Leaves]: z.ZodType<Leaves[Name]>;
};
const sources = pickBy(
  mapValues(schemas, ({ fact }) => fact),
  Boolean,
) as z.ZodRawShape;

export interface Condition extends Partial<Leaves> {
  any?: Condition[];
  all?: Condition[];
  not?: Condition;
}

const condition: z.ZodType<Condition> = z
  .lazy(() => z.strictObject(conditionFields).superRefine(exactlyOneOf(CONDITION_KINDS)))
  .meta({ id: 'condition' });

export const conditionFields = {
  ...z.object(leaves).partial().shape,
  any: z.array(condition).min(1).optional().describe('At least one of these holds.'),
  all: z.array(condition).min(1).optional().describe('Each of these holds.'),
  not: condition.optional().describe('This does not hold.'),
};
export const CONDITION_KINDS = Object.keys(conditionFields);

export const factSource: z.ZodType<FactSource> = z
  .strictObject(sources)
  .superRefine(exactlyOneOf(Object.keys(sources)));

/** The condition and all that it nests. */
export function flatten(root: Condition): Condition[] {
  const nested = root.any ?? root.all ?? (root.not ? [root.not] : []);
  return [root, ...nested.flatMap(flatten)];
}
