/** What a kind of check is made of. */
import type { z } from 'zod';
import type { Reading } from '../evidence/compare';
import type { CloudCall } from '../evidence/documents';
import type * as fields from '../fields/check-fields';
import type { Observer } from '../evidence/observer';
import type { Outcome } from '../verdict';

/** `fact` is for a kind that `remember` can read too, and must be optional. */
export type Schemas = (given: typeof fields) => { check: z.ZodType; fact?: z.ZodOptional };

/** Zod and the shared fields are handed in, so that the guest can judge without loading them. */
export const withFields = <S extends Schemas>(schemas: S): S => schemas;

export type CheckOf<S extends Schemas> = z.infer<ReturnType<S>['check']>;
export type FactOf<S extends Schemas> =
  ReturnType<S> extends { fact: infer Fact } ? NonNullable<z.infer<Fact>> : never;

/** What the server must send, beside the learner's files. The checker is given nothing else. */
export interface Needs {
  cloud?: CloudCall[];
  scripts?: string[];
  /** The log of commands, which then counts in a round's fingerprint. */
  commands?: boolean;
}

export interface Judge<Check, Fact> {
  needs(setting: Check | Fact): Needs;
  judge(check: Check, observer: Observer): Outcome | Promise<Outcome>;
}

export interface Reader<Fact> {
  read(source: Fact, observer: Observer): Reading[] | Promise<Reading[]>;
}

export type CheckKind<S extends Schemas> = { schemas: S } & Judge<CheckOf<S>, FactOf<S>> &
  ([FactOf<S>] extends [never] ? unknown : Reader<FactOf<S>>);
