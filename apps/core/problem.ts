import { TextError } from './errors';
import { english } from './messages/catalogs';
import type { Text } from './messages/message';

export { messageOf } from './errors';

export type ProblemCode =
  | 'bad-request'
  | 'signed-out'
  | 'forbidden-origin'
  | 'not-found'
  | 'conflict'
  | 'file-differs'
  | 'too-large'
  | 'too-many'
  | 'unavailable';

/** On the server, where an error's `message` is its English, for the log and the command line. */
export class Failure extends TextError {
  constructor(text: Text, options?: ErrorOptions) {
    super(text, options, english(text));
  }
}

/** A failure whose message names the cause and the fix, so it is shown as it is, with no stack. */
export class Problem extends Failure {
  constructor(
    text: Text,
    readonly code: ProblemCode = 'unavailable',
    /** When it is worth asking again. */
    readonly retryAfterSeconds?: number,
  ) {
    super(text);
  }
}
