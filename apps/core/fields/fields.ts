/** Small schemas that several parts of a lesson share. */
import { compile } from '@jmespath-community/jmespath';
import { z } from 'zod';
import type { Json } from '../json';
import { isPolicy } from './policy';
import { messageOf } from '../errors';
import { factsUsed } from './facts';

export const id = z
  .string()
  .max(64)
  .regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, 'Use lower-case letters, digits and single dashes, such as quiet-plan');
export const factName = z
  .string()
  .max(64)
  .regex(/^[a-z][a-z0-9_]*$/, 'Use lower-case letters, digits and underscores, such as bucket_name');
export const text = z.string().trim().min(1, 'This text is empty');
export const languageTag = z
  .string()
  .regex(/^[a-z]{2,3}(-[A-Za-z0-9]+)*$/, 'Use a language tag, such as en or pt-BR');
const HOST = String.raw`[A-Za-z0-9.-]+(:\d+)?`;
const IMAGE_NAME = String.raw`[a-z0-9]+(([._]|__|-+)[a-z0-9]+)*`;
export const imageReference = z
  .string()
  .max(400, { abort: true })
  .regex(
    new RegExp(
      String.raw`^(${HOST}/)?${IMAGE_NAME}(/${IMAGE_NAME})*(:\w[\w.-]{0,127})?(@sha256:[0-9a-f]{64})?$`,
    ),
    'Give an image’s name in lower case, with a tag if it has one, such as garden-libvirt:1',
  );
export const scriptPath = text.describe('A bash script, by its path in the lesson folder.');

const factReference = z.strictObject({ fact: factName.describe('A name from `remember`.') });
export const value = z.json().describe('Any value, or `{ fact: name }`.');
export const textOrFact = z.union([z.string(), factReference], 'Expected text, or { fact: name }');
const numberOrFact = z.union([z.number(), factReference], 'Expected a number, or { fact: name }');

/** Text that `parse` accepts; what it throws is the message. */
function parsable(what: string, parse: (source: string) => unknown): z.ZodString {
  return z.string().superRefine((source, context) => {
    try {
      parse(source);
    } catch (error) {
      context.addIssue({
        code: 'custom',
        message: `Not valid ${what}: ${messageOf(error)}`,
        continue: false,
      });
    }
  });
}

export const query = parsable('JMESPath', compile).describe('A JMESPath query that picks the value.');

function isNothing(wanted: Json): boolean {
  return Array.isArray(wanted) ? wanted.length === 0 || wanted.some(isNothing) : wanted === '';
}

function patternOf(source: string): RegExp {
  return new RegExp(source.replaceAll(/\{\{.*?\}\}/g, 'fact'));
}

/** With no anchor or look-around, a pattern that matches no characters finds them in any text. */
function matchesAnything(source: string): boolean {
  return /^\^?\.\*\$?$/.test(source) || (!/[$^]|\\b|\(\?[=!<]/i.test(source) && patternOf(source).test(''));
}

export const comparisons = {
  equals: value.optional().describe('The value is exactly this.'),
  includes: value
    .refine(
      (wanted) => wanted !== null && !isNothing(wanted),
      'Give something to look for, since everything includes an empty text or list',
    )
    .optional()
    .describe('The text or list holds this, or each item of this list.'),
  matches: parsable('as a regular expression', patternOf)
    .refine((source) => !matchesAnything(source), 'This matches any text, so the check cannot fail')
    .optional()
    .describe('The text matches this regular expression.'),
  greater_than: numberOrFact.optional().describe('The number is above this.'),
  less_than: numberOrFact.optional().describe('The number is below this.'),
  same_policy: value
    .refine(
      (policy) => isPolicy(policy) || factsUsed(policy).length > 0,
      'Give an IAM policy with a Statement, or { fact: name }',
    )
    .optional()
    .describe('The IAM policy grants the same as this one, however it is spelt.'),
};
export type Comparison = keyof typeof comparisons;
export type Comparisons = Partial<Record<Comparison, Json>>;
export const COMPARISONS = Object.keys(comparisons) as Comparison[];

export const target = {
  dir: text.optional().describe('The root module, relative to the project folder.'),
  workspace: text.optional().describe('The workspace. By default, the one that the learner selected.'),
  vars: z.record(z.string(), value).optional().describe('Input variables for the plan.'),
};
export type Target = z.infer<z.ZodObject<typeof target>>;

export const address = text.describe('A Terraform address, in which `*` stands for any characters.');

export function given(object: object, keys: readonly string[]): string[] {
  return keys.filter((key) => (object as Record<string, unknown>)[key] !== undefined);
}

type Refinement = (object: object, context: z.RefinementCtx) => void;

export function exactlyOneOf(keys: readonly string[]): Refinement {
  return (object, context) => {
    const found = given(object, keys);
    if (found.length === 1) return;
    const message = found.length
      ? `Give only one of ${found.join(' and ')}`
      : `Give one of ${keys.join(', ')}`;
    context.addIssue({ code: 'custom', message });
  };
}

export function excludes(key: string, others: readonly string[]): Refinement {
  return (object, context) => {
    if (given(object, [key]).length === 0) return;
    for (const other of given(object, others)) {
      context.addIssue({ code: 'custom', path: [other], message: `${other} has no effect beside ${key}` });
    }
  };
}

/** Without it, an option that has no effect would make a check that cannot fail. */
export function needs(keys: readonly string[], companions: readonly string[]): Refinement {
  return (object, context) => {
    if (given(object, companions).length) return;
    for (const key of given(object, keys)) {
      context.addIssue({ code: 'custom', path: [key], message: `${key} needs ${companions.join(' or ')}` });
    }
  };
}
