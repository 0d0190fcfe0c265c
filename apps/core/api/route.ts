/** How a route is declared, and the types that the server and the pages take from that. */
import type { z } from 'zod';

export const API_PATH = '/api/v1';
export const DEFAULT_BODY_KIB = 16;

/** Requests a minute, for each learner or for each address. Past `atOnce`, they wait their turn. */
export const RATES = {
  actions: { by: 'learner', perMinute: 240 },
  views: { by: 'learner', perMinute: 240 },
  diffs: { by: 'learner', perMinute: 30 },
  downloads: { by: 'learner', perMinute: 12, atOnce: 1 },
  // Apart from changes, so that a page that rereads much can still save.
  fileReads: { by: 'learner', perMinute: 300, atOnce: 3 },
  fileChanges: { by: 'learner', perMinute: 120, atOnce: 3 },
  classes: { by: 'learner', perMinute: 120 },
  // A new cookie is free, so what needs no running sandbox is counted by address.
  networkSearches: { by: 'address', perMinute: 1200 },
  networkData: { by: 'address', perMinute: 300 },
  networkDownloads: { by: 'address', perMinute: 180, atOnce: 2 },
} as const;

/** A type's name in the reference. It carries the type itself for the compiler alone. */
export type Reply<Type> = string & { readonly type?: Type };
export const gives = <Type>(name: string): Reply<Type> => name;

/** An answer that is not JSON. */
export interface Raw {
  readonly raw: true;
}

/**
 * Who may call a route follows from its path, so that none can forget it: `/attempts/:id` is its learner's,
 * `/classes/:class` a member's, and `/instructor` needs a sign-in, and its `/classes/:class` that class's instructor.
 */
export interface Route {
  /** For the reference, in Markdown. */
  does: string;
  reply: Reply<unknown>;
  body?: z.ZodRawShape;
  /** Names of optional parameters. */
  query?: readonly string[];
  maxKib?: number;
  rates?: readonly (keyof typeof RATES)[];
  /** Under `/instructor`, but for those who are not signed in. */
  open?: true;
  /** Among replicas, whose server answers, if the path names neither an attempt nor a class. By default, any. */
  owner?: 'learner' | 'class or learner' | 'class by code';
}

type NamesIn<Path> = Path extends `${string}:${infer Rest}`
  ? Rest extends `${infer Name}/${infer More}`
    ? Name | NamesIn<More>
    : Rest
  : never;

export type PathParams<Key> = Record<NamesIn<Key>, string>;
export type QueryParams<R> = R extends { query: readonly (infer Name extends string)[] }
  ? Partial<Record<Name, string>>
  : unknown;
export type BodySchema<R> = z.ZodObject<
  R extends { body: infer Shape extends z.ZodRawShape } ? Shape : Record<never, never>
>;
export type ReplyType<R> = R extends { reply: { type?: infer Type } } ? Type : never;
