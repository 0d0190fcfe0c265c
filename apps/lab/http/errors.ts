import { translate } from '../../core/messages/catalogs';
import { msg, type Text } from '../../core/messages/message';
import { messageOf, Problem, type ProblemCode } from '../../core/problem';
import type { ApiError } from '../../core/views';
import { type Refusal, Refused } from '../../core/workbench/files';

const STATUS: Record<ProblemCode | Refusal, number> = {
  'bad-request': 400,
  'signed-out': 401,
  'forbidden-origin': 403,
  'not-found': 404,
  conflict: 409,
  'file-differs': 409,
  'too-large': 413,
  'too-many': 429,
  unavailable: 503,
  outside: 400,
  'bad-name': 400,
  denied: 403,
  missing: 404,
  'not-a-file': 409,
  exists: 409,
  changed: 409,
  protected: 409,
  full: 507,
};

/** `languages` are the reader's, best first. The log stays in English. */
export function errorReply(
  error: unknown,
  log: (message: string) => void,
  languages: string[] = [],
): { status: number; body: ApiError; headers?: Record<string, string> } {
  const say = (text: Text): string => translate(text, languages);
  if (error instanceof Refused) {
    const { code } = error;
    return { status: STATUS[code], body: { error: { code, message: say(msg(`file.${code}`)) } } };
  }
  if (error instanceof Problem) {
    if (error.code === 'forbidden-origin') log(error.message);
    const { code, text, retryAfterSeconds } = error;
    const headers = retryAfterSeconds ? { 'retry-after': String(retryAfterSeconds) } : undefined;
    return { status: STATUS[code], body: { error: { code, message: say(text) } }, headers };
  }
  log(`A request failed: ${error instanceof Error ? error.stack : messageOf(error)}`);
  return { status: 500, body: { error: { code: 'internal', message: say(msg('server.internal')) } } };
}
