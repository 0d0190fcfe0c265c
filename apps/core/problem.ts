export type ProblemCode =
  | 'bad-request'
  | 'forbidden-origin'
  | 'not-found'
  | 'conflict'
  | 'file-differs'
  | 'too-large'
  | 'unavailable';

/** A failure whose message names the cause and the fix, so it is shown as it is, with no stack. */
export class Problem extends Error {
  constructor(
    message: string,
    readonly code: ProblemCode = 'unavailable',
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
