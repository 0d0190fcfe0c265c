import type { ApiError, AttemptView } from '../core/views';
import { strings } from './strings';

export const ATTEMPTS_PATH = '/api/v1/attempts';

export class ApiFailure extends Error {
  constructor(
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

/** Rejects with a message that is fit to show. */
export async function post(path: string, body: object = {}): Promise<AttemptView> {
  const response = await fetch(path, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  }).catch((cause: unknown) => {
    throw new Error(strings.site.unreachable, { cause });
  });
  if (response.ok) return (await response.json()) as AttemptView;
  // A proxy in front of the server answers in its own format.
  const failure = (await response.json().catch(() => ({}))) as Partial<ApiError>;
  throw new ApiFailure(
    failure.error?.message ?? strings.site.badAnswer(response.status),
    failure.error?.code,
  );
}
