/** What the guest and the pages may know of errors. Unlike `problem.ts`, it loads no catalog. */
import type { Text } from './messages/message';

/** An error that can be told in the reader's language. */
export class TextError extends Error {
  constructor(
    readonly text: Text,
    options?: ErrorOptions,
    message = typeof text === 'string' ? text : JSON.stringify(text),
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function textOf(error: unknown): Text {
  return error instanceof TextError ? error.text : messageOf(error);
}
