/** What the code, the state and the cloud each say of every resource instance. */
import { z } from 'zod';
import type { Text } from '../messages/message';
import type { Diagnostic } from './diagnostics';

export const LIMITS = { roots: 6, rows: 200, attributes: 40, name: 300, text: 600, pieces: 60 };

// One more for the ellipsis of a text that was cut.
const name = z.string().max(LIMITS.name + 1);
const text = z.string().max(LIMITS.text + 1);

const pieceSchema = z.object({ text, differs: z.boolean() });
export type Piece = z.infer<typeof pieceSchema>;

const cellSchema = z.union([
  z.object({ kind: z.enum(['absent', 'unknown', 'sensitive']) }),
  /** `literal` is a number or a boolean. `expression` is source text, for when no plan has evaluated it. */
  z.object({ kind: z.enum(['string', 'literal', 'expression']), text }),
  /** A string that differs from another column's only in escapes or whitespace. */
  z.object({ kind: z.literal('characters'), pieces: z.array(pieceSchema).max(LIMITS.pieces + 1) }),
]);
export type Cell = z.infer<typeof cellSchema>;

/** The state is in the middle, as Terraform's record of what ties the code to the cloud. */
const disagreement = { codeDiffers: z.boolean(), cloudDiffers: z.boolean() };

const attributeSchema = z.object({
  path: name,
  code: cellSchema,
  state: cellSchema,
  cloud: cellSchema,
  ...disagreement,
  forcesReplacement: z.boolean(),
});
export type Attribute = z.infer<typeof attributeSchema>;

/** From the gravest to the mildest. */
export const FINDINGS = [
  'tainted',
  'replace',
  'gone',
  'removed',
  'deposed',
  'drifted',
  'update',
  'create',
  'import',
  'move',
  'forget',
] as const;
export type Finding = (typeof FINDINGS)[number];

const rowSchema = z.object({
  address: name,
  /** Tells an old object that a replacement left behind from the one that has its address now. */
  deposed: name.optional(),
  movedFrom: name.optional(),
  /** `unread`: the code does not parse, and no block was found in what does. */
  code: z.enum(['present', 'absent', 'unread']),
  state: z.enum(['present', 'tainted', 'absent', 'unread']),
  /** `none`: it lives in the state alone, as a random_pet does. */
  cloud: z.enum(['present', 'absent', 'unread', 'none']),
  ...disagreement,
  findings: z.array(z.enum(FINDINGS)).max(FINDINGS.length),
  /** What an apply would do to the object. Absent when there is no plan. */
  action: z.enum(['none', 'create', 'update', 'replace', 'create-first', 'delete', 'forget']).optional(),
  /** The attributes that force a replacement. */
  replacedBy: z.array(name).max(LIMITS.attributes),
  attributes: z.array(attributeSchema).max(LIMITS.attributes),
  attributesLeftOut: z.int().nonnegative(),
  block: z.object({ path: z.string().max(4096), line: z.int().positive() }).optional(),
});
export type Row = z.infer<typeof rowSchema>;

/** What the checker says of one root module. The rows are empty when only diagnostics were asked for. */
export const inspectionSchema = z.object({
  /** The folders that hold a root module, relative to the project. */
  roots: z.array(name).max(LIMITS.roots),
  /** The one that was inspected. Absent when the one asked for is not among them. */
  root: name.optional(),
  /** Without a plan, the cloud has not been read. */
  planned: z.boolean(),
  rows: z.array(rowSchema).max(LIMITS.rows),
  rowsLeftOut: z.int().nonnegative(),
});
export type Inspection<T = Text> = z.infer<typeof inspectionSchema> & { diagnostics: Diagnostic<T>[] };

export const NO_INSPECTION: Inspection = {
  roots: [],
  planned: false,
  diagnostics: [],
  rows: [],
  rowsLeftOut: 0,
};

export interface ComparisonView<T = string> extends Inspection<T> {
  /** The learner's Terraform is running, so this is the answer from before it began, if there was one. */
  busy: boolean;
}
