/** The API's client. It takes only types from the table of routes, which keeps zod out of the pages. */
import type { z } from 'zod';
import {
  API_PATH,
  type BodySchema,
  type PathParams,
  type QueryParams,
  type Raw,
  type ReplyType,
} from '../../core/api/route';
import type { RouteKey, Routes } from '../../core/api/routes';
import type { ApiError } from '../../core/views';
import { saveFile } from './save-file';
import { heedFarewell } from './forget';

export type KeyOf<Method extends string> = Extract<RouteKey, `${Method} ${string}`>;
/** Those of the path and of the query. */
export type Params<Key extends RouteKey> = PathParams<Key> & QueryParams<Routes[Key]> & { lang?: string };
export type Body<Key extends RouteKey> = z.input<BodySchema<Routes[Key]>>;
export type Answer<Key extends RouteKey> = ReplyType<Routes[Key]>;
export type RawKey = { [Key in RouteKey]: Answer<Key> extends Raw ? Key : never }[RouteKey];
/** Optional, if the route needs nothing in it. */
export type BodyArgument<Key extends RouteKey> =
  Record<string, never> extends Body<Key> ? [body?: Body<Key>] : [body: Body<Key>];
type Values = Record<string, string | undefined>;

export class ApiFailure extends Error {
  constructor(
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

interface Page {
  /** Named in each request, so that a choice in another tab does not change this one by halves. */
  lang?: string;
  words?: { unreachable: string; badAnswer: (args: { status: number }) => string };
}

/** A request is made outside React, so the language's provider leaves this here. */
let page: Page = {};

export function setRequestLanguage(given: Page): void {
  page = given;
}

function pathOf(key: RouteKey, params: Values): string {
  const rest = { ...params };
  const path = key.replace(/^\w+ /, API_PATH).replace(/:(\w+)/g, (_, name: string) => {
    rest[name] = undefined;
    return encodeURIComponent(params[name] ?? '');
  });
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(rest)) if (value !== undefined) query.set(name, value);
  return `${path}?${query}`.replace(/\?$/, '');
}

const inLanguage = (key: RouteKey, params: Values): string => pathOf(key, { lang: page.lang, ...params });

/** For a link or a picture. It has no language, which the server's rendering would not know. */
export const address: <Key extends RawKey>(key: Key, params: Params<Key>) => string = pathOf;

export function socketAddress<Key extends KeyOf<'SOCKET'>>(key: Key, params: Params<Key>): string {
  return location.origin.replace(/^http/, 'ws') + inLanguage(key, params);
}

/** Rejects with a message that is fit to show. */
async function send(
  key: RouteKey,
  params: Values,
  body: object = {},
  signal?: AbortSignal,
): Promise<Response> {
  const [method] = key.split(' ');
  const json = method === 'POST' && {
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  const response = await fetch(inLanguage(key, params), { method, signal, ...json }).catch(
    (cause: unknown) => {
      throw new Error(page.words?.unreachable, { cause });
    },
  );
  heedFarewell();
  if (response.ok) return response;
  // A proxy in front of the server answers in its own format.
  const failure = (await response.json().catch(() => ({}))) as Partial<ApiError>;
  throw new ApiFailure(
    failure.error?.message ?? page.words?.badAnswer({ status: response.status }) ?? response.statusText,
    failure.error?.code,
  );
}

export async function call<Key extends KeyOf<'POST' | 'DELETE'>>(
  key: Key,
  params: Params<Key>,
  ...rest: [...BodyArgument<Key>, signal?: AbortSignal]
): Promise<Answer<Key>>;
export async function call(
  key: RouteKey,
  params: Values,
  body?: object,
  signal?: AbortSignal,
): Promise<unknown> {
  return (await send(key, params, body, signal)).json();
}

export async function read<Key extends Exclude<KeyOf<'GET'>, RawKey>>(
  key: Key,
  params: Params<Key>,
  signal?: AbortSignal,
): Promise<Answer<Key>> {
  return (await send(key, params, undefined, signal)).json() as Promise<Answer<Key>>;
}

/** Saves a reply under the name that the server gives it. Unlike a link, it can report a refusal. */
export async function download<Key extends RawKey>(key: Key, params: Params<Key>): Promise<void> {
  const response = await send(key, params);
  saveFile(response.headers.get('content-disposition')?.split('"')[1] ?? 'download', await response.blob());
}
