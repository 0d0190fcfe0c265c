import { messageOf, Problem, type ProblemCode } from '../../core/problem';
import type { ApiError } from '../../core/views';

const STATUS: Record<ProblemCode, number> = {
  'bad-request': 400,
  'forbidden-origin': 403,
  'not-found': 404,
  conflict: 409,
  'file-differs': 409,
  'too-large': 413,
  unavailable: 503,
};

export function errorReply(
  error: unknown,
  log: (message: string) => void,
): { status: number; body: ApiError } {
  if (error instanceof Problem) {
    if (error.code === 'forbidden-origin') log(error.message);
    return { status: STATUS[error.code], body: { error: { code: error.code, message: error.message } } };
  }
  log(`A request failed: ${error instanceof Error ? error.stack : messageOf(error)}`);
  return {
    status: 500,
    body: { error: { code: 'internal', message: 'The server could not do that. Its log says why.' } },
  };
}
