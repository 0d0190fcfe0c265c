/** What the server and the guest's `mutants` job say to each other. */
import { z } from 'zod';
import type { Engine } from '../lesson/schema';

export const HARMFUL_KINDS = [
  'changed',
  'dropped',
  'deleted',
  'remade',
  'widened',
  'ignored',
  'shown',
] as const;
export const HARMLESS_KINDS = ['files', 'local', 'module', 'renamed', 'json', 'tag', 'output'] as const;

const name = z.string().max(1000);
const code = z.string().max(200_000);
const offset = z.int().min(0);

/** Replaces a range of a file. Its path is relative to the project folder. */
const editSchema = z.object({ path: name, start: offset, end: offset, text: code });

const mutantSchema = z.object({
  kind: z.enum([...HARMFUL_KINDS, ...HARMLESS_KINDS]),
  title: name,
  /** The root modules whose plans it can change. */
  roots: z.array(name).max(100),
  edits: z.array(editSchema).max(500),
  /** An instance to make again, with `-replace`. */
  replace: name.optional(),
});

/** A plan with a digest in place of each value, so that no secret leaves the sandbox in it. */
const summarySchema = z.object({
  empty: z.boolean(),
  resources: z.record(name, z.object({ type: name, action: name, values: z.record(name, name) })),
  outputs: z.record(name, name),
});

const rootSchema = z.object({ dir: name, workspace: name.optional(), summary: summarySchema });

export const surveySchema = z.object({
  /** Those that plan, each with the repair's plan. */
  roots: z.array(rootSchema).max(100),
  files: z.record(name, code),
  /** Within each kind, in the seed's order. */
  mutants: z.array(mutantSchema),
});

/** In the terms of a lesson's `frees`. With no attribute, the whole resource. */
const changeSchema = z.object({ type: name, attribute: name.optional() });

export const mutationSchema = z.object({
  /** Why it does not count. */
  discarded: z
    .enum(['no plan', 'no change', 'not the same', 'freed', 'slow apply', 'failed apply'])
    .optional(),
  applied: z.boolean(),
  changes: z.array(changeSchema).max(100),
});

export type Edit = z.infer<typeof editSchema>;
export type Mutant = z.infer<typeof mutantSchema>;
export type Kind = Mutant['kind'];
export type Summary = z.infer<typeof summarySchema>;
export type Root = z.infer<typeof rootSchema>;
export type Place = Omit<Root, 'summary'>;
export type Survey = z.infer<typeof surveySchema>;
export type Change = z.infer<typeof changeSchema>;
export type Mutation = z.infer<typeof mutationSchema>;

interface Settings {
  engine: Engine;
  env: Record<string, string>;
}

/** Asks for the mutants of the code as it stands. */
export interface SurveyRequest extends Settings {
  seed: string;
  perKind: number;
  /** Where the step's checks look. */
  judged: Place[];
  /** The text of the starter's Terraform files. What they show is no secret. */
  starter: string;
  /** The packed world before the repair, if there was a cloud by then. */
  baseline?: string;
}

/** Asks for one mutant to be written, planned and, if it counts and the repair's plan is empty, applied. */
export interface MutateRequest extends Settings {
  mutant: Mutant;
  harmful: boolean;
  roots: Root[];
  frees: Change[];
}
