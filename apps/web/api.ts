import type { ApiError, AttemptView } from '../core/views';
import { saveFile } from './debrief/save-file';
import type { Words } from './words/words';
import { heedFarewell } from './your-data/forget';

export const ATTEMPTS_PATH = '/api/v1/attempts';
export const LEARNER_PATH = '/api/v1/learner';

export class ApiFailure extends Error {
  constructor(
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

/** A request is made outside React, so the language's provider leaves its words here. */
let words: Words['site'] | undefined;

export function setRequestWords(given: Words['site']): void {
  words = given;
}

type Sending = RequestInit & { json?: object };

/** Rejects with a message that is fit to show. */
async function send(path: string, init: Sending = {}): Promise<Response> {
  const body = init.json && {
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(init.json),
  };
  const response = await fetch(path, { ...init, ...body }).catch((cause: unknown) => {
    throw new Error(words?.unreachable, { cause });
  });
  heedFarewell();
  if (response.ok) return response;
  // A proxy in front of the server answers in its own format.
  const failure = (await response.json().catch(() => ({}))) as Partial<ApiError>;
  throw new ApiFailure(
    failure.error?.message ?? words?.badAnswer({ status: response.status }) ?? response.statusText,
    failure.error?.code,
  );
}

export async function request<Reply>(path: string, init?: Sending): Promise<Reply> {
  return (await send(path, init)).json() as Promise<Reply>;
}

/** Saves a reply under the name that the server gives it. Unlike a link, it can report a refusal. */
export async function download(path: string): Promise<void> {
  const response = await send(path);
  saveFile(response.headers.get('content-disposition')?.split('"')[1] ?? 'download', await response.blob());
}

export function post<Reply = AttemptView>(path: string, json: object = {}): Promise<Reply> {
  return request(path, { method: 'POST', json });
}
